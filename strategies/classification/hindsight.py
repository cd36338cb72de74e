"""The comparators in mistake bounds. No learner predicts with them.

A bound that holds "for every u" becomes a number once u is chosen, and any choice gives a true
bound. So a few good ones are fitted to the first examples, their hinge losses are added up as the
game goes on, and the learner claims the least of their bounds. Memory does not grow with the game.
"""

from collections.abc import Callable
from copy import copy
from math import isqrt
from typing import Any

import numpy as np

from arena import Floats, Ints, Sparse, Vectors

from .kernels import Kernel, Linear

MOST_ROUNDS = 512
MOST_CELLS = 1 << 22
CACHE_CELLS = 1 << 17
"""Lanes are fitted a few at a time, so that their examples stay in the processor's cache."""
LINEAR_BASIS, KERNEL_BASIS = 256, 24
DAMPING = 64 / 4.0 ** np.arange(12)
"""Each step of the fit is damped by one of these times R², and gives a longer comparator."""


class Comparators:
    """Functions u = start + v, and their totals `[lane, comparator]` on the examples so far."""

    def __init__(self, kernel: Kernel, x: Vectors, y: Floats, shortfall: Floats) -> None:
        """Fit v to the examples `[lane, round]`; the start's margins are 1 − shortfall."""
        self.kernel = kernel
        self.basis = _sparse_span(kernel, x, y) if isinstance(x, Sparse) else _span(kernel, x)
        features, self.r2 = self._measure(x, len(y))
        r2, step = np.where(self.r2 > 0, self.r2, 1), 1 + CACHE_CELLS // features[0].size
        groups = (slice(first, first + step) for first in range(0, len(y), step))
        fits = (_fit(features[g] * y[g, :, None], shortfall[g], r2[g]) for g in groups)
        self.v = np.concatenate(list(fits))
        self.norm2 = (self.v**2).sum(axis=1)
        self.hinge = self.hinge2 = np.zeros_like(self.norm2)
        self.least_margin = np.full_like(self.norm2, np.inf)
        self._charge(features, y, shortfall)

    def add(self, x: Vectors, y: Floats, shortfall: Floats, lengths2: Floats | None = None) -> None:
        """Charge every comparator its hinge loss on one more example."""
        features, r2 = self._measure(x, len(y), lengths2)
        self.r2 = np.maximum(self.r2, r2)
        self._charge(features, y, shortfall)

    def separator(self) -> Floats:
        """‖u‖² of each v when stretched to have no hinge loss, or infinity if it makes errors."""
        separates = self.least_margin > 1e-9 * np.sqrt(self.r2 * self.norm2)
        margin = np.where(separates, self.least_margin, 1)
        return np.where(separates, self.norm2 / margin / margin, np.inf)

    def _measure(self, x: Any, lanes: int, lengths2: Floats | None = None) -> tuple[Floats, Floats]:
        """The examples' coordinates, and each lane's R². Sparse rows come round by round."""
        features = self.basis(x)
        if lengths2 is None:
            lengths2 = self.kernel.diagonal(x)
        if isinstance(x, Sparse):
            features = features.reshape(len(x) // lanes, lanes, -1).swapaxes(0, 1)
            lengths2 = lengths2.reshape(-1, lanes).T
        return features, lengths2.max(axis=1, keepdims=True)

    def _charge(self, features: Floats, y: Floats, shortfall: Floats) -> None:
        margins = self.v.mT @ features.mT
        margins *= np.ascontiguousarray(y)[:, None]
        self.least_margin = np.minimum(self.least_margin, margins.min(axis=2))
        hinge = np.subtract(np.ascontiguousarray(shortfall)[:, None], margins, out=margins)
        np.maximum(hinge, 0.0, out=hinge)
        self.hinge = self.hinge + hinge.sum(axis=2)
        self.hinge2 = self.hinge2 + np.vecdot(hinge, hinge)


Bound = Callable[[Floats, Floats, Floats, Floats], Floats]
"""A theorem: from R², ‖u‖², and the sums of u's hinge losses and of their squares, a bound."""


class Hindsight:
    """Takes in a learner's examples, a block at a time so that a round costs next to nothing."""

    def __init__(self, kernel: Kernel, lanes: int, size: int, nonzeros: int | None = None) -> None:
        self.kernel, self.lanes = kernel, lanes
        cells = lanes * max(nonzeros or size, KERNEL_BASIS)
        self.block = max(1, min(MOST_ROUNDS, MOST_CELLS // cells))
        self.waiting: list[tuple[Vectors, Floats | Ints, Floats | None]] = []
        self.comparators: Comparators | None = None
        self.has_start = False
        self.rounds = 0

    def add(self, x: Vectors, y: Floats | Ints, start: Floats | None = None) -> None:
        """Take in one example. A label of 0 skips the lane, and `start` is the initial
        f's score.
        """
        self.waiting.append((x, y, start))
        self.rounds += 1
        if len(self.waiting) == self.block:
            self.comparators = self._caught_up()
            self.waiting = []

    def add_rounds(self, xs: Floats, ys: Ints, lengths2: Floats) -> None:
        """The same as `add` for each round, but once the comparators are fitted, all at once."""
        done = 0
        while done < len(ys) and (self.comparators is None or self.waiting):
            self.add(xs[done], ys[done])
            done += 1
        if self.comparators is not None and done < len(ys):
            y = ys[done:].T.astype(float)
            self.comparators.add(xs[done:].swapaxes(0, 1), y, np.abs(y), lengths2[done:].T)
            self.rounds += len(ys) - done

    def least(self, bound: Bound) -> Floats:
        """Return the bound for each lane's best comparator."""
        u = self._caught_up()
        if u is None:
            return np.zeros(self.lanes)
        bounds = bound(u.r2, u.norm2, u.hinge, u.hinge2)
        if not self.has_start:
            norm2, none = u.separator(), np.zeros(1)
            found = np.isfinite(norm2)
            stretched = bound(u.r2, np.where(found, norm2, 0), none, none)
            bounds = np.minimum(bounds, np.where(found, stretched, np.inf))
        return np.asarray(bounds.min(axis=1))

    def separable_bound(self) -> Floats:
        """The least R² ‖u‖² of a comparator without hinge loss; infinity where there is none."""
        u = self._caught_up()
        if u is None:
            return np.zeros(self.lanes)
        return np.asarray((np.where(u.r2 > 0, u.r2, 1) * u.separator()).min(axis=1))

    def _caught_up(self) -> Comparators | None:
        """The comparators with the waiting examples counted; asking early alters no later bound."""
        if not self.waiting:
            return self.comparators
        xs, ys, starts = zip(*self.waiting, strict=True)
        x = Sparse.stacked(xs) if isinstance(xs[0], Sparse) else np.array(xs).swapaxes(0, 1)
        y = np.array(ys, dtype=float).T
        self.has_start = starts[0] is not None
        shortfall = np.abs(y) - (y * np.array(starts).T if self.has_start else 0)
        if self.comparators is None:
            return Comparators(self.kernel, x, y, shortfall)
        comparators = copy(self.comparators)
        comparators.add(x, y, shortfall)
        return comparators


def _span(kernel: Kernel, x: Floats) -> Callable[[Any], Floats]:
    """Gives the coordinates of examples in an orthonormal basis of a space to fit in."""
    lanes, _, size = x.shape
    most = LINEAR_BASIS if isinstance(kernel, Linear) else KERNEL_BASIS
    most = min(most, isqrt(MOST_CELLS // lanes))
    if isinstance(kernel, Linear) and size <= most:
        return lambda x: x
    return _landmark_span(kernel, x[:, :most].copy())


def _sparse_span(kernel: Kernel, x: Sparse, y: Floats) -> Callable[[Any], Floats]:
    """A space of few dimensions, shared by the lanes, so that a round costs only its non-zeros."""
    if not isinstance(kernel, Linear):
        return _landmark_span(kernel, x[:KERNEL_BASIS])
    direction = np.bincount(x.indices, x.values * y.T.ravel()[x.rows], x.width)  # Σ y · x
    direction = direction / (np.linalg.norm(direction) or 1)
    return lambda x: (x @ direction)[:, None]


def _landmark_span(kernel: Kernel, landmarks: Vectors) -> Callable[[Any], Floats]:
    spread, axes = np.linalg.eigh(kernel(landmarks, landmarks))
    clear = spread > 1e-8 * spread[..., -1:]
    whiten = axes * (clear / np.sqrt(np.where(clear, spread, 1)))[..., None, :]
    return lambda x: kernel(x, landmarks) @ whiten


def _fit(signed: Floats, shortfall: Floats, r2: Floats) -> Floats:
    """Damped Newton steps on the squared hinge loss, from 0: `[lane, coordinate, step]`."""
    lanes, _, size = signed.shape
    signed = np.ascontiguousarray(signed)
    path = [np.zeros((lanes, size, 1))]
    curvature, counted = np.zeros((lanes, size, size)), np.zeros(shortfall.shape)
    for damping in DAMPING:
        hinge = np.maximum(0, shortfall[..., None] - signed @ path[-1])
        # The curvature is Σ x xᵀ over the examples with a loss, of which a step changes only few.
        change = (hinge[..., 0] > 0) - counted
        changed = (change == 0).argsort(axis=1, kind="stable")[
            :, : np.count_nonzero(change, 1).max()
        ]
        rows = np.arange(lanes)[:, None], changed
        examples = signed[rows]
        curvature += (examples * change[rows][..., None]).mT @ examples
        counted += change
        damped = curvature + damping * r2[..., None] * np.eye(size)
        path.append(path[-1] + np.linalg.solve(damped, signed.mT @ hinge))
    return np.concatenate(path, axis=2)

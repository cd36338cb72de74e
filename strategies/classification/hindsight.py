"""The comparators in mistake bounds. No learner predicts with them.

A bound that holds "for every u" becomes a number once u is chosen, and any choice gives a true
bound. So a few good ones are fitted to the first examples, their hinge losses are added up as the
game goes on, and the learner claims the least of their bounds. Memory does not grow with the game.
"""

from collections.abc import Callable
from copy import copy
from math import isqrt

import numpy as np

from arena import Floats

from .kernels import Kernel, Linear

MOST_ROUNDS = 512
MOST_CELLS = 1 << 22
LINEAR_BASIS, KERNEL_BASIS = 256, 24
DAMPING = 64 / 4.0 ** np.arange(12)
"""Of each step of the fit, in units of R². Each step gives a comparator, longer than the last."""


class Comparators:
    """Functions u = start + v, and their totals `[lane, comparator]` on the examples so far."""

    def __init__(self, kernel: Kernel, x: Floats, y: Floats, shortfall: Floats) -> None:
        """Fit v to the examples `[lane, round]`; the start's margins are 1 − shortfall."""
        self.kernel = kernel
        self.basis = _span(kernel, x)
        features = self.basis(x)
        self.r2 = kernel.diagonal(x).max(axis=1, keepdims=True)
        self.v = _fit(features * y[..., None], shortfall, np.where(self.r2 > 0, self.r2, 1))
        self.norm2 = (self.v**2).sum(axis=1)
        self.hinge = self.hinge2 = np.zeros_like(self.norm2)
        self.least_margin = np.full_like(self.norm2, np.inf)
        self._charge(features, y, shortfall)

    def add(self, x: Floats, y: Floats, shortfall: Floats) -> None:
        self.r2 = np.maximum(self.r2, self.kernel.diagonal(x).max(axis=1, keepdims=True))
        self._charge(self.basis(x), y, shortfall)

    def separator(self) -> Floats:
        """‖u‖² of each v when stretched to have no hinge loss, or infinity if it makes errors."""
        separates = self.least_margin > 1e-9 * np.sqrt(self.r2 * self.norm2)
        margin = np.where(separates, self.least_margin, 1)
        return np.where(separates, self.norm2 / margin / margin, np.inf)

    def _charge(self, features: Floats, y: Floats, shortfall: Floats) -> None:
        margins = (self.v.mT @ features.mT) * y[:, None]
        hinge = np.maximum(0, shortfall[:, None] - margins)
        self.hinge = self.hinge + hinge.sum(axis=2)
        self.hinge2 = self.hinge2 + np.vecdot(hinge, hinge)
        self.least_margin = np.minimum(self.least_margin, margins.min(axis=2))


Bound = Callable[[Floats, Floats, Floats, Floats], Floats]
"""A theorem: from R², ‖u‖², and the sums of u's hinge losses and of their squares, a bound."""


class Hindsight:
    """Takes in a learner's examples, a block at a time so that a round costs next to nothing."""

    def __init__(self, kernel: Kernel, lanes: int, size: int) -> None:
        self.kernel, self.lanes = kernel, lanes
        self.block = max(1, min(MOST_ROUNDS, MOST_CELLS // (lanes * max(size, KERNEL_BASIS))))
        self.waiting: list[tuple[Floats, Floats, Floats | None]] = []
        self.comparators: Comparators | None = None
        self.has_start = False
        self.rounds = 0

    def add(self, x: Floats, y: Floats, start: Floats | None = None) -> None:
        """A label of 0 skips the lane. `start` is the score of a start other than 0."""
        self.waiting.append((x, y, start))
        self.rounds += 1
        if len(self.waiting) == self.block:
            self.comparators = self._caught_up()
            self.waiting = []

    def least(self, bound: Bound) -> Floats:
        """The bound of each lane's best comparator."""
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
        x, y = np.array(xs).swapaxes(0, 1), np.array(ys, dtype=float).T
        self.has_start = starts[0] is not None
        shortfall = np.abs(y) - (y * np.array(starts).T if self.has_start else 0)
        if self.comparators is None:
            return Comparators(self.kernel, x, y, shortfall)
        comparators = copy(self.comparators)
        comparators.add(x, y, shortfall)
        return comparators


def _span(kernel: Kernel, x: Floats) -> Callable[[Floats], Floats]:
    """Gives the coordinates of examples in an orthonormal basis of a space to fit in."""
    lanes, _, size = x.shape
    most = LINEAR_BASIS if isinstance(kernel, Linear) else KERNEL_BASIS
    most = min(most, isqrt(MOST_CELLS // lanes))
    if isinstance(kernel, Linear) and size <= most:
        return lambda x: x
    landmarks = x[:, :most].copy()
    spread, axes = np.linalg.eigh(kernel(landmarks, landmarks))
    clear = spread > 1e-8 * spread[:, -1:]
    whiten = axes * (clear / np.sqrt(np.where(clear, spread, 1)))[:, None]
    return lambda x: kernel(x, landmarks) @ whiten


def _fit(signed: Floats, shortfall: Floats, r2: Floats) -> Floats:
    """Damped Newton steps on the squared hinge loss, from 0: `[lane, coordinate, step]`."""
    lanes, _, size = signed.shape
    signed = np.ascontiguousarray(signed)
    path = [np.zeros((lanes, size, 1))]
    for damping in DAMPING:
        hinge = np.maximum(0, shortfall[..., None] - signed @ path[-1])
        curvature = (signed * (hinge > 0)).mT @ signed + damping * r2[..., None] * np.eye(size)
        path.append(path[-1] + np.linalg.solve(curvature, signed.mT @ hinge))
    return np.concatenate(path, axis=2)

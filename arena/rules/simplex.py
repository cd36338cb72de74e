"""Optimization over the simplex: the weights that are at least 0 and add up to 1."""

import numpy as np

from arena.rules.arrays import Bools, Floats, Ints

ROUNDING = 1e-14
"""The rounding error of a slope, as a share of the terms that were added to get it."""
FEW = 32
"""Up to this many weights, it is quickest to add or drop one weight at a time."""


def project_on_simplex(v: Floats) -> Floats:
    """Return the point of the simplex that is nearest to each vector along the last axis.

    >>> project_on_simplex(np.array([1.0, 0.5, -1.0])).tolist()
    [0.75, 0.25, 0.0]
    """
    largest_first = -np.sort(-v, axis=-1)
    levels = (largest_first.cumsum(axis=-1) - 1) / np.arange(1, v.shape[-1] + 1)
    return np.asarray(np.maximum(v - levels.max(axis=-1, keepdims=True), 0))


def minimize_on_simplex(a: Floats, b: Floats, start: Floats) -> Floats:
    """Return the weights w, at least 0 and with a sum of 1, that minimize wᵀAw/2 − b·w.

    The search ends when no shift of weight gains more than rounding error. The three arguments may
    share a leading lane axis.

    Args:
        a: The matrix A, which must be positive semidefinite.
        b: The vector b.
        start: The weights at which the search begins.

    >>> minimize_on_simplex(np.diag([1.0, 3.0]), np.zeros(2), np.array([0.5, 0.5])).round(6)
    array([0.75, 0.25])
    """
    size = start.shape[-1]
    found = np.array(start, dtype=float, order="C").reshape(-1, size)
    a, b, w = a.reshape(-1, size, size), b.reshape(-1, size), found.copy()
    lanes = np.arange(len(w))
    next_leap = 2
    for step in range(100 + 4 * size):
        slope = _times(a, w) - b
        noise = ROUNDING * (_times(np.abs(a), w) + np.abs(b))
        improvable = np.vecdot(w, slope - noise) > (slope + noise).min(axis=1)
        if not improvable.all():
            if not improvable.any():
                break
            lanes, a, b, w, slope = (part[improvable] for part in (lanes, a, b, w, slope))
        if size > FEW and step >= next_leap:
            if _leap(a, slope, w):
                slope = _times(a, w) - b
            else:
                next_leap = 2 * step
        # The first step is sure to converge and lets a new weight in; the second is quick.
        _shift_one_pair(a, slope, w)
        _newton_step(a, _times(a, w) - b, w)
        found[lanes] = w
    return found.reshape(start.shape)


def _times(a: Floats, w: Floats) -> Floats:
    """Multiply each lane's matrix by that lane's vector."""
    return np.asarray(np.einsum("lij,lj->li", a, w))


def _shift_one_pair(a: Floats, slope: Floats, w: Floats) -> None:
    """Move the best amount from the weight with the steepest slope to that with the least."""
    rows = np.arange(len(w))
    i, j = slope.argmin(axis=1), np.where(w > 0, slope, -np.inf).argmax(axis=1)
    gain, held = slope[rows, j] - slope[rows, i], w[rows, j]
    curvature = a[rows, i, i] + a[rows, j, j] - 2 * a[rows, i, j]
    amount = np.divide(gain, curvature, out=held.copy(), where=gain < held * curvature)
    w[rows, j] -= amount
    w[rows, i] += amount


def _newton_step(a: Floats, slope: Floats, w: Floats) -> None:
    """Head for the minimum among the weights above 0, and stop if one of them reaches 0."""
    used, step = _to_minimum(a, slope, w, w > 0)
    v = w[:, used]
    room = np.divide(v, -step, out=np.full_like(v, 2), where=v + step < 0)
    length = np.minimum(room.min(axis=1, keepdims=True), 1)
    v = np.where(room <= length, 0, np.maximum(v + length * step, 0))
    w[:, used] = v / v.sum(axis=1, keepdims=True)


def _leap(a: Floats, slope: Floats, w: Floats) -> bool:
    """Add and drop many weights at once, in the lanes where that helps. Say if it helped in any.

    The most promising zeros join, up to as many as there are weights above 0. The minimum among
    all of these may have negative weights, so it is projected on the simplex.
    """
    held = w > 0
    places = np.where(held, np.inf, slope).argsort(axis=1).argsort(axis=1)
    promising = slope < np.vecdot(w, slope)[:, None]
    free = held | (promising & (places < held.sum(axis=1, keepdims=True)))
    used, step = _to_minimum(a, slope, w, free)
    target = w.copy()
    target[:, used] += step
    # No weight of a projection is above 0 if it was 1 or more below the largest.
    target = np.maximum(target - target.max(axis=1, keepdims=True), -1)
    target = project_on_simplex(np.where(free, target, -1))
    change = target - w
    better = np.vecdot(change, slope + _times(a, change) / 2) < 0
    w[better] = target[better]
    return bool(better.any())


def _to_minimum(a: Floats, slope: Floats, w: Floats, free: Bools) -> tuple[Ints, Floats]:
    """Return the columns in which some lane is free, and Newton's step in those columns.

    The step leaves the sum of the weights unchanged.
    """
    used = np.flatnonzero(free.any(axis=0))
    if len(used) < w.shape[1]:
        a, slope = a[:, used[:, None], used], slope[:, used]
    rows, diagonal = np.arange(len(w)), np.arange(len(used))
    # The largest weight makes up for the changes in the others, so that the sum stays 1.
    pivot = w[:, used].argmax(axis=1)
    free = free[:, used]
    free[rows, pivot] = False
    across, corner = a[rows, pivot], a[rows, pivot, pivot][:, None]
    hessian = a - across[:, None, :] - (across - corner)[:, :, None]
    hessian *= free[:, None, :] & free[:, :, None]
    # A little damping keeps the system solvable when two columns are alike.
    damping = 1e-13 * (a[:, diagonal, diagonal] + corner) + 1e-200
    hessian[:, diagonal, diagonal] += damping
    descent = (slope[rows, pivot][:, None] - slope) * free
    step = np.linalg.solve(hessian, descent[..., None])[..., 0]
    step[rows, pivot] = -step.sum(axis=1)
    return used, step

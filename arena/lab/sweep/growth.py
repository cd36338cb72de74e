"""Estimates how fast regret grows with the horizon."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import hypot, log

import numpy as np

from arena.referee.intervals import student_t
from arena.results.records import Interval
from arena.rules.arrays import exceeds

STILL = 0.02
"""An exponent this small is no growth. Logarithmic growth stays above it until T = e⁵⁰."""
SLIGHT = 0.05
"""An exponent up to this size counts as no growth if the noise of the games may explain it."""
ROOT = 0.5
"""A curve whose noise could hide a square root is not called flat."""

Measured = tuple[int, float, Interval | None]
"""A horizon, the mean figure there, and that mean's 95% interval."""


@dataclass(frozen=True)
class GrowthFit:
    """The fitted α of c · T^α, its 95% interval, and the horizon from which the curve is flat."""

    exponent: float | None = None
    interval: Interval | None = None
    flat_from: int | None = None


def growth_exponent(horizons: Iterable[float], regrets: Iterable[float | None]) -> float | None:
    """Return the α of the best fit regret ≈ c · T^α, the least-squares slope on log-log axes.

    1/2 is the square root of a no-regret learner, and 1 is linear regret. Only positive regrets
    have a logarithm, so the result is None if fewer than two horizons had one.

    >>> round(growth_exponent([100, 400], [10.0, 20.0]), 2)
    0.5
    """
    points = [(t, r) for t, r in zip(horizons, regrets, strict=True) if r and exceeds(r, 0.0)]
    if len({t for t, _ in points}) < 2:
        return None
    log_horizons, log_regrets = np.log(points).T
    return float(np.polyfit(log_horizons, log_regrets, 1)[0])


def fit_growth(measured: Iterable[Measured]) -> GrowthFit:
    """Fit a power law, and tell whether the curve has stopped growing, as no power law does.

    The interval is the wider of two: Student's, from the points' scatter about the line, and the
    one that the means' own intervals imply. Two exact points have neither.

    >>> fit_growth([(10, 2.0, None), (100, 3.0, None), (1000, 3.0, None)]).flat_from
    100
    """
    points = sorted(measured, key=lambda point: point[0])
    flat_from = _flat_from(points)
    positive = [point for point in points if exceeds(point[1], 0.0)]
    # The early points alone say nothing of a curve that ends at zero or below.
    if len(positive) < 2 or positive[-1] is not points[-1]:
        return GrowthFit(flat_from=flat_from)
    x, y = np.log([point[:2] for point in positive]).T
    x, y = x - x.mean(), y - y.mean()
    weights = x / (x @ x)
    slope = float(weights @ y)
    margin = float(np.linalg.norm(weights * [_share(point) for point in positive]))
    if (freedom := len(positive) - 2) > 0:
        scatter = np.linalg.norm(y - slope * x) / np.sqrt(freedom * (x @ x))
        margin = max(margin, student_t(freedom) * float(scatter))
    elif margin < 1e-9:
        return GrowthFit(slope, None, flat_from)
    return GrowthFit(slope, (slope - margin, slope + margin), flat_from)


def _flat_from(points: list[Measured]) -> int | None:
    """Return the first horizon after which nothing grows, if the last is at least twice as long."""
    start = None
    for point in reversed(points[:-1]):
        if points[-1][0] < 2 * point[0]:
            continue
        if not _is_level(point, points[-1]):
            break
        start = point[0]
    return start


def _is_level(early: Measured, late: Measured) -> bool:
    """Return whether the exponent between two horizons may be zero, and cannot be large."""
    if not (exceeds(early[1], 0.0) and exceeds(late[1], 0.0)):
        return not exceeds(max(abs(early[1]), abs(late[1])), 0.0)
    span = log(late[0] / early[0])
    exponent = abs(log(late[1] / early[1])) / span
    margin = hypot(_share(early), _share(late)) / span
    return exponent < min(STILL + margin, SLIGHT) and exponent + margin < ROOT


def _share(point: Measured) -> float:
    """Return half the interval's width as a share of the mean, which is its logarithm's margin."""
    _, mean, span = point
    return (span[1] - span[0]) / 2 / mean if span else 0.0

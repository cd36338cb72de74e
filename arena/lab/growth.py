"""How fast regret grows with the horizon."""

from collections.abc import Iterable

import numpy as np

from arena.rules.arrays import exceeds


def growth_exponent(horizons: Iterable[float], regrets: Iterable[float | None]) -> float | None:
    """The α of the best fit regret ≈ c · T^α: the least-squares slope on log-log axes.

    1/2 is the square root of a no-regret learner, and 1 is linear regret. Only positive regrets
    have a logarithm; None says that fewer than two horizons had one.
    """
    points = [(t, r) for t, r in zip(horizons, regrets, strict=True) if r and exceeds(r, 0.0)]
    if len({t for t, _ in points}) < 2:
        return None
    log_horizons, log_regrets = np.log(points).T
    return float(np.polyfit(log_horizons, log_regrets, 1)[0])

"""Tells price relatives from prices and returns, when no option says what a table's cells are."""

import numpy as np

from arena.rules.arrays import Floats

ENOUGH_ROWS = 24
"""The number of rows from which prices and relatives reliably differ in how they persist."""


def doubt_about_relatives(values: Floats) -> str | None:
    """Return why the cells `[row, asset]` may not be price relatives, or None if they are.

    >>> doubt_about_relatives(np.array([[1.09, 0.92], [1.10, 0.92], [1.09, 0.93]]))
    'look like prices, since each row stays close to the one before'
    >>> doubt_about_relatives(np.array([[1.03, 0.99], [0.99, 1.01], [1.02, 1.0]]))
    """
    typical, best = np.median(values), np.median(values.max(axis=1))
    if best < 0.1 or (values.min() < 0 and typical < 0.7):
        return "look like returns, since they are near 0 or below it"
    if typical > 3 or best < 0.7:
        return "look like prices or returns: as price relatives, they would be huge moves"
    # A stray cell of 0 or less is refused later, with its place.
    if values.min() <= 0 or _is_made_up(logs := np.log(values)) or _forgets(logs):
        return None
    if len(values) < ENOUGH_ROWS:
        if _is_rescaled(values):
            return "may be prices that were divided by their first, their last or their mean"
        if _stays_around_one(logs):
            return None
    return "look like prices, since each row stays close to the one before"


def _forgets(logs: Floats) -> bool:
    """Return whether the rows depend on those before them too little to be prices.

    Von Neumann's ratio of squared steps to squared deviations is about 2 for independent rows, and
    about 6 / rows for a random walk, however that is rescaled. The fewer the rows, the higher it
    must be. It is always below 4, so six rows or fewer never pass.
    """
    steps, deviations = np.diff(logs, axis=0), logs - logs.mean(axis=0)
    if (steps**2).sum() <= (1 + (12 / len(logs)) ** 2) * (deviations**2).sum():
        return False
    # A pegged price forgets too, but stays away from 1. An index starts at 1, and may never fall.
    pegged = np.mean(steps**2) < 0.1 * np.mean(logs**2) and np.abs(logs).max() > 0.15
    return not (pegged or (not logs[0].any() and (logs.min() == 0 or logs.max() == 0)))


def _is_rescaled(values: Floats) -> bool:
    """Return whether every asset's first, last or mean value is 1, as in an index of prices."""
    marks = values[0], values[-1], values.mean(axis=0)
    return bool(np.ptp(values) > 0.001 and any(np.allclose(mark, 1, 0, 5e-5) for mark in marks))


def _stays_around_one(logs: Floats) -> bool:
    """Return whether 1 predicts a row about as well as the row before does, as for relatives.

    A few rows are too few for `_forgets`, but prices that are not an index seldom lie as close to 1
    as to each other. The ratio of the two squared errors is about 1/2 for relatives, and the fewer
    the rows, the further it strays by chance.
    """
    if len(logs) < 2 or 0 < logs.min() <= logs.max() < 0.02:  # Interest rates change slowly too.
        return True
    from_one, from_before = (logs[1:] ** 2).sum(), (np.diff(logs, axis=0) ** 2).sum()
    return bool(from_one <= (0.75 + 3 / (len(logs) - 1)) * from_before)


def _is_made_up(logs: Floats) -> bool:
    """Return whether a few values recur, and change only by leaping to or over 1.

    Textbooks' markets, such as 2, 1/2, 2, 1/2, are like this. A price passes through the values
    between, or if it is made up too, starts at 1.
    """
    leaps = (logs[1:] * logs[:-1] <= 0) | (logs[1:] == logs[:-1])
    visible = len(logs) >= ENOUGH_ROWS or np.abs(logs).max() > 0.04
    indexed = logs.any() and not logs[0].any()
    return bool(visible and not indexed and leaps.all() and 2 * len(np.unique(logs)) <= logs.size)

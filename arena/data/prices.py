"""A table for the game `portfolio`: each column is an asset's price relatives, or its prices."""

import re
import reprlib
import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np

from arena.data.layouts import Layout, sized
from arena.data.reading import Reading
from arena.data.rounds import Rounds
from arena.data.table import Table, header_key
from arena.rules.arrays import Floats, Ints
from arena.rules.errors import UsageError
from arena.rules.games.portfolio import LEAST, MOST, keeps_floor
from arena.rules.values import Rules

DATE_NAMES = ("date", "dates", "datetime", "time", "timestamp", "day", "week", "month", "year")
DATE = re.compile(r"\s*\d{1,4}([-/.])\w{1,3}\1\d{1,4}\b.*")
DATE_FORMATS = ("%m/%d/%Y", "%d/%m/%Y", "%Y/%m/%d", "%m/%d/%y", "%d/%m/%y", "%d/%b/%Y", "%d/%b/%y")
"""The ways to write a day, besides ISO's, once its separators are made slashes."""


@dataclass(frozen=True, eq=False)
class Market(Rounds):
    floor: float = 1.0


def market(table: Table, reading: Reading) -> Market:
    if reading.label is not None or (table.label is not None and table.width > 1):
        raise UsageError(f"{table.name}: in portfolio every column is an asset, and none a label")
    dates = [column for column in range(table.width) if _holds_dates(table, column)]
    columns = [column for column in range(table.width) if column not in dates]
    if len(columns) < 2:
        raise UsageError(f"{table.name}: give a column for each asset, and at least two of them")
    notes = [f"took the column {table.title(column)!r} as dates" for column in dates]
    values, prices = table.numbers(columns), reading.options.get("prices")
    rows = np.arange(len(values))
    if dates and _newest_first(table, dates[0]):
        rows = rows[::-1]
        notes.append("played the rows from the last to the first, since the newest came first")

    if prices:
        y, rows = _relatives(table, columns, values, rows), rows[1:]
        notes.append("took the cells as prices, so each row after the earliest is a round")
    else:
        _check_relatives(table, columns, values, bool(dates))
        y = values[rows]
        notes.append("took the cells as price relatives (for prices, say --prices)")

    ratios = y.min(axis=1) / y.max(axis=1)
    floor = reading.options.get("floor") or float(ratios.min())
    if not keeps_floor(y, floor).all():
        raise UsageError(
            f"{table.places.of(rows[ratios.argmin()])}: the least price relative is "
            f"{ratios.min():.6g} times the largest, below --floor {floor:g}; leave that out"
        )
    names = table.names(columns)
    return Market(table.places, None, y, len(columns), columns=names, notes=(*notes,), floor=floor)


def with_floor(rounds: Rounds, rules: Rules) -> Rules:
    assert isinstance(rounds, Market)
    return replace(sized(rounds, rules), options={**rules.options, "floor": rounds.floor})


def _check_relatives(table: Table, columns: list[int], values: Floats, dated: bool) -> None:
    table.require(values >= 0, columns, "is not a price relative; to a return, add 1")
    complaint = f"is not a price relative from {LEAST:f} to {MOST:,.0f}"
    table.require(values >= LEAST, columns, f"{complaint}; write a total loss as {LEAST:f}")
    table.require(values <= MOST, columns, f"{complaint}; for prices, say --prices")
    if np.median(values) > 3:
        doubt = f"{table.name}: as price relatives, these cells would triple the money in each row"
        if dated:
            raise UsageError(f"{doubt}; for prices, say --prices, or else --ignore the dates")
        warnings.warn(f"{doubt}; for prices, say --prices", stacklevel=1)


def _relatives(table: Table, columns: list[int], prices: Floats, rows: Ints) -> Floats:
    """Each price over the one before it, where `rows` gives the order in time."""
    table.require(prices > 0, columns, "is not a price, which must be above 0")
    if len(prices) < 2:
        raise UsageError(f"{table.name}: one row of prices makes no round; give at least two")
    before = prices.copy()
    before[rows[1:]] = prices[rows[:-1]]
    legal = (prices >= LEAST * before) & (prices <= MOST * before)
    table.require(legal, columns, f"differs from the price before it by a factor above {MOST:,.0f}")
    return np.asarray((prices / before)[rows[1:]])


def _holds_dates(table: Table, column: int) -> bool:
    """Whether a column begins with a date or is named for one; past the first, DAY is a ticker."""
    name = table.title(column)
    named = header_key(name) in DATE_NAMES and (column == 0 or not name.isupper())
    return named or bool(DATE.fullmatch(table.cell(0, column)))


def _newest_first(table: Table, column: int) -> bool:
    """Whether time runs upwards. Dates that cannot be read leave the rows as they are."""
    cells = table.symbols([column])
    readings = [times[cells.codes] for times in _readings(cells.texts)]
    steps = [np.diff(times) for times in readings]
    if not steps or any((step >= 0).all() for step in steps):
        return False
    if any((step <= 0).all() for step in steps):
        return True
    # The reading with the fewest steps against its own direction is the one that was meant.
    against = min((step * np.sign(np.median(step) or 1) < 0 for step in steps), key=np.sum)
    row = int(against.argmax()) + 1
    raise UsageError(
        f"{table.places.of(row)}: {reprlib.repr(table.cell(row, column))} is out of order; "
        f"sort the rows by date, or {table.way_past(column)}"
    )


def _readings(texts: list[str]) -> list[Floats]:
    """The dates as numbers, once for each format that fits them all."""

    def seconds(moment: datetime) -> float:
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

    with suppress(ValueError):
        return [np.array([seconds(datetime.fromisoformat(text)) for text in texts])]
    if all(text.isdecimal() for text in texts):  # years, or a count of days or seconds
        return [np.array(texts, dtype=float)]
    days, readings = [re.sub(r"[-.]", "/", text.partition(" ")[0]) for text in texts], []
    for form in DATE_FORMATS:
        with suppress(ValueError):
            readings.append(np.array([seconds(datetime.strptime(day, form)) for day in days]))
    return readings


LAYOUT = Layout(market, with_floor)

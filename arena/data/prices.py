"""A table for the game `portfolio`: each column is an asset's price relatives, or its prices."""

import warnings
from dataclasses import dataclass, replace

import numpy as np

from arena.data.headers import without_row_names
from arena.data.layouts import Layout, sized
from arena.data.old_dates import holds_dates, newest_first
from arena.data.options import ReadOptions
from arena.data.rounds import Rounds
from arena.data.table import Table, header_key
from arena.rules.arrays import Floats, Ints
from arena.rules.errors import UsageError
from arena.rules.games.portfolio import LEAST, MOST, keeps_floor
from arena.rules.values import Rules

QUOTES = {"open", "high", "low", "close"}
"""The columns in which one asset's daily prices are usually published."""


@dataclass(frozen=True, eq=False)
class Market(Rounds):
    floor: float = 1.0
    from_prices: bool = False

    @property
    def rows(self) -> int:
        return len(self.labels) + self.from_prices


def market(table: Table, reading: ReadOptions) -> Market:
    if reading.label is not None or (table.label is not None and table.width > 1):
        raise UsageError(f"{table.name}: in portfolio every column is an asset, and none a label")
    dates = [column for column in range(table.width) if holds_dates(table, column)]
    columns = [column for column in range(table.width) if column not in dates]
    if len(columns) < 2:
        raise UsageError(f"{table.name}: give a column for each asset, and at least two of them")
    if {header_key(table.title(column)) for column in columns} >= QUOTES:
        raise UsageError(
            f"{table.name}: these are one asset's open, high, low and close; "
            "give each asset one column, such as its closing price"
        )
    notes = [f"took the column {table.title(column)!r} as dates" for column in dates]
    values, prices = table.numbers(columns), reading.options.get("prices")
    rows = np.arange(len(values))
    if dates and newest_first(table, dates[0]):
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
    return Market(
        table.places,
        None,
        y,
        len(columns),
        columns=table.names(columns),
        notes=(*notes,),
        floor=floor,
        from_prices=bool(prices),
    )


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


def _without_numbering(table: Table) -> Table:
    """Where pandas writes its index, there may be dates, which tell the order of the rows."""
    return table if holds_dates(table, 0) else without_row_names(table)


LAYOUT = Layout(market, with_floor, without_index=_without_numbering)

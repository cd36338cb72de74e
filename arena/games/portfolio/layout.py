"""Reads a table as rounds of `portfolio`: a column of prices, relatives or returns per asset."""

import re
from dataclasses import dataclass, replace

import numpy as np

from arena.data.layouts import Layout, refuse_label, sized
from arena.data.options import ReadOptions
from arena.data.roles import data_numbers, without_row_names
from arena.data.rounds import Rounds
from arena.data.table import Table
from arena.data.timeline import in_order_of_time, time_columns
from arena.games.portfolio.cells import doubt_about_relatives
from arena.games.portfolio.quotes import closing_prices, refuse_other_columns
from arena.games.portfolio.rules import CELLS, LEAST, MOST, keeps_floor
from arena.rules.arrays import Floats
from arena.rules.errors import UsageError
from arena.rules.values import Rules

A_VALUE = re.compile(r"\d|inf|#(?!n/a)", re.I)
"""Matches a cell that has a number, or a formula's error in place of one."""
CELL_NOTES = {
    "prices": "took the cells as prices, so each row after the earliest is a round",
    "relatives": "took the cells as price relatives",
    "returns": "took the cells as returns, so a price relative is 1 plus its cell",
}


@dataclass(frozen=True, eq=False)
class Market(Rounds):
    """Rounds of price relatives. `floor` is the least ratio between two of them in one round."""

    floor: float = 1.0
    from_prices: bool = False

    @property
    def rows(self) -> int:
        return len(self.labels) + self.from_prices


def read_market(table: Table, reading: ReadOptions) -> Market:
    """Read the price relatives from a table that `dated_assets` has prepared."""
    refuse_label(table, reading, "an asset")
    said = [name for name in CELLS if reading.options.get(name)]
    if len(said) > 1:
        raise UsageError(f"--{said[0]} and --{said[1]} contradict each other; give one of them")
    columns = range(table.width)
    if table.width < 2:
        raise UsageError(f"{table.name}: give a column for each asset, and at least two of them")
    values = data_numbers(table, columns, rivals=True, timed=True)
    if not said and (doubt := doubt_about_relatives(values)):
        raise UsageError(
            f"{table.name}: the cells {doubt}; say --prices for prices, --returns for gains such "
            "as 0.02, or --relatives if each cell is a price over the one before"
        )
    cells = said[0] if said else "relatives"
    if cells == "prices":
        y = _from_prices(table, values)
    else:
        y = _checked(table, _from_returns(table, values) if cells == "returns" else values)

    ratios = y.min(axis=1) / y.max(axis=1)
    floor = reading.options.get("floor") or float(ratios.min())
    if not keeps_floor(y, floor).all():
        row = int(ratios.argmin()) + (cells == "prices")
        raise UsageError(
            f"{table.places.of(row)}: the least price relative is "
            f"{ratios.min():.6g} times the largest, below --floor {floor:g}; leave that out"
        )
    rounds = Market(table.places, None, y, table.width, columns=table.names(columns))
    return replace(rounds, notes=(CELL_NOTES[cells],), floor=floor, from_prices=cells == "prices")


def dated_assets(table: Table) -> Table:
    """Reduce a table to one column for each asset, with its rows in the order of time."""
    table = _without_closed_days(table, time_columns(table))
    table = closing_prices(without_row_names(in_order_of_time(table)))
    # A closed day may still have had a volume, of 0.
    return _without_closed_days(table, [])


def _without_closed_days(table: Table, times: list[int]) -> Table:
    """Leave out the rows, such as holidays, in which nothing but the time has a value."""
    assets = [column for column in range(table.width) if column not in times]
    if not assets or table.is_bare:
        return table
    first = table.symbols(assets[:1])
    closed = np.array([not A_VALUE.search(text) for text in first.texts])[first.codes]
    for row in np.flatnonzero(closed).tolist():
        cells = table.row(row)
        closed[row] = not any(A_VALUE.search(cells[column]) for column in assets)
    return table if closed.all() else table.without_rows(closed, "no asset has a value there")


def with_floor(rounds: Rounds, rules: Rules) -> Rules:
    """Return the rules with the market's size and its floor."""
    assert isinstance(rounds, Market)
    return replace(sized(rounds, rules), options={**rules.options, "floor": rounds.floor})


def _from_returns(table: Table, returns: Floats) -> Floats:
    """Turn returns into price relatives, unless they look like percentages."""
    if returns.min() < -1 or np.median(np.abs(returns)) > 0.25:
        raise UsageError(
            f"{table.name}: these returns look like percentages; write 2% or 0.02 for a gain of "
            "2%, or if they are this large, add 1 to each and say --relatives"
        )
    return 1 + returns


def _checked(table: Table, relatives: Floats) -> Floats:
    columns = range(table.width)
    complaint = f"is not a price relative from {LEAST:f} to {MOST:,.0f}"
    table.require(relatives >= 0, columns, "is not a price relative; for returns, say --returns")
    table.require(relatives >= LEAST, columns, f"{complaint}; write a total loss as {LEAST:f}")
    table.require(relatives <= MOST, columns, f"{complaint}; for prices, say --prices")
    return relatives


def _from_prices(table: Table, prices: Floats) -> Floats:
    """Return each price over the one before it."""
    columns = range(table.width)
    table.require(prices > 0, columns, "is not a price, which must be above 0")
    if len(prices) < 2:
        raise UsageError(f"{table.name}: one row of prices makes no round; give at least two")
    refuse_other_columns(table, prices)
    before = np.vstack([prices[:1], prices[:-1]])
    legal = (prices >= LEAST * before) & (prices <= MOST * before)
    table.require(legal, columns, f"differs from the price before it by a factor above {MOST:,.0f}")
    return prices[1:] / prices[:-1]


LAYOUT = Layout(read_market, with_floor, without_index=dated_assets)

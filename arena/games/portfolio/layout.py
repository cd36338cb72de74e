"""Reads a table as rounds of `portfolio`: a column of prices, relatives or returns per asset."""

import re
from dataclasses import dataclass, replace

import numpy as np

from arena.data.layouts import Layout, refuse_label, sized
from arena.data.options import ReadOptions
from arena.data.roles import data_numbers, has_row_names, without_row_names
from arena.data.rounds import Rounds
from arena.data.table import Table
from arena.data.timeline import newest_first, refuse_countdown, time_columns
from arena.games.portfolio.quotes import ONE_COLUMN, closing_prices, refuse_quotes
from arena.games.portfolio.rules import CELLS, LEAST, MOST, keeps_floor
from arena.rules.arrays import Floats, Ints
from arena.rules.errors import UsageError
from arena.rules.values import Rules

A_VALUE = re.compile(r"\d|inf|#(?!n/a)", re.I)
"""Matches a cell that has a number, or a formula's error in place of one."""
FEW_ROWS = 12
SURE_ODDS = 10
"""A table of few rows is refused if its cells are this many times likelier to be prices."""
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
    columns, rows = range(table.width), np.arange(table.height)
    if table.width < 2:
        raise UsageError(f"{table.name}: give a column for each asset, and at least two of them")
    for column in columns:
        if not A_VALUE.search(table.cell(0, column)) and table.names_things(column):
            raise UsageError(
                f"{table.name}: column {table.title(column)!r} holds words, which may name the "
                f"asset that each row is about; {ONE_COLUMN}, and have no other but the dates"
            )
    values = data_numbers(table, columns, rivals=True)
    rows = rows[::-1] if table.newest_first else rows
    if not said:
        _require_relatives(table, values)
    cells = said[0] if said else "relatives"
    if cells == "prices":
        y, rows = _from_prices(table, values, rows), rows[1:]
    else:
        y = _checked(table, _from_returns(table, values) if cells == "returns" else values)[rows]

    ratios = y.min(axis=1) / y.max(axis=1)
    floor = reading.options.get("floor") or float(ratios.min())
    if not keeps_floor(y, floor).all():
        raise UsageError(
            f"{table.places.of(rows[ratios.argmin()])}: the least price relative is "
            f"{ratios.min():.6g} times the largest, below --floor {floor:g}; leave that out"
        )
    rounds = Market(table.places, None, y, table.width, columns=table.names(columns))
    return replace(rounds, notes=(CELL_NOTES[cells],), floor=floor, from_prices=cells == "prices")


def dated_assets(table: Table) -> Table:
    """Reduce a table to one column for each asset, and find out which way its time runs."""
    times = time_columns(table)
    if not times:
        refuse_countdown(table, 0)
        if has_row_names(table):
            return dated_assets(without_row_names(table))
    assets = [column for column in range(table.width) if column not in times]
    table = _without_closed_days(table, assets)
    if times:
        backwards = newest_first(table, times)
        called = (
            repr(table.heading(i)) if table.heading(i) else "an unnamed column" for i in times
        )
        note = f"took {', '.join(called)} as the time"
        if backwards:
            note += ", and played the rows from the last to the first, since the newest came first"
        table = replace(table.without(times, note), dated=True, newest_first=backwards)
        table = without_row_names(table)
    return closing_prices(table)


def _without_closed_days(table: Table, assets: list[int]) -> Table:
    """Leave out the rows, such as holidays, in which none of these columns has a value."""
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


def _require_relatives(table: Table, values: Floats) -> None:
    """Refuse cells that may be prices or returns, when no option says what they are."""
    if (values < 0).any() and np.median(values) > 0.7:
        return  # A stray negative cell is refused later, with its place.
    if (values < 0).any() or np.median(values.max(axis=1)) < 0.1:
        doubt = "look like returns, since they are near 0 or below it"
    elif np.median(values) > 3:
        doubt = "look like prices: as price relatives, they would triple the money in each row"
    elif np.median(values.max(axis=1)) < 0.7:
        doubt = "look like prices or returns: as price relatives, every asset would crash"
    elif values.min() > 0 and _persists(np.log(values)):
        doubt = "look like prices, since each row stays close to the one before"
    else:
        return
    raise UsageError(
        f"{table.name}: the cells {doubt}; say --prices for prices, --returns for gains such as "
        "0.02, or --relatives if each cell is a price over the one before"
    )


def _persists(logs: Floats) -> bool:
    """Return whether cells are much nearer to those above them than to 1, as only prices are."""
    steps = np.diff(logs, axis=0)
    if 4 * steps.any(axis=1).sum() <= len(steps):  # Prices move, but a made-up market may not.
        return False
    # For independent relatives, the mean squared step is twice the variance.
    step, level, rows = np.mean(steps**2), np.mean(logs**2), len(logs)
    if step < 0.1 * level and np.abs(logs).max() > 0.15:
        return True
    if rows < FEW_ROWS:
        if 0 < logs.min() <= logs.max() < 0.02:  # Interest rates change slowly too.
            return False
        # A random walk, with its best variance, is ratio ** (steps / 2) times as likely as
        # independent relatives. Assets move together, so the ratio itself must be large too.
        ratio = np.mean(logs[1:] ** 2) / step
        if ratio > 2 and steps.size / 2 * np.log(ratio) > np.log(SURE_ODDS):
            return True
    started_at_one = not logs[0].any() and step < level
    # The more rows there are, the less likely are small steps by chance.
    limit = min(1.3 * logs.var(axis=0).mean(), min(1.1, 0.2 + rows / 16) * level)
    return bool(started_at_one or (rows >= 4 and step < limit))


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


def _from_prices(table: Table, prices: Floats, rows: Ints) -> Floats:
    """Return each price over the one before it, where `rows` gives the order in time."""
    columns = range(table.width)
    table.require(prices > 0, columns, "is not a price, which must be above 0")
    if len(prices) < 2:
        raise UsageError(f"{table.name}: one row of prices makes no round; give at least two")
    refuse_quotes(table, prices)
    before = prices.copy()
    before[rows[1:]] = prices[rows[:-1]]
    legal = (prices >= LEAST * before) & (prices <= MOST * before)
    table.require(legal, columns, f"differs from the price before it by a factor above {MOST:,.0f}")
    return np.asarray((prices / before)[rows[1:]])


LAYOUT = Layout(read_market, with_floor, without_index=dated_assets)

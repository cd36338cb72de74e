"""Tells a table of several assets from one asset's quotes, and from a row for each asset."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arena.data.structure import header_key
from arena.data.table import AMOUNT, Table
from arena.rules.arrays import Floats
from arena.rules.errors import UsageError
from arena.rules.text import command_line

CLOSES = ("adjclose", "adjustedclose", "adjusted", "close", "close/last", "last", "price")
"""The names of a closing price. One that is adjusted for dividends and splits comes first."""
FIELD = (
    r"adj(?:usted)?[\s._]*close|close/last|adjusted|close|last|price|open|high|low|volume|vol"
    r"|bid|ask|vwap|dividends|stock splits|capital gains"
)
NAME_PATTERNS = (
    re.compile(rf"(?P<field>{FIELD})(?:[\W_]+(?P<asset>.*))?", re.I),
    re.compile(rf"(?:(?P<asset>.*?)[\W_])??(?P<field>{FIELD})\W*", re.I),
)
"""Match a column's name that gives a field and an asset, as `Close AAA` and `AAA.Close` do."""
ONE_COLUMN = "give each asset one column, such as its closing price"


def closing_prices(table: Table) -> Table:
    """Keep each asset's closing price, where the names show that it has several columns."""
    columns = range(table.width)
    for column, cell in enumerate(table.row(0)):
        if not AMOUNT.search(cell) and table.names_things(column):
            raise _names_assets(table, column)
    names = {i: _spaced(table.heading(i)[:100]) for i in columns if not table.is_kept(i)}
    readings = ({i: rule.fullmatch(name) for i, name in names.items()} for rule in NAME_PATTERNS)
    parts = max(readings, key=lambda found: sum(map(bool, found.values())))
    assets: dict[str, dict[str, int]] = defaultdict(dict)
    for column, part in parts.items():
        if part:
            assets[part["asset"] or ""][header_key(part["field"]).replace(".", "")] = column
    with_several = [fields for fields in assets.values() if len(fields) > 1]
    close = next((c for c in CLOSES if all(c in fields for fields in assets.values())), None)
    if len(assets) > 1 and all(assets) and all(parts.values()) and close:
        header = list(table.header or ())
        note = f"took each asset's {'adjusted close' if close == 'adjclose' else close}"
        for asset, fields in assets.items():
            header[fields[close]] = asset
        others = [i for fields in with_several for field, i in fields.items() if field != close]
        return replace(table, header=tuple(header)).without(others, note)
    if with_several:
        raise _one_asset(table, list(with_several[0].values()))
    for fields in assets.values():
        if "volume" in fields and len(columns) > 2 and len(assets) == 1:
            table.refuse_unless_kept(fields["volume"], "a volume, and no price")
        elif "volume" in fields:
            raise _one_asset(table, columns)
    # A column that is called just `price` does not say whose, so another column must.
    if any(field in CLOSES and not names[i].isupper() for field, i in assets[""].items()):
        raise _one_asset(table, columns)
    return table


def _spaced(name: str) -> str:
    """Write `openPrice` as `open Price`, and `1. open` or `('open',` as `open`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"^\d\. |[(')]", "", name))


def refuse_other_columns(table: Table, prices: Floats) -> None:
    """Refuse columns that move as quotes, volumes or assets' codes do, whatever they are called."""
    if table.is_bare or any(map(table.is_kept, range(table.width))):
        return
    logs, whole = np.log(prices), (prices % 1 == 0).all(axis=0)
    for column in np.flatnonzero(whole).tolist():
        if _sorts_rows_into_assets(logs, column):
            keep = f", or if it holds prices, say --keep {table.word_for(column)}"
            raise _names_assets(table, column, keep)
    moves = np.median(np.abs(np.diff(logs, axis=0)), axis=0)
    near = np.flatnonzero(np.abs(logs[0] - np.median(logs[0])) < 0.2)
    if (len(near) - 2) * (len(logs) - 1) >= 2 and _has_high_and_low(logs[:, near], moves[near]):
        raise _one_asset(table, near.tolist())
    volumes = whole & (prices.min(axis=0) >= 1_000) & (moves > max(0.08, 5 * moves.min()))
    if volumes.any() and len(prices) > 2:
        raise _one_asset(table, [int(moves.argmin()), int(volumes.argmax())])


def _sorts_rows_into_assets(logs: Floats, column: int) -> bool:
    """Return whether the other columns differ widely, but little where this one has one value."""
    _, first, codes = np.unique(logs[:, column], return_index=True, return_inverse=True)
    if 2 * len(first) > len(logs):
        return False
    within = np.abs(logs - logs[first[codes]]).mean(axis=0)
    return bool(((within > 0) & (logs.std(axis=0) > np.maximum(0.1, 5 * within))).any())


def _has_high_and_low(logs: Floats, moves: Floats) -> bool:
    """Return whether two columns always enclose the rest, which cross or lie only a move apart."""
    highs, lows = logs.max(axis=1), logs.min(axis=1)
    bounded = (highs == logs.T).all(axis=1).any() and (lows == logs.T).all(axis=1).any()
    crossing = logs.shape[1] > 3 and len(np.unique(logs.argsort(axis=1), axis=0)) > 1
    tight = np.median(highs - lows) < min(0.1, 4 * moves.max())
    return bool(bounded and (highs > lows).all() and (crossing or tight))


def _names_assets(table: Table, column: int, way_out: str = "") -> UsageError:
    return UsageError(
        f"{table.name}: column {table.title(column)!r} may name the asset that each row is about, "
        f"so that dates repeat; {ONE_COLUMN}, and have no other but the dates{way_out}"
    )


def _one_asset(table: Table, columns: Sequence[int]) -> UsageError:
    names = [table.title(column) for column in columns[:6]]
    keep = command_line([",".join(names)])
    return UsageError(
        f"{table.name}: {', '.join(map(repr, names))} look like one asset's open, high, low, close "
        f"or volume; {ONE_COLUMN}, or if they are assets, say --keep {keep}"
    )

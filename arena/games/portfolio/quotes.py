"""Tells a table of several assets from one asset's open, high, low, close and volume."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arena.data.structure import header_key
from arena.data.table import Table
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
    """Write `openPrice` as `open Price`, and `1. open` as `open`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"^\d\. ", "", name))


def refuse_quotes(table: Table, prices: Floats) -> None:
    """Refuse prices that move as one asset's quotes do, whatever the columns are called."""
    if len(prices) < 3 or table.is_bare or any(map(table.is_kept, range(table.width))):
        return
    moves = np.median(np.abs(np.diff(np.log(prices), axis=0)), axis=0)
    counts = (prices % 1 == 0).all(axis=0) & (prices.min(axis=0) >= 1_000)
    volumes = counts & (moves > max(0.08, 5 * moves.min()))
    near = np.abs(np.log(prices[0] / np.median(prices[0]))) < 0.2
    if near.sum() >= 4:
        own = prices[:, near]
        highs, lows = own.max(axis=1), own.min(axis=1)
        bounded = (highs == own.T).all(axis=1).any() and (lows == own.T).all(axis=1).any()
        crossing = len({*map(tuple, own.argsort(axis=1).tolist())}) > 1
        if bounded and crossing and (highs > lows).all():
            raise _one_asset(table, np.flatnonzero(near).tolist())
    if volumes.any():
        raise _one_asset(table, [int(moves.argmin()), int(volumes.argmax())])


def _one_asset(table: Table, columns: Sequence[int]) -> UsageError:
    names = [table.title(column) for column in columns[:6]]
    keep = command_line([",".join(names)])
    return UsageError(
        f"{table.name}: {', '.join(map(repr, names))} look like one asset's open, high, low, close "
        f"or volume; {ONE_COLUMN}, or if they are assets, say --keep {keep}"
    )

"""Reads the file of `arena pac --distribution`, which has a weight for each point of a class."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from arena.data.formats.delimited import read_table
from arena.data.limits import read_text
from arena.data.options import ReadOptions
from arena.data.structure import header_key
from arena.data.table import Table
from arena.rules.arrays import Floats, Ints
from arena.rules.errors import UsageError

WEIGHTS = ("weight", "probability", "prob", "chance", "count", "frequency", "mass")


def read_distribution(path: Path, points: int, truth_table: Path | None) -> Floats:
    """Read the weights from a row or a column, which may come with the points' numbers or names.

    Args:
        path: The file of weights.
        points: The number of points that the class has.
        truth_table: The class's own file, if it has one. Its header names the points.
    """
    table = _table(path)
    rows = len(table.symbols([0]).codes)
    if rows == points and table.width <= 2:
        columns = [_weight_column(table)]
        names = None
        if table.width == 2:
            names = [table.cell(row, 1 - columns[0]) for row in range(rows)]
    elif rows == 1 and table.width == points:
        columns, names = list(range(points)), list(table.header or ()) or None
    else:
        raise UsageError(
            f"{table.name}: {rows:,} by {table.width:,} cells, and the class has {points:,} "
            "points; give a weight for each, in one row or one column"
        )
    weights = table.numbers(columns)
    table.require(weights >= 0, columns, "is not a weight, which must be 0 or more")
    if not weights.any():
        raise UsageError(f"{table.name}: every weight is 0; give some point a weight above 0")
    # A point that is this unlikely is never drawn, and its chance would overflow a waiting time.
    weights = np.where(weights > 1e-100 * weights.max(), weights, 0).ravel()
    return weights if names is None else weights[_order(table.name, names, truth_table)]


def _weight_column(table: Table) -> int:
    """Return the column that holds the weights: the last, unless the header says otherwise."""
    keys = [header_key(name).removesuffix("s") for name in table.header or ()]
    if keys == ["point"]:
        raise UsageError(f"{table.name}: points without weights; add a column of them")
    swapped = (
        len(keys) == 2 and keys[1] not in WEIGHTS and (keys[0] in WEIGHTS or keys[1] == "point")
    )
    return 0 if swapped else table.width - 1


def _table(path: Path) -> Table:
    text = read_text(path)
    lone_row = sum(bool(line.strip()) for line in text.splitlines()) == 1
    return read_table(path.name, text, ReadOptions(no_header=lone_row))


def _order(file: str, names: list[str], truth_table: Path | None) -> Ints:
    """Return the place of each point's weight. Names that the truth table lacks are only labels."""
    keys = [re.sub(r"^(\d+)[.,]0+$", r"\1", header_key(name)) for name in names]
    header = truth_table and _table(truth_table).header
    known = {header_key(name): place for place, name in enumerate(header or ())}
    if len(set(keys)) < len(keys):
        [(twice, _)] = Counter(keys).most_common(1)
        raise UsageError(f"{file}: the point {twice!r} comes twice; give it one weight")
    if any(key in known for key in keys):
        if strays := [name for name, key in zip(names, keys, strict=True) if key not in known]:
            raise UsageError(f"{file}: the class has no point {strays[0].strip()!r}")
        return np.argsort([known[key] for key in keys])
    if not any(key.replace(".", "").isdecimal() for key in keys):
        return np.arange(len(keys))
    for first in (0, 1):
        if set(keys) == set(map(str, range(first, first + len(keys)))):
            return np.argsort([int(key) for key in keys])
    raise UsageError(
        f"{file}: number the points from 0 to {len(keys) - 1}, or give the weights alone"
    )

"""Reads a user's matrix game, which gives the row player's cost for each pair of moves."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from arena.data.files import read_grid
from arena.data.numerals import NUMERAL
from arena.data.options import ReadOptions
from arena.data.roles import data_numbers, without_row_names
from arena.data.rounds import named_count
from arena.data.table import Table
from arena.rules.arrays import frozen
from arena.rules.errors import UsageError
from arena.rules.matrices import MatrixGame

MOST_MOVES = 1_000
PAIR = re.compile(r"[(\[]?\s*([-−]?[0-9.]+)\s*[,;|]\s*([-−]?[0-9.]+)\s*[)\]]?")


def read_matrix(data: Any, reading: ReadOptions | None = None) -> MatrixGame:
    """Read a matrix from a file or an array, with or without names for the moves."""
    reading = reading or ReadOptions()
    table = read_grid(data, reading)
    if table.height <= 2:  # Below a header, there would be only one move.
        table = replace(table, may_start_with_header=False)
    named = not any(NUMERAL.fullmatch(t) or PAIR.fullmatch(t) for t in table.symbols([0]).texts)
    if not named:
        table = without_row_names(table)
    columns = range(1 if named and table.width > 1 else 0, table.width)
    if max(table.height, len(columns)) > MOST_MOVES:
        raise UsageError(
            f"{table.name}: {table.height:,} by {len(columns):,} moves, and the limit is "
            f"{MOST_MOVES:,} for each player"
        )
    _refuse_pairs(table, columns)
    costs = data_numbers(table, columns, rivals=True)
    start = 1 if costs[0, 0] == 1 else 0
    counts = np.array_equal(costs[:, 0], start + np.arange(len(costs)))
    spare = len(columns) > 2 and len(costs) > 1
    if counts and spare and table.kept[columns[0]] == 0 and not table.is_bare:
        table.refuse_unless_kept(0, "the numbers of the row player's moves")

    what, scaled = "cost", "(largest − p)"
    if reading.rewards:
        what, scaled = "reward", "(p − smallest)"
    complaint = (
        f"is not a {what} between 0 and 1; turn each of the row player's payoffs p into "
        f"{scaled} / (largest − smallest)"
    )
    table.require((costs >= 0) & (costs <= 1), columns, complaint)
    rows = tuple(table.cell(i, 0).strip() for i in range(len(costs))) if columns[0] else None
    names = table.names(columns)
    parts = [
        named_count(len(costs), "rows", rows),
        named_count(len(columns), "columns", names),
        *table.notes,
        f"took the cells as the row player's {what}s",
    ]
    costs = frozen(1 - costs if reading.rewards else costs)
    description = f"Read {table.name}: {'; '.join(parts)}."
    return MatrixGame(costs, rows, names, description, table.options_used | {"rewards"})


def _refuse_pairs(table: Table, columns: range) -> None:
    """Refuse cells such as 1,0 that give both players' payoffs, unless they are surely decimals."""
    cells = table.symbols(columns)
    pairs = [found for text in cells.texts if (found := PAIR.fullmatch(text))]
    if len(pairs) < len(cells.texts):
        return
    decimals = all(re.fullmatch(r"0,[0-9]+|1,0+", pair[0]) for pair in pairs)
    short = getattr(table, "separator", "") == "," and all(len(pair[2]) == 1 for pair in pairs)
    if not decimals or short or all(pair[2] in ("0", "1") for pair in pairs):
        raise cells.refusal(
            0,
            "looks like a pair of payoffs; the game is zero-sum, so give only the row player's "
            "cost in each cell, and write a decimal with a point",
        )

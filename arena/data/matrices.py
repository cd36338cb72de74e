"""A matrix game of the user's own: the row player's cost for each pair of moves."""

from typing import Any

from arena.data.files import read_grid
from arena.data.headers import without_row_names
from arena.data.rounds import named_count
from arena.data.symbols import MISSING, value_of
from arena.rules.arrays import frozen
from arena.rules.errors import UsageError
from arena.rules.matrices import MatrixGame

MOST_MOVES = 1_000


def read_matrix(data: Any) -> MatrixGame:
    """From a file or an array, with or without names for the moves."""
    table = read_grid(data)
    first = [text.casefold() for text in table.symbols([0]).texts]
    named = all(isinstance(value_of(text), str) and text not in MISSING for text in first)
    if not named:
        table = without_row_names(table)
    columns = range(int(named and table.width > 1), table.width)
    costs = table.numbers(columns)
    if max(costs.shape) > MOST_MOVES:
        raise UsageError(
            f"{table.name}: {len(costs):,} by {len(columns):,} moves, and the limit is "
            f"{MOST_MOVES:,} for each player"
        )
    complaint = (
        "is not a cost between 0 and 1; turn each of the row player's payoffs p into "
        "(largest − p) / (largest − smallest)"
    )
    table.require((costs >= 0) & (costs <= 1), columns, complaint)
    rows = tuple(table.cell(i, 0).strip() for i in range(len(costs))) if columns[0] else None
    names = table.names(columns)
    parts = [
        named_count(len(costs), "rows", rows),
        named_count(len(columns), "columns", names),
        *table.notes,
        "took the cells as the row player's costs",
    ]
    return MatrixGame(frozen(costs), rows, names, f"Read {table.name}: {'; '.join(parts)}.")

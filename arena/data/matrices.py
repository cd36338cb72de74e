"""A matrix game of the user's own: the row player's cost for each pair of moves."""

from typing import Any

from arena.data.files import read_grid
from arena.data.symbols import MISSING, value_of
from arena.rules.arrays import Floats, frozen
from arena.rules.errors import UsageError

MOST_MOVES = 1_000


def read_matrix(data: Any) -> Floats:
    """`[row, column]`, from a file or an array, with or without names for the moves."""
    table = read_grid(data)
    first = [text.casefold() for text in table.symbols([0]).texts]
    named = all(isinstance(value_of(text), str) and text not in MISSING for text in first)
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
    return frozen(costs)

"""The class that says what a table's columns mean in a game, and what the games' layouts share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from arena.data.options import ReadOptions
from arena.data.roles import without_row_names
from arena.data.rounds import Rounds
from arena.data.table import Table
from arena.rules.errors import UsageError
from arena.rules.sparse import Sparse
from arena.rules.values import Rules


def sized(rounds: Rounds, rules: Rules) -> Rules:
    """Return the rules with the sizes and the names that the data brings."""
    size = rounds.size or rules.size
    names = rounds.columns if len(rounds.columns or ()) == size else None
    x = rounds.instances
    nonzeros = 1 + len(x.values) // len(x) if isinstance(x, Sparse) else None
    return replace(rules, size=size, queries=rounds.queries, names=names, nonzeros=nonzeros)


@dataclass(frozen=True)
class Layout:
    """Says how one game reads data. A game keeps its own in `layout.py`, as `LAYOUT`.

    Args:
        read: Turns a table into rounds, given the user's options.
        arrange: Returns the rules under which those rounds are played.
        formats: The values of `--format` that the game takes.
        rewards: True if `read` heeds `--rewards`, which is otherwise refused.
        without_index: Leaves out the columns that only number, name or date the rows.

    >>> def read_demand(table, reading):
    ...     return Rounds(table.places, None, table.numbers([0])[:, 0])
    >>> LAYOUT = Layout(read_demand, formats=("table",))
    """

    read: Callable[[Table, ReadOptions], Rounds]
    arrange: Callable[[Rounds, Rules], Rules] = sized
    formats: tuple[str, ...] = ("table", "arff")
    rewards: bool = False
    without_index: Callable[[Table], Table] = without_row_names


def refuse_label(table: Table, reading: ReadOptions, column: str) -> None:
    """Refuse a label, in a game where each column is what `column` says, such as "a cost"."""
    if reading.label is not None or (table.label is not None and table.width > 1):
        raise UsageError(f"{table.name}: in this game every column is {column}, and none a label")


def features_and_label(table: Table, reading: ReadOptions) -> tuple[Sequence[int], int]:
    """Return the columns of the features and the column of the label, in a game that needs both."""
    others, column = table.split(reading.label)
    if not others:
        raise UsageError(f"{table.name}: labels without features; this game needs both")
    return others, column

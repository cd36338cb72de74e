"""Reads a table as rounds of `experts` or `bandit`: a column of costs for each expert."""

import re
from collections import Counter

from arena.data.layouts import Layout, refuse_label
from arena.data.options import ReadOptions
from arena.data.roles import data_numbers, words_of
from arena.data.rounds import Rounds
from arena.data.table import Table
from arena.rules.errors import UsageError

PULLED = ("arm", "action", "choice", "chosen", "selected", "decision", "pull", "variant", "item")
PAID = ("reward", "cost", "loss", "payoff", "click", "clicked", "converted", "outcome", "success")
LOG_WORDS = {word + ending for word in (*PULLED, *PAID) for ending in ("", "s", "es")}
"""The words that a log of pulls uses for the arm that was pulled, and for what it paid."""
FRACTION = re.compile(r"[.,]0*[1-9]|e-0*[1-9]")


def read_costs(table: Table, reading: ReadOptions) -> Rounds:
    """Read each row as the experts' costs or, with `--rewards`, as their rewards."""
    refuse_label(table, reading, "a cost")
    if table.width < 2:
        raise UsageError(f"{table.name}: one column; give a column of costs for each expert")
    columns = range(table.width)
    if (named := _named_as_in_a_log(table)) and coded_columns(table):
        refuse_log(table, named)
    y = data_numbers(table, columns, rivals=True)
    what = "reward" if reading.rewards else "cost"
    complaint = f"is not a {what}; scale the {what}s to lie in [0, 1]"
    legal = (y >= 0) & (y <= 1)
    if legal.all(axis=0).sum() == table.width - 1 and not (y[~legal] % 1).any():
        complaint += (
            ", unless this column numbers the arms in a log of pulls, which cannot be played"
        )
    table.require(legal, columns, complaint)
    note = "took the cells as costs (for rewards, say --rewards)"
    if reading.rewards:
        y, note = 1 - y, "took the cells as rewards, so that a cost is 1 minus its cell"
    return Rounds(table.places, None, y, table.width, columns=table.names(columns), notes=(note,))


def coded_columns(table: Table) -> list[int]:
    """Return the columns that start without fractions, and so could say which arm was pulled."""
    rows = [table.row(row) for row in range(min(table.height, 20))]
    columns = enumerate(zip(*rows, strict=True))
    return [column for column, cells in columns if not any(map(FRACTION.search, cells))]


def _named_as_in_a_log(table: Table) -> list[int]:
    """Return the columns that have a word such as `arm` or `reward`, which no other column has."""
    letters = [name.casefold().removesuffix("_t") for name in table.header or ()]
    if {*letters} - {"t"} == {"a", "r"}:  # These are the textbooks' action and reward.
        return [letters.index("a")]
    words = [words_of(name) & LOG_WORDS for name in table.header or ()]
    counts = Counter(word for own in words for word in own)
    return [column for column, own in enumerate(words) if any(counts[w] == 1 for w in own)]


def refuse_log(table: Table, suspects: list[int]) -> None:
    """Refuse a table that these columns make look like a log of pulls, unless `--keep` is given."""
    if suspects and not any(map(table.is_kept, range(table.width))):
        raise UsageError(
            f"{table.name}: by its column {table.title(suspects[0])!r}, this may be a log of "
            "pulls, which does not say what the other arms would have paid; give a column for "
            "each arm and a row for each round, or if it has them, "
            f"say --keep {table.word_for(suspects[0])}"
        )


LAYOUT = Layout(read_costs, rewards=True)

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
    _refuse_log(table)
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


def _refuse_log(table: Table) -> None:
    """Refuse a log of pulls: one column alone has a word such as `reward`, and one names arms."""
    words = [words_of(name) & LOG_WORDS for name in table.header or ()]
    counts = Counter(word for own in words for word in own)
    lone = [column for column, own in enumerate(words) if any(counts[w] == 1 for w in own)]
    letters = [name.casefold().removesuffix("_t") for name in table.header or ()]
    if {*letters} - {"t"} == {"a", "r"}:  # These are the textbooks' action and reward.
        lone = [letters.index("a")]
    if not lone or any(map(table.is_kept, lone)):
        return
    rows = [table.row(row) for row in range(min(table.height, 20))]
    if any(not any(map(FRACTION.search, cells)) for cells in zip(*rows, strict=True)):
        raise UsageError(
            f"{table.name}: by its column {table.title(lone[0])!r}, this is a log of pulls, which "
            "does not say what the other arms would have paid; give a column for each arm and a "
            f"row for each round, or if it has them, say --keep {table.word_for(lone[0])}"
        )


LAYOUT = Layout(read_costs, rewards=True)

"""What a table's columns mean in each game."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from arena.data.options import ReadOptions
from arena.data.roles import data_numbers, without_row_names, words_of
from arena.data.rounds import Rounds
from arena.data.symbols import NOT_BINARY
from arena.data.table import Table
from arena.rules.arrays import Bools
from arena.rules.errors import UsageError
from arena.rules.sparse import Sparse
from arena.rules.values import Rules

PULLED = ("arm", "action", "choice", "chosen", "selected", "decision", "pull", "variant", "item")
PAID = ("reward", "cost", "loss", "payoff", "click", "clicked", "converted", "outcome", "success")
LOG_WORDS = {word + ending for word in (*PULLED, *PAID) for ending in ("", "s", "es")}
"""What a log of a bandit's past calls the arm that was pulled, and what that brought."""
FRACTION = re.compile(r"[.,]0*[1-9]|e-0*[1-9]")


def sized(rounds: Rounds, rules: Rules) -> Rules:
    """The rules with the sizes and the names that the data brings."""
    size = rounds.size or rules.size
    names = rounds.columns if len(rounds.columns or ()) == size else None
    x = rounds.instances
    nonzeros = 1 + len(x.values) // len(x) if isinstance(x, Sparse) else None
    return replace(rules, size=size, queries=rounds.queries, names=names, nonzeros=nonzeros)


@dataclass(frozen=True)
class Layout:
    """How one game reads data. A game names its own in `Game.layout`."""

    read: Callable[[Table, ReadOptions], Rounds]
    arrange: Callable[[Rounds, Rules], Rules] = sized
    formats: tuple[str, ...] = ("table", "arff")
    """The values of `--format` that it takes."""
    rewards: bool = False
    """Whether `read` heeds `--rewards`, which is otherwise refused."""
    without_index: Callable[[Table], Table] = without_row_names
    """Leaves out the columns that only number, name or date the rows."""


def refuse_label(table: Table, reading: ReadOptions, column: str) -> None:
    """Refuse a label, in a game where each column is what `column` says, such as "a cost"."""
    if reading.label is not None or (table.label is not None and table.width > 1):
        raise UsageError(f"{table.name}: in this game every column is {column}, and none a label")


def advice(table: Table, reading: ReadOptions) -> Rounds:
    if table.width == 1 and reading.label is None:
        return _tosses(table)
    others, column = table.split(reading.label, "; for a table of costs, say --game experts")
    y, classes = table.symbols([column]).bits(NOT_BINARY)
    labels = Rounds(table.places, None, y, label=table.title(column), classes=classes)
    if not others:
        return labels
    for other in others if table.height > 2 and not table.is_bare else ():
        varied = len({table.cell(row, other) for row in (0, 1, 2)}) == 3
        if varied and len(table.symbols([other]).texts) == table.height:
            raise UsageError(
                f"{table.name}: column {table.title(other)!r} differs in every row, so it is "
                f"not advice{NOT_BINARY}, or else {table.way_past(other)}"
            )
    if classes == (0, 1):
        x, own = table.symbols(others).bits(NOT_BINARY)
    else:
        x, own = table.symbols([*others, column]).bits(NOT_BINARY)
        x = x.reshape(len(y), -1)[:, :-1]
    if own != classes:
        raise UsageError(
            f"{table.name}: the advice is written {own[0]!r} and {own[1]!r}, and the labels "
            "otherwise; write both as 0 and 1"
        )
    x = np.ascontiguousarray(x).reshape(len(y), -1)
    return replace(labels, instances=x, size=len(others), columns=table.names(others))


def _tosses(table: Table) -> Rounds:
    """A lone column is the label, whatever it is called."""
    cells = table.symbols([0])
    unlabelled = table.label is None and table.find("y") is None
    if unlabelled and max(map(len, cells.texts)) > 2 >= len({*"".join(cells.texts)}):
        raise UsageError(f"{table.name}: each cell looks like a whole game; say --format labels")
    y, classes = cells.bits(NOT_BINARY)
    return Rounds(table.places, None, y, label=table.title(0), classes=classes)


def costs(table: Table, reading: ReadOptions) -> Rounds:
    refuse_label(table, reading, "a cost")
    if table.width < 2:
        raise UsageError(f"{table.name}: one column; give a column of costs for each expert")
    columns = range(table.width)
    _refuse_log(table)
    y = data_numbers(table, columns, rivals=True)
    what = "reward" if reading.rewards else "cost"
    complaint = f"is not a {what}; scale the {what}s to lie in [0, 1]"
    table.require((y >= 0) & (y <= 1), columns, complaint)
    note = "took the cells as costs (for rewards, say --rewards)"
    if reading.rewards:
        y, note = 1 - y, "took the cells as rewards, so that a cost is 1 minus its cell"
    return Rounds(table.places, None, y, table.width, columns=table.names(columns), notes=(note,))


def _refuse_log(table: Table) -> None:
    """Refuse a log of pulls: one column alone has a word such as `reward`, and one names arms."""
    words = [words_of(name) & LOG_WORDS for name in table.header or ()]
    counts = Counter(word for own in words for word in own)
    lone = [column for column, own in enumerate(words) if any(counts[w] == 1 for w in own)]
    if not lone or any(map(table.is_kept, lone)):
        return
    rows = [table.row(row) for row in range(min(table.height, 20))]
    if any(not any(map(FRACTION.search, cells)) for cells in zip(*rows, strict=True)):
        raise UsageError(
            f"{table.name}: by its column {table.title(lone[0])!r}, this is a log of pulls, which "
            "does not say what the other arms would have paid; give a column for each arm and a "
            f"row for each round, or if it has them, say --keep {table.word_for(lone[0])}"
        )


def measurements(table: Table, reading: ReadOptions) -> Rounds:
    others, column = _features(table, reading)
    x, y = data_numbers(table, others), table.numbers([column])[:, 0]
    names, label = table.names(others), table.title(column)
    return Rounds(table.places, x, y, len(others), columns=names, label=label)


def examples(table: Table, reading: ReadOptions) -> Rounds:
    others, column = _features(table, reading)
    x = table.vectors(others) if table.is_bare else data_numbers(table, others)
    y, classes = table.symbols([column]).bits()
    names, label = table.names(others), table.title(column)
    return Rounds(
        table.places, x, 2 * y - 1, len(others), columns=names, label=label, classes=classes
    )


def _features(table: Table, reading: ReadOptions) -> tuple[Sequence[int], int]:
    others, column = table.split(reading.label)
    if not others:
        raise UsageError(f"{table.name}: labels without features; this game needs both")
    return others, column


def with_hypotheses(rounds: Rounds, rules: Rules) -> Rules:
    name, table = rounds.places.name, rules.hypotheses
    if rounds.instances is not None:
        if table is not None and not rules.constants:
            raise UsageError(f"{name}: its columns are the hypotheses; leave out --hypotheses")
        rules, answers = replace(sized(rounds, rules), hypotheses=None), rounds.instances
    elif table is None or table.shape[1] > 1:
        raise UsageError(
            f"{name}: labels alone do not say what each hypothesis answered; leave out "
            "--hypotheses, or use a table with a column of advice for each"
        )
    else:
        answers = np.unique(table)[None]
    if rules.realizable:
        _check_realizable(rounds, answers != rounds.labels[:, None])
    return rules


def _check_realizable(rounds: Rounds, errors: Bools) -> None:
    unfit = []
    for length, starts in rounds.games.items():
        rows = starts[:, None] + np.arange(length)
        unfit.append(rows[np.logical_or.accumulate(errors[rows], axis=1).all(axis=2)])
    if (rows := np.concatenate(unfit)).size:
        raise UsageError(
            f"{rounds.place(int(rows.min()))}: every hypothesis has erred by this row, so the "
            "labels are not realizable; leave out --realizable"
        )


ADVICE = Layout(advice, with_hypotheses, ("table", "labels", "arff"))
COSTS = Layout(costs, rewards=True)
MEASUREMENTS = Layout(measurements, formats=("table", "libsvm", "arff"))
EXAMPLES = Layout(examples, formats=("table", "libsvm", "arff"))

"""What a table's columns mean in each game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from arena.data.headers import INDEX, without_row_names
from arena.data.options import ReadOptions
from arena.data.rounds import Rounds
from arena.data.symbols import NOT_BINARY
from arena.data.table import Table, header_key
from arena.rules.arrays import Bools
from arena.rules.errors import UsageError
from arena.rules.sparse import Sparse
from arena.rules.values import Rules

PULLED = ("arm", "armid", "action", "choice", "chosenarm", "pull", "variant")
PAID = ("reward", "cost", "loss", "payoff", "rewards", "click", "clicked", "converted")
"""What a log of a bandit's past calls the arm that was pulled, and what that brought."""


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
    """Leaves out a first column that only numbers or names the rows."""


def advice(table: Table, reading: ReadOptions) -> Rounds:
    if table.width == 1 and reading.label is None:
        return _tosses(table)
    others, column = table.split(reading.label, "; for a table of costs, say --game experts")
    y, classes = table.symbols([column]).bits(NOT_BINARY)
    labels = Rounds(table.places, None, y, label=table.title(column), classes=classes)
    if not others:
        return labels
    hint = f"{NOT_BINARY}, and if the column is not advice, leave it out with --ignore"
    if classes == (0, 1):
        x, own = table.symbols(others).bits(hint)
    else:
        x, own = table.symbols([*others, column]).bits(hint)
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
    if reading.label is not None or (table.label is not None and table.width > 1):
        raise UsageError(f"{table.name}: in this game every column is a cost, and none a label")
    if table.width < 2:
        raise UsageError(f"{table.name}: one column; give a column of costs for each expert")
    keys = [header_key(name) for name in table.header or ()]
    if any(key in PULLED for key in keys) and any(key in PAID for key in keys):
        raise UsageError(
            f"{table.name}: this is a log of pulls, which does not say what the other arms would "
            "have paid; give a column for each arm, and a row for each round"
        )
    columns = range(table.width)
    y = table.numbers(columns)
    undecided = table.header is None and table.places.lines is not None and not table.numbered
    if undecided and y[0].tolist() == [0, 1]:
        raise UsageError(
            f"{table.places.of(0)}: 0 and 1 may be the experts' names or their costs; "
            "start with a header such as a,b, or say --no-header"
        )
    what = "reward" if reading.rewards else "cost"
    complaint = f"is not a {what}; scale the {what}s to lie in [0, 1]"
    table.require((y >= 0) & (y <= 1), columns, complaint)
    note = "took the cells as costs (for rewards, say --rewards)"
    if reading.rewards:
        y, note = 1 - y, "took the cells as rewards, so that a cost is 1 minus its cell"
    return Rounds(table.places, None, y, table.width, columns=table.names(columns), notes=(note,))


def measurements(table: Table, reading: ReadOptions) -> Rounds:
    others, column = _features(table, reading)
    x, y = table.numbers(others), table.numbers([column])[:, 0]
    names, label = table.names(others), table.title(column)
    return Rounds(table.places, x, y, len(others), columns=names, label=label)


def examples(table: Table, reading: ReadOptions) -> Rounds:
    others, column = _features(table, reading)
    x, (y, classes) = table.vectors(others), table.symbols([column]).bits()
    names, label = table.names(others), table.title(column)
    return Rounds(
        table.places, x, 2 * y - 1, len(others), columns=names, label=label, classes=classes
    )


def _features(table: Table, reading: ReadOptions) -> tuple[Sequence[int], int]:
    others, column = table.split(reading.label)
    if not others:
        raise UsageError(f"{table.name}: labels without features; this game needs both")
    if table.header and INDEX.fullmatch(header_key(table.header[0])):
        raise UsageError(
            f"{table.name}: the first column has no name; name it, or {table.way_past(0)}"
        )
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

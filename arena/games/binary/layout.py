"""Reads a table as rounds of `binary`: a column of labels, and perhaps columns of advice."""

from dataclasses import replace

import numpy as np

from arena.data.layouts import Layout, sized
from arena.data.options import ReadOptions
from arena.data.rounds import Rounds
from arena.data.symbols import NOT_BINARY
from arena.data.table import Table
from arena.rules.arrays import Bools
from arena.rules.errors import UsageError
from arena.rules.values import Rules


def read_advice(table: Table, reading: ReadOptions) -> Rounds:
    """Read the labels, and take each other column as one hypothesis's answers."""
    if table.width == 1 and reading.label is None:
        return _read_lone_column(table)
    hint = "; for a table of costs, say --game experts, and for a game a line, --format labels"
    others, column = table.split(reading.label, hint)
    y, classes = table.symbols([column]).bits(NOT_BINARY)
    labels = Rounds(table.places, None, y, label=table.title(column), classes=classes)
    if not others:
        return labels
    for other in others if table.height > 2 and not table.is_bare else []:
        varied = len({table.cell(row, other) for row in (0, 1, 2)}) == 3
        if varied and len(table.symbols([other]).texts) == table.height:
            raise UsageError(
                f"{table.name}: column {table.title(other)!r} differs in every row, so it is "
                f"not advice{NOT_BINARY}, or else {table.advice_to_ignore(other)}"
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


def _read_lone_column(table: Table) -> Rounds:
    """Read a table's only column as the labels, whatever it is called."""
    cells = table.symbols([0])
    unlabelled = table.label is None and table.find("y") is None
    if unlabelled and max(map(len, cells.texts)) > 2 >= len({*"".join(cells.texts)}):
        raise UsageError(f"{table.name}: each cell looks like a whole game; say --format labels")
    y, classes = cells.bits(NOT_BINARY)
    return Rounds(table.places, None, y, label=table.title(0), classes=classes)


def with_hypotheses(rounds: Rounds, rules: Rules) -> Rules:
    """Return the rules with the data's columns as the hypotheses, if it has any."""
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
    """Refuse the first round by which all have erred, given `errors[round, hypothesis]`."""
    unfit = []
    for length, starts in rounds.games.items():
        rows = starts[:, None] + np.arange(length)
        unfit.append(rows[np.logical_or.accumulate(errors[rows], axis=1).all(axis=2)])
    if (rows := np.concatenate(unfit)).size:
        raise UsageError(
            f"{rounds.place(int(rows.min()))}: every hypothesis has erred by this row, so the "
            "labels are not realizable; leave out --realizable"
        )


LAYOUT = Layout(read_advice, with_hypotheses, ("table", "labels", "arff"))

"""What a table's columns mean in each game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from arena.data.delimited import read_table
from arena.data.in_memory import array_table
from arena.data.libsvm import read_libsvm
from arena.data.rounds import Rounds
from arena.data.sequences import array_sequences, holds_sequences, read_sequences
from arena.data.symbols import NOT_BINARY
from arena.data.table import Table
from arena.rules.arrays import Bools
from arena.rules.errors import UsageError
from arena.rules.games import GAMES
from arena.rules.values import Rules

MOST_PAIRS = 1_000_000
"""Of a query and a document."""


def advice(table: Table, label: str | None) -> Rounds:
    others, column = table.split(label, "; for a table of costs, say --game experts")
    y, classes = table.symbols([column]).bits(NOT_BINARY)
    if not others:
        return Rounds(table.places, None, y)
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
    return Rounds(table.places, x, y, len(others), columns=table.names(others))


def costs(table: Table, label: str | None) -> Rounds:
    if label is not None or (table.label is not None and table.width > 1):
        raise UsageError(f"{table.name}: in this game every column is a cost, and none a label")
    if table.width < 2:
        raise UsageError(f"{table.name}: one column; give a column of costs for each expert")
    columns = range(table.width)
    y = table.numbers(columns)
    if table.header is None and table.places.lines is not None and y[0].tolist() == [0, 1]:
        raise UsageError(
            f"{table.places.of(0)}: 0 and 1 may be the experts' names or their costs; "
            "start with a header such as a,b"
        )
    table.require((y >= 0) & (y <= 1), columns, "is not a cost; scale the costs to lie in [0, 1]")
    return Rounds(table.places, None, y, table.width, columns=table.names(columns))


def measurements(table: Table, label: str | None) -> Rounds:
    others, column = _features(table, label)
    x, y = table.numbers(others), table.numbers([column])[:, 0]
    return Rounds(table.places, x, y, len(others), columns=table.names(others))


def examples(table: Table, label: str | None) -> Rounds:
    others, column = _features(table, label)
    x, (y, classes) = table.numbers(others), table.symbols([column]).bits()
    names = table.names(others)
    return Rounds(table.places, x, 2 * y - 1, len(others), columns=names, classes=classes)


def clicks(table: Table, label: str | None) -> Rounds:
    others, column = table.split(label)
    if len(others) > 1 or (others and table.header and table.find("query") != others[0]):
        raise UsageError(
            f"{table.name}: clicks have the clicked document and perhaps a column 'query'; "
            "delete the other columns"
        )
    y, documents = table.symbols([column]).numbered()
    x, queries = table.symbols(others).numbered() if others else (np.zeros_like(y), 1)
    if documents < 2:
        raise UsageError(f"{table.name}: every click is on one document; there is nothing to rank")
    if documents * queries > MOST_PAIRS:
        raise UsageError(
            f"{table.name}: {queries:,} queries by {documents:,} documents, and the limit on "
            f"their product is {MOST_PAIRS:,}; keep the commonest"
        )
    return Rounds(table.places, x, y, documents, queries)


def _features(table: Table, label: str | None) -> tuple[list[int], int]:
    others, column = table.split(label)
    if not others:
        raise UsageError(f"{table.name}: labels without features; this game needs both")
    if table.header and not table.header[0]:
        raise UsageError(f"{table.name}: the first column has no name; name it, or delete it")
    return others, column


def sized(rounds: Rounds, rules: Rules) -> Rules:
    return replace(rules, size=rounds.size or rules.size, queries=rounds.queries)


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


@dataclass(frozen=True)
class Layout:
    read: Callable[[Table, str | None], Rounds]
    arrange: Callable[[Rounds, Rules], Rules] = sized
    sequences: bool = False
    """It can be given as bare labels, one game a row."""


ADVICE = Layout(advice, with_hypotheses, sequences=True)
COSTS = Layout(costs)
MEASUREMENTS = Layout(measurements)
EXAMPLES = Layout(examples)
CLICKS = Layout(clicks)


def layout_of(game: str) -> Layout:
    layout: Layout | None = GAMES[game].part("layout")
    if layout is None:
        raise UsageError(f"the game {game} does not read data; name an adversary instead")
    return layout


SUFFIXES = {
    ".txt": ("binary",),
    ".svm": ("regression", "classification"),
    ".csv": tuple(GAMES),
    ".tsv": tuple(GAMES),
}
"""The games that each kind of file can hold."""


def games_for(data: Any) -> tuple[str, ...]:
    if not isinstance(data, Path):
        return tuple(GAMES)
    if data.suffix.lower() not in SUFFIXES:
        raise UsageError(f"{data}: a data file ends in {', '.join(SUFFIXES)}")
    return SUFFIXES[data.suffix.lower()]


def read_rounds(data: Any, game: str, label: str | None) -> Rounds:
    """A path, or data in memory, as rounds of one game."""
    layout = layout_of(game)
    if game not in games_for(data):
        held = " or ".join(games_for(data))
        kinds = " or ".join(suffix for suffix, games in SUFFIXES.items() if game in games)
        raise UsageError(f"{data.name}: this kind of file holds {held}; for {game}, use a {kinds}")
    if not isinstance(data, Path):
        if layout.sequences and holds_sequences(data):
            return array_sequences(data)
        table: Table = array_table(data)
    elif data.suffix.lower() == ".txt":
        return read_sequences(data)
    else:
        table = (
            read_libsvm(data) if data.suffix.lower() == ".svm" else read_table(data, label or "y")
        )
    rounds = layout.read(table, label)
    if (rounds.size or 0) > (most := GAMES[game].max_size):
        count = f"{rounds.size:,} {GAMES[game].unit}"
        raise UsageError(f"{table.name}: {count}, and the limit in {game} is {most:,}; use fewer")
    return rounds

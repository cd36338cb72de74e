"""From a file or from data in memory to the rounds of one game."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from arena.data.arff import read_arff
from arena.data.delimited import read_table
from arena.data.in_memory import array_table
from arena.data.layouts import Layout
from arena.data.libsvm import read_libsvm
from arena.data.limits import COMPRESSED, read_text
from arena.data.options import FORMATS, ReadOptions
from arena.data.rounds import Rounds
from arena.data.sequences import array_sequences, holds_sequences, read_sequences
from arena.data.sparse_table import SparseTable
from arena.data.table import Table
from arena.rules.errors import UsageError
from arena.rules.games import GAMES
from arena.rules.sparse import Sparse

SUFFIXES = {
    **dict.fromkeys([".csv", ".tsv", ".data", ".dat"], "table"),
    **dict.fromkeys([".svm", ".libsvm", ".svmlight"], "libsvm"),
    ".txt": "labels",
    ".arff": "arff",
}
OPENINGS = {
    "libsvm": re.compile(r"(?:\s*#.*\n)*+\s*[-+]?[0-9.]+[ \t]+(?:qid:|[0-9]+:[-+0-9.eE]+\s)"),
    "arff": re.compile(r"(?:\s*%.*\n)*+\s*@relation\s", re.I),
}
"""How these formats begin. No file of labels does, so they are known under such a name too."""


def layout_of(game: str) -> Layout:
    layout: Layout | None = GAMES[game].part("layout")
    if layout is None:
        raise UsageError(f"the game {game} does not read data; name an adversary instead")
    return layout


def games_for(data: Any) -> tuple[str, ...]:
    """The games that a file's name suggests."""
    form = _named_format(data) if isinstance(data, Path) else None
    if form not in ("labels", "libsvm"):
        return tuple(GAMES)
    layouts = {name: game.part("layout") for name, game in GAMES.items()}
    return tuple(name for name, layout in layouts.items() if layout and form in layout.formats)


def read_rounds(
    data: Any, game: str, reading: ReadOptions, may_lack_ignored: bool = False
) -> Rounds:
    """A path, or data in memory, as rounds of one game."""
    layout = layout_of(game)
    if reading.rewards and not layout.rewards:
        raise UsageError(f"--rewards turns a table of rewards into costs, and {game} has none")
    found = _read(data, game, layout, reading)
    if isinstance(found, Rounds):
        if reading.ignore:
            raise UsageError(f"{found.places.name}: labels alone have no columns to --ignore")
        return found

    table = replace(found, offers_ignore=True)
    names = [n for n in reading.ignore if not may_lack_ignored or _has_column(table, n)]
    if ignored := sorted({table.pick(name, "--ignore") for name in names}):
        table = table.without(ignored, f"ignored {', '.join(map(table.title, ignored))}")
    table = layout.without_index(table)
    rounds = layout.read(table, reading)
    kind = GAMES[game]
    if (rounds.size or 0) > kind.max_size and not isinstance(rounds.instances, Sparse):
        count = f"{rounds.size:,} {kind.unit}, and the limit in {game} is {kind.max_size:,}"
        raise UsageError(f"{table.name}: {count}; use fewer")
    if table.label is not None:  # the labels came apart from the columns
        rounds = replace(rounds, label=None, notes=("a label for each row", *rounds.notes))
    if isinstance(table, SparseTable):
        rounds = replace(rounds, first_feature=table.first_feature)
    return replace(rounds, notes=(*table.notes, *rounds.notes, *_counters(table, rounds)))


def has_labels(data: Any, game: str, reading: ReadOptions) -> bool:
    """Whether the data, as this game would read it, is labels or has a column of them."""
    found = _read(data, game, layout_of(game), reading)
    if isinstance(found, Rounds):  # Equal rows of bits in memory may as well be costs.
        grid = len(found.games) == 1 and len(found.labels) > max(found.games)
        return isinstance(data, Path) or not grid
    named = reading.label is not None or found.find(found.usual_label) is not None
    return named or found.label is not None or found.width == 1


def read_grid(data: Any) -> Table:
    """A table that is not rounds, such as a truth table, from a path or from memory."""
    if not isinstance(data, str | os.PathLike):
        return array_table(list(data) if isinstance(data, tuple) else data)
    path = Path(data).expanduser()
    return read_table(path.name, read_text(path), ReadOptions())


def _named_format(path: Path) -> str | None:
    unpacked = path.with_suffix("") if path.suffix.lower() in COMPRESSED else path
    return SUFFIXES.get(unpacked.suffix.lower())


def _read(data: Any, game: str, layout: Layout, reading: ReadOptions) -> Table | Rounds:
    if not isinstance(data, Path):
        games = "labels" in layout.formats and reading.label is None and holds_sequences(data)
        return array_sequences(data) if games else array_table(data)
    name, text = data.name, read_text(data)
    form = reading.format or _named_format(data)
    if reading.format is None and form in (None, "labels"):
        form = next((own for own, opening in OPENINGS.items() if opening.match(text)), form)
    if form is None:
        raise UsageError(
            f"{name}: its name does not tell its format; say --format {'|'.join(FORMATS)}"
        )
    if form not in layout.formats:
        raise UsageError(
            f"{name}: the format {form} does not suit the game {game}; name another --game, "
            f"or if the file is in another format, say --format {'|'.join(layout.formats)}"
        )
    if form == "table":
        return read_table(name, text, reading, reading.label or "y")
    if form == "labels":
        return read_sequences(name, text)
    return read_libsvm(name, text) if form == "libsvm" else read_arff(name, text)


def _has_column(table: Table, name: str) -> bool:
    return table.find(name) is not None or name.isdecimal()


def _counters(table: Table, rounds: Rounds) -> list[str]:
    """A note on a feature that looks like a row number or a date. It may be meant, so it plays."""
    x = rounds.instances
    if not (isinstance(x, np.ndarray) and x.ndim == 2 and len(x) > 2 and x.shape[1] > 1):
        return []
    steps = np.diff(x[:100], axis=0)
    steady = ((steps > 0).all(axis=0) | (steps < 0).all(axis=0)) & (x[:100] % 1 == 0).all(axis=0)
    if not (
        steady.any() and table.header and rounds.columns and len(rounds.columns) == len(steady)
    ):
        return []
    name = rounds.columns[steady.argmax()]
    if name not in table.header:
        return []
    return [f"if {name!r} is a row number or a date, {table.way_past(table.header.index(name))}"]

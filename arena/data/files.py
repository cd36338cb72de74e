"""Reads a file, or data in memory, as the rounds of one game."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena.data.formats.arff import read_arff
from arena.data.formats.delimited import read_table
from arena.data.formats.in_memory import array_table
from arena.data.formats.libsvm import read_libsvm
from arena.data.formats.sequences import array_sequences, holds_sequences, read_sequences
from arena.data.layouts import Layout
from arena.data.limits import COMPRESSED, read_array, read_text
from arena.data.options import FORMATS, ReadOptions
from arena.data.roles import without_summaries
from arena.data.rounds import Rounds
from arena.data.sparse_table import SparseTable
from arena.data.structure import header_key
from arena.data.table import RowLocations, Table
from arena.rules.errors import UsageError
from arena.rules.parts import load_part
from arena.rules.registry import GAMES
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
"""Matches the start of each format that can be recognized even in a file named as labels."""
VOWPAL_WABBIT = re.compile(r"\s*[-+]?[0-9][^|\n]{0,200}\|\S*+ +(?:[^\s|]+:|[^\W\d])")


def layout_of(game: str) -> Layout:
    """Return the layout with which a game reads data, or refuse a game that has none."""
    layout: Layout | None = load_part(GAMES[game], "layout")
    if layout is None:
        raise UsageError(f"the game {game} does not read data; name an adversary instead")
    return layout


def games_for(data: Any) -> tuple[str, ...]:
    """Return the games that could read this data, as far as a file's name tells."""
    form = _named_format(data) if isinstance(data, Path) else None
    if form not in ("labels", "libsvm"):
        return tuple(GAMES)
    layouts = {name: load_part(game, "layout") for name, game in GAMES.items()}
    return tuple(name for name, layout in layouts.items() if layout and form in layout.formats)


def read_rounds(
    data: Any, game: str, reading: ReadOptions, may_lack_ignored: bool = False
) -> Rounds:
    """Read a path, or data in memory, as rounds of one game.

    Args:
        data: A `Path`, an array, a list, `(X, y)` or a data frame.
        game: The game's name.
        reading: The user's options. The result says which of them applied.
        may_lack_ignored: Whether `--ignore` and `--keep` may name columns that are not there.
    """
    layout = layout_of(game)
    if reading.rewards and not layout.rewards:
        raise UsageError(f"--rewards turns a table of rewards into costs, and {game} has none")
    found = _read(data, game, layout, reading)
    used = {"format"} if isinstance(data, Path) and not _is_saved_array(data) else set()
    if isinstance(found, Rounds):
        if reading.ignore:
            raise UsageError(f"{found.places.name}: labels alone have no columns to --ignore")
        return replace(found, options_used=frozenset(used))

    table = layout.without_index(_with_options(found, reading, may_lack_ignored))
    rounds = layout.read(table, reading)
    used |= {*table.options_used, "rewards"}
    used |= {name for name, option in GAMES[game].options.items() if option.for_data}
    if table.label is None:
        used.add("label")
    kind = GAMES[game]
    if (rounds.size or 0) > kind.max_size and not isinstance(rounds.instances, Sparse):
        count = f"{rounds.size:,} {kind.unit}, and the limit in {game} is {kind.max_size:,}"
        raise UsageError(f"{table.name}: {count}; use fewer")
    if table.label is not None:  # The labels were given apart from the columns.
        rounds = replace(rounds, label=None, notes=("a label for each row", *rounds.notes))
    if isinstance(table, SparseTable):
        rounds = replace(rounds, first_feature=table.first_feature)
    return replace(rounds, notes=(*table.notes, *rounds.notes), options_used=frozenset(used))


def has_labels(data: Any, game: str, reading: ReadOptions) -> bool:
    """Return whether the data, as this game would read it, is labels or has a column of them."""
    found = _read(data, game, layout_of(game), reading)
    if isinstance(found, Rounds):  # Equal rows of bits in memory may as well be costs.
        grid = len(found.games) == 1 and len(found.labels) > max(found.games)
        return isinstance(data, Path) or not grid
    named = reading.label is not None or found.find(found.usual_label) is not None
    return named or found.label is not None or found.width == 1


def read_grid(data: Any, reading: ReadOptions | None = None) -> Table:
    """Read a table that is not rounds, such as a matrix, from a path or from memory.

    Without `reading`, the user's options are for other data, and no refusal suggests them.
    """
    table: Table
    if not isinstance(data, str | os.PathLike):
        table = array_table(list(data) if isinstance(data, tuple) else data)
    elif _is_saved_array(path := Path(data).expanduser()):
        table = replace(array_table(read_array(path)), places=RowLocations(path.name))
    else:
        table = read_table(path.name, read_text(path), reading or ReadOptions())
        table = replace(table, fractions=True)
    return table if reading is None else _with_options(table, reading)


def _with_options(table: Table, reading: ReadOptions, lenient: bool = False) -> Table:
    """Apply `--keep` and `--ignore`, and leave out the rows that summarize the others."""
    keep: set[int | str] = set()
    for name in reading.keep:
        key = header_key(name)
        if key == "last" or (table.find(name) is None and key in _outer_row_names(table)):
            keep.add(key)
        elif not lenient or _has_column(table, name):
            keep.add(table.kept[table.pick(name, "--keep")])
    used = {"ignore"} if table.is_bare else {"ignore", "keep"}
    table = replace(table, keep=frozenset(keep), options_used=table.options_used | used)
    names = [name for name in reading.ignore if not lenient or _has_column(table, name)]
    ignored = sorted({table.pick(name, "--ignore") for name in names})
    if both := [table.title(column) for column in ignored if table.is_kept(column)]:
        raise UsageError(f"{table.name}: --ignore and --keep both name {both[0]!r}; choose one")
    table = without_summaries(table)
    if ignored:
        table = table.without(ignored, f"ignored {', '.join(map(table.title, ignored))}")
    return table


def _outer_row_names(table: Table) -> set[str]:
    """Return the names of the first and the last 20 rows, among which a summary would be."""
    rows = [] if table.is_bare else range(table.height)
    return {header_key(table.row_name(row)) for row in {*rows[:20], *rows[-20:]}}


def _is_saved_array(path: Path) -> bool:
    return path.suffix.lower() == ".npy"


def _named_format(path: Path) -> str | None:
    unpacked = path.with_suffix("") if path.suffix.lower() in COMPRESSED else path
    return SUFFIXES.get(unpacked.suffix.lower())


def _read(data: Any, game: str, layout: Layout, reading: ReadOptions) -> Table | Rounds:
    """Read the data in its own format: as a table or, if it is labels alone, as rounds."""
    if isinstance(data, Path) and _is_saved_array(data):
        found = _read(read_array(data), game, layout, reading)
        return replace(found, places=RowLocations(data.name))
    if not isinstance(data, Path):
        games = "labels" in layout.formats and reading.label is None and holds_sequences(data)
        return array_sequences(data) if games else array_table(data)
    name, text = data.name, read_text(data)
    form = reading.format or _named_format(data)
    if reading.format is None and form in (None, "labels"):
        form = next((own for own, opening in OPENINGS.items() if opening.match(text)), form)
    piped = reading.format == "table" or data.suffix.lower() == ".csv"
    stray_pipe = form == "libsvm" and re.match(r"[^#\n]*\|", text)
    if not piped and (data.suffix.lower() == ".vw" or stray_pipe or VOWPAL_WABBIT.match(text)):
        raise UsageError(
            f"{name}: this is Vowpal Wabbit's format, which the arena does not read; save it as "
            "LIBSVM, with lines such as +1 1:0.5 3:1.2, or as a table"
        )
    if form == "labels" and reading.format is None and form not in layout.formats:
        form = "table"  # numpy.savetxt writes tables to .txt files.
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

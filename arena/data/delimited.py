"""CSV and TSV files as people save them: any usual separator, titles, blank rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np

from arena.data.decimals import parse_cells
from arena.data.limits import check_size, read_text
from arena.data.symbols import Symbols, value_of
from arena.data.table import Places, Table, header_key
from arena.rules.arrays import Floats
from arena.rules.errors import UsageError

T = TypeVar("T")

SEPARATORS = "\t;|,"
"""The comma is last, since it may be a decimal mark."""
JOINT = "\x01"
"""Stands between the cells of a row once its quotes are gone."""
SAMPLE = 100
ROW_NAMES = ("", "name", "hypothesis", "h", "id", "unnamed:0")


@dataclass(frozen=True, eq=False)
class TextTable(Table):
    """Rows stay text until asked for, so that clean numbers go to NumPy's reader whole."""

    rows: list[str]
    joint: str
    separator: str
    kept: list[int]
    """Each column's place in a row."""

    def cell(self, row: int, column: int) -> str:
        return self.rows[row].split(self.joint)[self.kept[column]]

    def symbols(self, columns: Sequence[int]) -> Symbols:
        cells = (cell for row in self._cells(columns) for cell in row)
        return Symbols.of(cells, partial(self.refusal, columns))

    def _floats(self, columns: Sequence[int]) -> Floats:
        if self.separator != ";":  # there, 1.234 may be a thousand
            with suppress(ValueError):
                used = [self.kept[column] for column in columns]
                return np.loadtxt(
                    self.rows, delimiter=self.joint, usecols=used, comments=None, ndmin=2
                )
        text = "\n".join("\n".join(map(str.strip, row)) for row in self._cells(columns))
        usual = "," if self.separator == ";" else "."
        return parse_cells(text, usual, partial(self.refusal, columns)).reshape(-1, len(columns))

    def _cells(self, columns: Sequence[int]) -> Iterator[list[str]]:
        used = [self.kept[column] for column in columns]
        if used == [self.rows[0].count(self.joint)]:  # the last alone, as labels mostly are
            return ([row.rpartition(self.joint)[2]] for row in self.rows)
        split = (row.split(self.joint) for row in self.rows)
        return ([cells[i] for i in used] for cells in split)


def find_separator(lines: Sequence[str]) -> str:
    """The separator that most rows near the top have, or that Excel's `sep=` line names."""
    sample = list(islice((line for line in lines if line.strip()), SAMPLE))
    if sample and (named := re.fullmatch(f"sep=([{SEPARATORS}])", sample[0])):
        return named[1]
    # Every other piece of a line lies outside quotes.
    bare = ["".join(line.split('"')[::2]).strip(" ") for line in _lower_half(sample)]
    common = (mark for mark in SEPARATORS if 2 * sum(mark in line for line in bare) > len(bare))
    return next(common, next((mark for mark in SEPARATORS if sample and mark in sample[0]), ","))


def read_table(path: Path, label: str | None = None) -> TextTable:
    """The table in a file. Its header is the row that names `label`, if one does."""
    name = path.name
    text = read_text(path)
    quoted = '"' in text
    rows = text.split("\n")
    del text
    joint = separator = find_separator(rows)
    numbers: Sequence[int] = range(1, len(rows) + 1)
    if quoted:
        joint = JOINT
        rows, numbers = _unquoted(name, rows, separator)
    blank = f"{joint} \t\xa0"
    lines = np.array([n for n, row in zip(numbers, rows, strict=True) if row.strip(blank)])
    rows = [row for row in rows if row.strip(blank)]
    if not rows:
        raise UsageError(f"{name}: the file is empty")
    check_size(name, len(rows) - 1, rows[-1].count(joint) + 1)
    check_size(name, 1, max(row.count(joint) for row in rows[:SAMPLE]) + 1)

    top, named = _find_top([_trimmed(row, joint) for row in rows[:SAMPLE]], label)
    first = _trimmed(rows[top], joint)
    places = Places(name, lines[top + named :])
    rows = rows[top + named :]
    if not rows:
        raise UsageError(f"{name}, line {lines[top]}: a header with no rows below it")
    check_size(name, len(rows), len(first))
    _even_out(rows, joint, len(first), places, f"line {lines[top]}")
    kept = _real_columns(first, rows, joint, named)
    if not kept:
        raise UsageError(f"{name}: nothing but row numbers; add the data")
    header = tuple(first[i] for i in kept) if named else None
    if header is not None and "" in header[1:]:
        column = kept[header.index("", 1)] + 1
        raise UsageError(f"{name}, line {lines[top]}: column {column} has no name; give it one")
    return TextTable(places, header, len(kept), None, rows, joint, separator, kept)


def _unquoted(name: str, lines: list[str], separator: str) -> tuple[list[str], list[int]]:
    """The rows with `JOINT` between their cells, and the line on which each starts."""
    ended = (line + "\n" for line in [*lines, ""])
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    rows, starts = [], [1]
    with suppress(csv.Error):  # a cell that grows past the reader's limit
        for cells in reader:
            if cells and reader.line_num > len(lines):  # it swallowed the line added above
                break
            rows.append(JOINT.join(cells).replace("\n", " "))
            starts.append(reader.line_num + 1)
    if starts[-1] <= len(lines):
        raise UsageError(f"{name}, line {starts[-1]}: a quotation mark is never closed; remove it")
    return rows, starts[:-1]


def _trimmed(row: str, joint: str) -> list[str]:
    return [cell.strip() for cell in row.rstrip(f"{joint} \t").split(joint)]


def _find_top(sample: list[list[str]], label: str | None) -> tuple[int, bool]:
    """The table's first row, below any titles, and whether that is a header."""
    width = Counter(map(len, _lower_half(sample))).most_common(1)[0][0]
    if label and (top := _row_naming(label, sample, width)) is not None:
        return top, True
    for top, cells in enumerate(sample):
        values = [value_of(cell) for cell in cells]
        numbers = [value for value in values if not isinstance(value, str)]
        if len(cells) < width and len(numbers) < len(cells):
            continue
        counting = len(numbers) > 2 and set(np.diff(np.array(numbers, dtype=float))) == {1.0}
        indexed = header_key(cells[0]) in ROW_NAMES and numbers == list(range(len(numbers)))
        if not numbers or (counting and numbers[0] in (0, 1)) or indexed:
            return top, True
        # Rows that are all longer than their header must not pass for a table without one.
        above = top > 0 and len(sample[top - 1]) > 1
        return top - above, above
    return 0, True


def _row_naming(label: str, sample: list[list[str]], width: int) -> int | None:
    """The first row with this name in it, unless that is a row of data, labelled y or n."""
    key = header_key(label)
    top = next((i for i, cells in enumerate(sample) if key in map(header_key, cells)), None)
    if top is None:
        return None
    column = list(map(header_key, sample[top])).index(key)
    below = {header_key(cells[column]) for cells in sample[top + 1 :] if len(cells) > column}
    above = (cells[column] for cells in sample[:top] if len(cells) == width > column)
    if not below.isdisjoint(map(header_key, above)):
        return None
    numeric = any(not isinstance(value_of(cell), str) for cell in sample[top])
    return None if numeric and key in below else top


def _lower_half(sample: list[T]) -> list[T]:
    """Titles come first, so these rows are the table's own."""
    return sample[len(sample) // 2 :][::-1]


def _even_out(rows: list[str], joint: str, width: int, places: Places, top: str) -> None:
    """Give every row `width` cells: pad the short, and drop only empty cells from the long."""
    for index, row in enumerate(rows):
        if row.count(joint) + 1 != width:
            row = row.rstrip(f"{joint} \t")
            count = row.count(joint) + 1
            if count > width:
                raise UsageError(
                    f"{places.of(index)}: {count} cells, where {top} has {width}; name every "
                    "column, and with decimal commas put semicolons between the cells"
                )
            rows[index] = row + joint * (width - count)


def _real_columns(first: list[str], rows: list[str], joint: str, named: bool) -> list[int]:
    """All but the empty margins, and the row numbers that pandas and R put first."""
    fillers = {i for i, cell in enumerate(first) if header_key(cell) in ("", "unnamed:0")}
    numbered = named and 0 in fillers
    if numbered:
        cells = [row.partition(joint)[0].strip() for row in rows]
        numbered = all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)
    for row in rows:
        if not fillers:
            break
        cells = row.split(joint)
        fillers = {i for i in fillers if not cells[i].strip()}
    return [i for i in range(numbered, len(first)) if i not in fillers]

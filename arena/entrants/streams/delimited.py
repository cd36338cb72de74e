"""CSV and TSV files as people save them: any usual separator, titles, blank rows."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from arena.entrants.streams.decimals import parse_cells
from arena.entrants.streams.limits import check_size, read_text
from arena.entrants.streams.symbols import Symbols, value_of
from arena.entrants.streams.table import Places, Table, header_key
from arena.rules.arrays import Floats
from arena.rules.errors import UsageError

SEPARATORS = "\t;|,"
"""The comma is last, since it may be a decimal mark."""
JOINT = "\x01"
"""Stands between the cells of a row once its quotes are gone."""
SAMPLE = 100
ROW_NAMES = ("", "name", "hypothesis", "unnamed:0")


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
    """The separator that half of the first rows have, or that Excel's `sep=` line names."""
    sample = list(islice((line for line in lines if line.strip()), SAMPLE))
    for separator in SEPARATORS:
        # Every other piece of a line lies outside quotes.
        having = sum(separator in "".join(line.split('"')[::2]) for line in sample)
        if sample[:1] == [f"sep={separator}"] or 2 * having > len(sample):
            return separator
    last = sample[-1] if sample else ""
    return next((separator for separator in SEPARATORS if separator in last), ",")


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
    kept = [i for i, cell in enumerate(first) if not _is_filler(cell, rows, joint, i, named)]
    header = tuple(first[i] for i in kept) if named else None
    if header is not None and "" in header[1:]:
        column = kept[header.index("", 1)] + 1
        raise UsageError(f"{name}, line {lines[top]}: column {column} has no name; give it one")
    return TextTable(places, header, len(kept), None, rows, joint, separator, kept)


def _unquoted(name: str, lines: list[str], separator: str) -> tuple[list[str], list[int]]:
    """The rows with `JOINT` between their cells, and the line on which each starts."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, starts = [], [1]
    try:
        for cells in reader:
            rows.append(JOINT.join(cells))
            starts.append(reader.line_num + 1)
            if starts[-1] - starts[-2] > 1 and reader.line_num == len(lines) and not lines[-1]:
                raise csv.Error
    except csv.Error:
        line = starts[-2] if reader.line_num + 1 == starts[-1] else starts[-1]
        raise UsageError(f"{name}, line {line}: a quotation mark is never closed") from None
    return rows, starts[:-1]


def _trimmed(row: str, joint: str) -> list[str]:
    return [cell.strip() for cell in row.rstrip(f"{joint} \t").split(joint)]


def _find_top(sample: list[list[str]], label: str | None) -> tuple[int, bool]:
    """The table's first row, below any titles, and whether that is a header."""
    width = Counter(len(cells) for cells in reversed(sample)).most_common(1)[0][0]
    for top, cells in enumerate(sample):
        if label and header_key(label) in map(header_key, cells):
            return top, True
        numeric = [not isinstance(value_of(cell), str) for cell in cells if cell]
        if all(numeric):
            break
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


def _is_filler(first: str, rows: list[str], joint: str, column: int, named: bool) -> bool:
    """Whether a column is an empty margin, or the row numbers that pandas and R put first."""
    if header_key(first) not in ("", "unnamed:0"):
        return False
    cells = [row.split(joint, column + 1)[column].strip() for row in rows]
    if named and column == 0 and all(cell.isdecimal() for cell in cells):
        return len(set(cells)) == len(cells)
    return not any(cells)

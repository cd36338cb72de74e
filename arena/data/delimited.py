"""CSV and TSV files as people save them: any usual separator, titles, blank rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile

import numpy as np
from msgspec import DecodeError, json

from arena.data.decimals import parse_cells
from arena.data.headers import find_top, lower_half, skipped_lines
from arena.data.limits import check_size
from arena.data.options import ReadOptions
from arena.data.symbols import NUMBER, Symbols
from arena.data.table import RowLocations, Table
from arena.rules.arrays import Floats
from arena.rules.errors import UsageError

SEPARATORS = "\t;|,"
NO_DECIMAL_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9]+(?![0-9.,]))")
JOINT = "\x01"
"""Stands between the cells of a row once its quotes are gone."""
SAMPLE = 100
NUMBERS = json.Decoder(list[float])


@dataclass(frozen=True, eq=False, kw_only=True)
class TextTable(Table):
    """Rows stay text until asked for, so that clean numbers go to NumPy's reader whole."""

    rows: list[str]
    joint: str
    separator: str

    def cell(self, row: int, column: int) -> str:
        return self.rows[row].split(self.joint)[self.kept[column]]

    def symbols(self, columns: Sequence[int]) -> Symbols:
        cells = (cell for row in self._cells(columns) for cell in row)
        return Symbols.of(cells, partial(self.refusal, columns))

    def _floats(self, columns: Sequence[int]) -> Floats:
        if self.separator != ";":  # there, 1.234 may be a thousand
            used = [self.kept[column] for column in columns]
            with suppress(ValueError, DecodeError):
                return self._plain_floats(used)
            with suppress(ValueError):
                return np.loadtxt(
                    self.rows, delimiter=self.joint, usecols=used, comments=None, ndmin=2
                )
        text = "\n".join("\n".join(map(str.strip, row)) for row in self._cells(columns))
        usual = "," if self.separator == ";" else "."
        return parse_cells(text, usual, partial(self.refusal, columns)).reshape(-1, len(columns))

    def _plain_floats(self, used: list[int]) -> Floats:
        """Rows of nothing but plain numbers are JSON, which is read three times as fast."""
        width = self.rows[0].count(self.joint) + 1
        values, step = np.empty((len(self.rows), len(used))), 1 + (1 << 15) // width
        for first in range(0, len(self.rows), step):
            rows = self.rows[first : first + step]
            numbers = NUMBERS.decode(f"[{','.join(rows).replace(self.joint, ',')}]")
            cells = np.fromiter(numbers, float, len(numbers)).reshape(len(rows), width)
            values[first : first + step] = cells[:, used]
        return values

    def _cells(self, columns: Sequence[int]) -> Iterator[list[str]]:
        used = [self.kept[column] for column in columns]
        if used == [self.rows[0].count(self.joint)]:  # the last alone, as labels mostly are
            return ([row.rpartition(self.joint)[2]] for row in self.rows)
        split = (row.split(self.joint) for row in self.rows)
        return ([cells[i] for i in used] for cells in split)


def find_separator(lines: Sequence[str]) -> str:
    """The separator that Excel's `sep=` line names, or that cuts the most rows into equal parts.

    A mark that is only part of some column's text is missing from the header, and so loses.
    """
    sample = list(islice((line for line in lines if line.strip()), SAMPLE))
    if sample and (named := re.fullmatch(f"sep=([{SEPARATORS}])", sample[0].strip())):
        return named[1]
    # Every other piece of a line lies outside quotes.
    bare = ["".join(line.split('"')[::2]).strip(" ") for line in sample]
    lower = lower_half(bare)

    def merit(mark: str) -> tuple[int, bool, int]:
        usual = Counter(line.count(mark) for line in lower).most_common(1)[0][0]
        run = takewhile(lambda line: mark in line, reversed(bare))
        decimal = mark == "," and not any(map(NO_DECIMAL_COMMA.search, lower))
        return sum(line.count(mark) == usual for line in run), not decimal, usual

    common = [mark for mark in SEPARATORS if 2 * sum(mark in line for line in lower) > len(lower)]
    if common:
        return max(common, key=merit)
    return next((mark for mark in SEPARATORS if sample and mark in sample[0]), ",")


def read_table(name: str, text: str, reading: ReadOptions, label: str | None = None) -> TextTable:
    """The table in a file's text. Its header is the row that names `label`, if one does."""
    rows = text.split("\n")
    joint = separator = find_separator(rows)
    numbers: Sequence[int] = range(1, len(rows) + 1)
    if _lined_up(rows, separator):
        rows = [" ".join(row.split()) for row in rows]
        joint = separator = " "
    if '"' in text:
        joint = JOINT
        rows, numbers = _unquoted(name, rows, separator)
    blank = f"{joint} \t\xa0"
    lines = np.array([n for n, row in zip(numbers, rows, strict=True) if row.strip(blank)])
    rows = [row for row in rows if row.strip(blank)]
    if not rows:
        raise UsageError(f"{name}: the file is empty")
    check_size(name, len(rows) - 1, rows[-1].count(joint) + 1)
    check_size(name, 1, max(row.count(joint) for row in rows[:SAMPLE]) + 1)

    top, named = find_top([_trimmed(row, joint) for row in rows[:SAMPLE]], reading, label)
    first = _trimmed(rows[top], joint)
    notes = (skipped_lines(lines[:top], rows[0].replace(joint, separator)),) if top else ()
    places = RowLocations(name, lines[top + named :])
    rows = rows[top + named :]
    if not rows:
        raise UsageError(f"{name}, line {lines[top]}: a header with no rows below it")
    check_size(name, len(rows), len(first))
    even_out(rows, joint, len(first), places, f"line {lines[top]}")
    kept = _filled_columns(first, rows, joint)
    header = tuple(first[i] for i in kept) if named else None
    if header is not None and "" in header[1:]:
        column = kept[header.index("", 1)] + 1
        raise UsageError(f"{name}, line {lines[top]}: column {column} has no name; give it one")
    return TextTable(
        places=places,
        header=header,
        kept=kept,
        numbered=reading.no_header,
        notes=notes,
        rows=rows,
        joint=joint,
        separator=separator,
    )


def _lined_up(lines: list[str], separator: str) -> bool:
    """Whether spaces alone set the columns apart, as `numpy.savetxt` and many archives write."""
    lower = lower_half(list(islice((line for line in lines if line.strip()), SAMPLE)))
    if not lower or any(separator in line for line in lower):
        return False
    rows = [line.split() for line in lower]
    return all(2 * sum(map(bool, map(NUMBER.fullmatch, row))) > len(row) > 1 for row in rows)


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


def even_out(rows: list[str], joint: str, width: int, places: RowLocations, top: str) -> None:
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


def _filled_columns(first: list[str], rows: list[str], joint: str) -> list[int]:
    """All but the empty margins."""
    empty = {i for i, cell in enumerate(first) if not cell}
    for row in rows:
        if not empty:
            break
        cells = row.split(joint)
        empty = {i for i in empty if not cells[i].strip()}
    return [i for i in range(len(first)) if i not in empty]

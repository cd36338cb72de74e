"""Reads CSV and TSV files as people save them, with any usual separator, titles and blank rows."""

import csv
import re
import reprlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, takewhile
from typing import Self

import numpy as np

from arena.data.formats.printed import printed_lines
from arena.data.limits import check_size
from arena.data.numerals import NUMERAL, parse_cells, plain_numbers, without_fractions
from arena.data.options import ReadOptions
from arena.data.structure import SAMPLE, Structure, find_structure, header_key, lower_half
from arena.data.symbols import Symbols
from arena.data.table import RowLocations, Table
from arena.rules.arrays import Floats, Ints
from arena.rules.errors import UsageError

SEPARATORS = "\t;|,"
NO_DECIMAL_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9]+(?![0-9.,]))")
CELL_BREAK = "\x01"
"""The character that stands between the cells of a row once its quotes are gone."""
PRINTED = re.compile(r"\s*(?:array\()?\[\s*\[")


@dataclass(frozen=True, eq=False, kw_only=True)
class TextTable(Table):
    """The rows of a file, which stay text until they are asked for."""

    rows: list[str]
    cell_break: str
    """The character between the cells in `rows`."""
    separator: str
    """The character that was between the cells in the file."""
    fractions: bool = False
    """True if a cell such as 1/4 is a number. In a table of rounds it could be a date."""

    @property
    def height(self) -> int:
        return len(self.rows)

    def row(self, row: int) -> list[str]:
        cells = self.rows[row].split(self.cell_break)
        return [cells[column] for column in self.kept]

    def only(self, rows: Ints) -> Self:
        return replace(self, rows=[self.rows[row] for row in rows], places=self.places.only(rows))

    def symbols(self, columns: Sequence[int]) -> Symbols:
        cells = (cell for row in self._cells(columns) for cell in row)
        return Symbols.of(cells, partial(self.refusal, columns))

    def _floats(self, columns: Sequence[int]) -> Floats:
        if self.separator != ";":  # Between semicolons, 1.234 may be a thousand.
            with suppress(ValueError):
                return self._plain_floats([self.kept[column] for column in columns])
        text = "\n".join("\n".join(map(str.strip, row)) for row in self._cells(columns))
        usual = "," if self.separator == ";" else "."
        if self.fractions:
            text = without_fractions(text, "," if "," in text else ".")
        return parse_cells(text, len(columns), usual, partial(self.refusal, columns))

    def _plain_floats(self, used: list[int]) -> Floats:
        """Parse numbers that need no rewriting, a block of rows at a time to spare memory."""
        width = self.rows[0].count(self.cell_break) + 1
        values, step = np.empty((self.height, len(used))), 1 + (1 << 15) // width
        for first in range(0, self.height, step):
            rows = self.rows[first : first + step]
            try:
                numbers = plain_numbers(",".join(rows).replace(self.cell_break, ","))
                block = numbers.reshape(len(rows), width)[:, used]
            except ValueError:  # Other columns may hold words.
                split = (row.split(self.cell_break) for row in rows)
                block = plain_numbers(",".join([cells[i] for cells in split for i in used]))
            values[first : first + step] = block.reshape(len(rows), len(used))
        return values

    def _cells(self, columns: Sequence[int]) -> Iterator[list[str]]:
        used = [self.kept[column] for column in columns]
        # This is a shortcut for the last column alone, where labels mostly are.
        if used == [self.rows[0].count(self.cell_break)]:
            return ([row.rpartition(self.cell_break)[2]] for row in self.rows)
        split = (row.split(self.cell_break) for row in self.rows)
        return ([cells[i] for i in used] for cells in split)


def find_separator(lines: Sequence[str]) -> str:
    """Return the separator that Excel's `sep=` line names, or that cuts most rows equally.

    A mark that is only part of some column's text is missing from the header, and so is not chosen.

    >>> find_separator(["Weight, kg;Height, m", "61,5;1,7", "70,2;1,8"])
    ';'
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
    """Read the table in a file's text. Its header is the row that names `label`, if one does."""
    rows = text.split("\n")
    numbers: Sequence[int] = range(1, len(rows) + 1)
    if PRINTED.match(text):
        printed = printed_lines(name, rows)
        numbers, rows = [n for n, _ in printed], [row.replace(",", " ") for _, row in printed]
    cell_break = separator = find_separator(rows)
    if _is_space_separated(rows, separator):
        rows = [" ".join(row.split()) for row in rows]
        cell_break = separator = " "
    if '"' in text:
        cell_break = CELL_BREAK
        rows, numbers = _unquoted(name, rows, separator)
    blank = f"{cell_break} \t\xa0"
    lines = np.array([n for n, row in zip(numbers, rows, strict=True) if row.strip(blank)])
    rows = [row for row in rows if row.strip(blank)]
    if not rows:
        raise UsageError(f"{name}: the file is empty")
    check_size(name, len(rows) - 1, rows[-1].count(cell_break) + 1)
    check_size(name, 1, max(row.count(cell_break) for row in rows[:SAMPLE]) + 1)

    # numpy.savetxt puts "# " before a header.
    top = [row.removeprefix("# ").split(cell_break) for row in rows[:SAMPLE]]
    numbered = label and label.isdecimal() and len(label) < 10 and int(label) <= len(top[-1])
    key = header_key(label) if label and not numbered else None
    found = find_structure(top, lambda cell: header_key(cell) == key, reading.no_header)
    start = found.body if found.header is None else found.header
    if found.header is not None and found.rival is not None:
        raise UsageError(
            f"{name}: line {lines[start]} and line {lines[found.rival]} may each be the header; "
            "delete the one that is not, or write its cells as numbers if it is data"
        )
    first = _column_names(top, found) if found.header is not None else _trimmed(top[start])
    title = rows[0].replace(cell_break, separator)
    notes = (skipped_lines(lines[: len(found.titles)], title),) if found.titles else ()
    places, rows = RowLocations(name, lines[found.body :]), rows[found.body :]
    if not rows:
        raise UsageError(f"{name}, line {lines[start]}: a header with no rows below it")
    if found.header is not None and all(
        row.count(cell_break) + 1 == len(top[start]) for row in rows
    ):
        first += [""] * (len(top[start]) - len(first))  # The last column may have no name.
    check_size(name, len(rows), len(first))
    _even_out(rows, cell_break, len(first), places, lines[start])
    kept = _filled_columns(first, rows, cell_break)
    return TextTable(
        places=places,
        header=None if found.header is None else tuple(first[i] for i in kept),
        kept=kept,
        numbered=reading.no_header,
        may_start_with_header=found.rival is not None and len(rows) > 1,
        options_used=frozenset({"no_header"}),
        notes=notes,
        rows=rows,
        cell_break=cell_break,
        separator=separator,
    )


def _column_names(top: list[list[str]], found: Structure) -> list[str]:
    """Return the header's cells. Two levels are joined, below which pandas names its index."""
    assert found.header is not None
    names = _trimmed(top[found.header])
    if found.upper_header is None:
        return names
    index = top[found.header + 1][0].strip() if found.body > found.header + 1 else ""
    pairs = zip(_trimmed(top[found.upper_header]), names, strict=True)
    joined = [f"{upper} {lower}".strip() for upper, lower in pairs]
    return [index or ("" if names[0] in ("Ticker", "Price") else joined[0]), *joined[1:]]


def skipped_lines(lines: Sequence[int] | Ints, first: str) -> str:
    """Return the note on the titles above some data."""
    which = f"lines {lines[0]} to {lines[-1]}" if len(lines) > 1 else f"line {lines[0]}"
    return f"skipped {which} ({reprlib.repr(first.strip())})"


def _is_space_separated(lines: list[str], separator: str) -> bool:
    """Return whether spaces alone set the columns apart, as `numpy.savetxt` writes them."""
    lower = lower_half(list(islice((line for line in lines if line.strip()), SAMPLE)))
    if not lower or any(separator in line for line in lower):
        return False
    rows = [line.split() for line in lower]
    return all(2 * sum(map(bool, map(NUMERAL.fullmatch, row))) > len(row) > 1 for row in rows)


def _unquoted(name: str, lines: list[str], separator: str) -> tuple[list[str], list[int]]:
    """Return the rows with `CELL_BREAK` between their cells, and the line on which each starts."""
    ended = (line + "\n" for line in [*lines, ""])
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    rows, starts = [], [1]
    with suppress(csv.Error):  # a cell that grows past the reader's limit
        for cells in reader:
            if cells and reader.line_num > len(lines):  # it swallowed the line added above
                break
            rows.append(CELL_BREAK.join(cells).replace("\n", " "))
            starts.append(reader.line_num + 1)
    if starts[-1] <= len(lines):
        raise UsageError(f"{name}, line {starts[-1]}: a quotation mark is never closed; remove it")
    return rows, starts[:-1]


def _trimmed(row: list[str]) -> list[str]:
    """Strip each cell, and drop the empty cells at the row's end."""
    cells = [cell.strip() for cell in row]
    return cells[: max((i for i, cell in enumerate(cells) if cell), default=0) + 1]


def _even_out(rows: list[str], cell_break: str, width: int, places: RowLocations, top: int) -> None:
    """Give every row `width` cells: pad the short, and drop only empty cells from the long."""
    for index, row in enumerate(rows):
        if row.count(cell_break) + 1 != width:
            row = row.rstrip(f"{cell_break} \t")
            count = row.count(cell_break) + 1
            if count > width:
                raise UsageError(
                    f"{places.of(index)}: {count} cells, where line {top} has {width}; name "
                    "every column, and with decimal commas put semicolons between the cells"
                )
            rows[index] = row + cell_break * (width - count)


def _filled_columns(first: list[str], rows: list[str], cell_break: str) -> list[int]:
    """Return the columns that have a name or a value in some row."""
    empty = {i for i, cell in enumerate(first) if not cell}
    for row in rows:
        if not empty:
            break
        cells = row.split(cell_break)
        empty = {i for i in empty if not cells[i].strip()}
    return [i for i in range(len(first)) if i not in empty]

"""Telling a table's titles, header and row names from its data."""

import re
import reprlib
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from arena.data.options import ReadOptions
from arena.data.symbols import value_of
from arena.data.table import Table, header_key
from arena.rules.arrays import Ints

T = TypeVar("T")

INDEX = re.compile(r"|unnamed:0(\.[0-9]+)*|row\.?names")
"""What pandas and R call the column in which they number or name the rows."""
ROW_NAMES = ("", "name", "hypothesis", "h", "id", "unnamed:0", "rownames")
TRUTHS = {"true", "false", "yes", "no"}


def lower_half(sample: list[T]) -> list[T]:
    """Titles come first, so these rows are the table's own."""
    return sample[len(sample) // 2 :][::-1]


def skipped_lines(lines: Sequence[int] | Ints, first: str) -> str:
    """The note on the titles above some data."""
    which = f"line {lines[0]}" if len(lines) == 1 else f"lines {lines[0]} to {lines[-1]}"
    return f"skipped {which} ({reprlib.repr(first.strip())})"


def find_top(sample: list[list[str]], reading: ReadOptions, label: str | None) -> tuple[int, bool]:
    """The table's first row, below any titles, and whether that is a header."""
    width = Counter(map(len, lower_half(sample))).most_common(1)[0][0]
    if label and not reading.no_header and (top := _row_naming(label, sample, width)) is not None:
        return top, True
    for top, cells in enumerate(sample):
        numbers = _numbers(cells)
        words = {header_key(cell) for cell in cells}
        below = {header_key(cell) for row in sample[top + 1 : top + 20] for cell in row[:50]}
        values = bool(numbers) or words <= below or bool(words & TRUTHS and below & TRUTHS)
        # A short row is a title if it has text, unless it may be data whose last cells are empty.
        text = len(numbers) + sum(header_key(cell) in TRUTHS for cell in cells) < len(cells)
        if len(cells) < width and text and not (reading.no_header and values and len(cells) > 1):
            continue
        if reading.no_header:
            return top, False
        indexed = header_key(cells[0]) in ROW_NAMES and numbers == list(range(len(numbers)))
        if not values or (len(numbers) > 2 and _counts(numbers)) or (indexed and numbers):
            return top, True
        # Rows that are all longer than their header must not pass for a table without one.
        above = top > 0 and len(sample[top - 1]) > 1
        return top - above, above
    return 0, not reading.no_header


def _numbers(cells: list[str]) -> list[float]:
    return [value for value in map(value_of, cells) if not isinstance(value, str)]


def _counts(numbers: list[float]) -> bool:
    """Whether these are 0, 1, 2, … or 1, 2, 3, …, as a program names columns."""
    return numbers[0] in (0, 1) and set(np.diff(np.array(numbers, dtype=float))) == {1.0}


def _row_naming(label: str, sample: list[list[str]], width: int) -> int | None:
    """The first row with this name in it, unless that is a row of data, labelled y or n."""
    key = header_key(label)
    top = next((i for i, cells in enumerate(sample) if key in map(header_key, cells)), None)
    if top is None:
        return None
    numbers = _numbers(sample[top])
    if label.isdecimal() and len(label) < 10 and int(label) <= width and not _counts(numbers):
        return None  # it is a column's number, which some row of data happens to hold
    column = list(map(header_key, sample[top])).index(key)
    below = {header_key(cells[column]) for cells in sample[top + 1 :] if len(cells) > column}
    above = (cells[column] for cells in sample[:top] if len(cells) == width > column)
    if not below.isdisjoint(map(header_key, above)):
        return None
    return None if numbers and key in below else top


def without_row_names(table: Table) -> Table:
    """Leave out the row numbers or names that pandas and R put first, once for each saving."""
    while table.header and table.width > 1 and INDEX.fullmatch(header_key(table.header[0])):
        if not table.header[0] and not _names_rows(table):
            break
        called = repr(table.header[0]) if table.header[0] else "the first column"
        table = table.without([0], f"skipped {called}, which numbers or names the rows")
    return table


def _names_rows(table: Table) -> bool:
    """Whether the first column holds whole numbers or text, and none of them twice."""
    cells = table.symbols([0])
    named = all(text.isdecimal() or isinstance(value_of(text), str) for text in cells.texts)
    return named and len(cells.texts) == len(cells.codes)

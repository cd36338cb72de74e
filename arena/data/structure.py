"""Finds the titles, the header and the data of a table, for data files, gradebooks and rosters.

The lower rows show which columns hold values: numbers, dates, or true and false. The header is
the row above them that has words in those columns.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar
from unicodedata import normalize

from arena.data.dates import is_date
from arena.data.numerals import NUMERAL, TRUTHS
from arena.data.symbols import MISSING

T = TypeVar("T")

SAMPLE = 100
"""The number of filled rows at the top of a table that are looked at."""
MOST_COLUMNS = 60
"""The number of columns that show whether a row holds values. The last always counts too."""
INDEX = re.compile(r"|unnamed:0(\.[0-9]+)*|row\.?names")
"""Matches the names that pandas and R give to the column that numbers or names the rows."""
ROW_NAMES = ("name", "hypothesis", "id", "date", "time", "index", "unnamed:0", "rownames")


@dataclass(frozen=True)
class Structure:
    """Says where a table's parts are. Rows count from 0 among those given, blank ones included."""

    header: int | None
    """The row that names the columns, if there is one."""
    body: int
    """The row at which the data starts."""
    titles: tuple[int, ...] = ()
    """The filled rows above the table."""
    upper_header: int | None = None
    """The row above `header`, where two rows together name the columns, as pandas writes them."""
    recognized: bool = False
    """True if the header holds a heading that the caller knows."""
    rival: int | None = None
    """A row that is counted as data, but could as well be the header."""


def header_key(name: str) -> str:
    """Return a column's name without regard to letter case, spaces and underscores."""
    return "".join(normalize("NFKC", name).casefold().replace("_", " ").split())


def lower_half(sample: list[T]) -> list[T]:
    """Return the later rows, last first. Titles come first, so these are the table's own."""
    return sample[len(sample) // 2 :][::-1]


def is_value(cell: str) -> bool:
    """Return whether a cell is a number, a date, or true or false."""
    return bool(NUMERAL.fullmatch(cell)) or cell.casefold() in TRUTHS or is_date(cell)


def find_structure(
    rows: Sequence[Sequence[str]],
    is_heading: Callable[[str], bool] = lambda cell: False,
    no_header: bool = False,
) -> Structure:
    """Find the header and the data among a table's rows, which are left as they are.

    Args:
        rows: The cells as they were written. Rows may be blank, and may differ in length.
        is_heading: Whether a cell is a heading that the caller expects, such as `name`.
        no_header: Whether the user said that there is no header.

    >>> find_structure([["Course", "CS101"], [], ["name", "id", "score"], ["Ida", "7", ""]]).header
    2
    """
    numbers: list[int] = []
    for number, row in enumerate(rows):
        if len(numbers) < SAMPLE and any(cell.strip() for cell in row):
            numbers.append(number)
    if not numbers:
        return Structure(None, len(rows))
    top = _TopRows([rows[number] for number in numbers])
    known = None if no_header else top.known_header(is_heading)
    header = known if no_header or known is not None else top.shaped_header()
    if header is None:
        first = top.first_data_row()
        rival = numbers[first] if not no_header and top.counting_length(first) else None
        return Structure(None, numbers[first], tuple(numbers[:first]), rival=rival)

    upper, last = None, header
    if known and top.stacked(known - 1):
        header -= 1
    # Below a known header whose names all differ, a second row gives units and no names.
    units = header == known and len(set(top.rows[header])) == len(top.rows[header])
    if top.stacked(header) and not units:
        upper = numbers[header]
        last = header + 1
        if last + 1 < len(numbers) and top.names_the_index(last + 1):
            last += 1
    unsure = known is None and upper is None and top.has_rival(header)
    return Structure(
        header=numbers[header if upper is None else header + 1],
        body=numbers[last] + 1,
        titles=tuple(numbers[:header]),
        upper_header=upper,
        recognized=known is not None,
        rival=numbers[header + 1] if unsure else None,
    )


class _TopRows:
    """The first filled rows of a table, without the empty cells at their ends.

    Among the lower of these rows, `width` is the usual number of cells, `longest` is the most
    cells with empty ones counted, and `margin` is the number of empty columns at the left.
    """

    def __init__(self, rows: list[Sequence[str]]) -> None:
        self.rows = [[cell.strip() for cell in row] for row in rows]
        self.longest = max(map(len, lower_half(self.rows)))
        for row in self.rows:
            while not row[-1]:
                row.pop()
        lower = lower_half(self.rows)
        self.width = Counter(map(len, lower)).most_common(1)[0][0]
        self.margin = min(next(i for i, cell in enumerate(row) if cell) for row in lower)
        columns = sorted({*range(min(self.longest, MOST_COLUMNS)), self.width - 1})
        self.value_columns = [
            column for column in columns if self._holds_values(lower[:15], column)
        ]
        """The columns that hold values."""

    def cell(self, row: int, column: int) -> str:
        """Return a cell, which is empty if the row does not reach that far."""
        return self.rows[row][column] if column < len(self.rows[row]) else ""

    @staticmethod
    def _holds_values(rows: list[list[str]], column: int) -> bool:
        cells = [row[column] for row in rows if column < len(row)]
        filled = [cell for cell in cells if cell.casefold() not in MISSING]
        return bool(filled) and 2 * sum(map(is_value, filled)) >= len(filled)

    def _value_at(self, row: int, column: int) -> bool:
        cell = self.cell(row, column)
        # In the first column, "No" may be short for "number".
        if cell.casefold() == "no" and column == self.margin:
            return not self.below(row, column).isdisjoint(TRUTHS)
        return is_value(cell)

    def has_values(self, row: int) -> bool:
        """Return whether a row has a value, or only marks of missing ones, where the data has."""
        gaps = all(self.cell(row, column).casefold() in MISSING for column in self.value_columns)
        if self.value_columns and gaps and len(self.rows[row]) == self.width:
            return row > 0
        return any(self._value_at(row, column) for column in self.value_columns)

    def is_data(self, row: int) -> bool:
        """Return whether a row is as wide as the data, and mostly has values where the data has."""
        values = sum(self._value_at(row, column) for column in self.value_columns)
        return len(self.rows[row]) >= self.width and 2 * values > len(self.value_columns)

    def below(self, row: int, column: int) -> set[str]:
        """Return a column's cells below a row, leaving out repetitions of a wider row."""
        own = self.rows[row]
        later = [cells for cells in self.rows[row + 1 :] if cells != own or len(own) == 1]
        return {cells[column].casefold() for cells in later if column < len(cells)}

    def known_header(self, is_heading: Callable[[str], bool]) -> int | None:
        """Return the widest row above the data that has an expected heading."""
        scores: dict[int, tuple[int, int]] = {}
        above = 0
        for row, cells in enumerate(self.rows[: SAMPLE // 4]):
            known = [i for i, cell in enumerate(cells) if cell and is_heading(cell)]
            if self.has_values(row):  # as in the header 0,1,y, but not in the data 1.5,2,y
                whole = all(cell.isdecimal() or not is_value(cell) for cell in cells)
                known = [i for i in known if whole and not scores and not self._recurs(row, i)]
            elif row and not self.value_columns and not scores:
                known = [i for i in known if not self._recurs(row, i) or len(cells) == 1]
            if known:
                scores[row] = min(len(cells), self.longest), len(known)
            # One row such as Term,2024 may be a title, but a row that starts with a value is data.
            if self.is_data(row):
                above += 2 if is_value(self.cell(row, self.margin)) else 1
            if above > 1 or (above and scores and row > min(scores)):
                break
        if not scores:
            return None
        best = max(scores, key=scores.__getitem__)
        lone = len(self.rows[best]) == self.margin + 1  # such as the title Students above name
        while lone and scores.get(best + 1) == scores[best] and not self._recurs(best, self.margin):
            best += 1
        shaped = self.shaped_header()
        if self.value_columns and shaped is not None and shaped > best:
            short = len(self.rows[best]) < min(self.width, len(self.rows[shaped]))
            return None if short else best
        return best

    def _recurs(self, row: int, column: int) -> bool:
        return self.cell(row, column).casefold() in self.below(row, column)

    def shaped_header(self) -> int | None:
        """Return the row that is shaped most like a header, without knowing any heading."""
        if not self.value_columns:
            widths = [min(len(cells), self.longest) for cells in self.rows]
            row = widths.index(max(widths))
            cells = self.rows[row][:MOST_COLUMNS]
            later = {cell.casefold() for cells in self.rows[row + 1 : row + 20] for cell in cells}
            return None if {cell.casefold() for cell in cells} <= later else row
        end = next((row for row in range(len(self.rows)) if self.is_data(row)), len(self.rows))
        for row in range(min(end + 1, len(self.rows) - 1)):
            if len(self.rows[row]) >= self.width and self._numbers_the_columns(row):
                return row
        headings = [row for row in range(end) if not self.has_values(row)]
        if self.width > self.margin + 1:
            headings = [row for row in headings if len(self.rows[row]) > self.margin + 1]

        def likeness(row: int) -> tuple[int, bool, int]:
            cells = self.rows[row]
            return (
                min(len(cells), self.longest),
                len(cells) <= self.longest,
                sum(map(bool, cells[1:])),
            )

        best = max(reversed(headings), key=likeness, default=None)
        if best is not None and best - 1 in headings and likeness(best - 1) == likeness(best):
            upper, lower = self.rows[best - 1 : best + 1]
            indexed = upper[self.margin] and not lower[self.margin]  # as pandas's header is
            if self.width > 1 and len(upper) == len(lower) and not indexed:
                return best - 1
        return best

    def counting_length(self, row: int) -> int:
        """Return how many numbers a row has if they are 0, 1, 2, … or 1, 2, 3, …, and else 0."""
        cells = self.rows[row][self.margin :]
        cells = cells if cells and cells[0].isdecimal() else cells[1:]
        counting = ([str(n + first) for n in range(len(cells))] for first in (0, 1))
        return len(cells) if len(cells) > 1 and cells in counting else 0

    def _numbers_the_columns(self, row: int) -> bool:
        """Return whether a row of numbers is surely a header, such as 0,1,2 or date,7203,6758."""
        corner, *cells = self.rows[row][self.margin :]
        if cells and all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells):
            under = self.cell(row + 1, self.margin)
            named = is_date(under) or not is_value(under) or under in ("0", "1")
            if header_key(corner) in ROW_NAMES or (not corner and named):
                return True
        # Prices may start 1,2,3 too, but then the next row is much the same.
        count, under = self.counting_length(row), self.rows[row + 1][-1]
        alike = re.fullmatch(rf"({count - 1}|{count})([.,][0-9]*)?", under)
        return count > 2 and (self.rows[row][-1] != str(count) or not alike)

    def first_data_row(self) -> int:
        """Return the first row that is no title: a title has words, and is narrower than data."""
        for row, cells in enumerate(self.rows):
            words = any(cell and not is_value(cell) for cell in cells[:MOST_COLUMNS])
            lone = len(cells) <= self.margin + 1
            if len(cells) >= self.width or not words or (not lone and self.has_values(row)):
                return row
        return 0

    def _two_headings(self, row: int) -> bool:
        """Return whether the next row is as wide as this one, and has words above the values."""
        if not self.value_columns or row + 2 >= len(self.rows) or self.has_values(row + 1):
            return False
        return len(self.rows[row]) == len(self.rows[row + 1]) > self.margin + 1

    def stacked(self, row: int) -> bool:
        """Return whether this row and the next name the columns together, as two levels do."""
        if not self._two_headings(row):
            return False
        levels = [cells[1:] for cells in self.rows[row : row + 2]]
        repeats = any(len(set(cells)) < len(cells) for cells in levels)
        distinct = len(set(zip(*levels, strict=True))) == len(levels[0])
        return repeats and distinct and all(levels[0]) and self.has_rival(row)

    def has_rival(self, row: int) -> bool:
        """Return whether the next row has only words, in a table of almost only values."""
        values = len(self.value_columns) + 1 >= min(self.width - self.margin, MOST_COLUMNS)
        return values and self._two_headings(row) and len(self.value_columns) > 1

    def names_the_index(self, row: int) -> bool:
        """Return whether a row is like the `Date,,` that pandas puts under two levels of names."""
        return len(self.rows[row]) == 1 and not is_value(self.rows[row][0])

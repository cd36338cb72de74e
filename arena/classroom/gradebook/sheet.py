"""Read a gradebook's cells in such a way that they can be written back as they were."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from arena.data.formats.delimited import find_separator
from arena.data.structure import Structure, find_structure
from arena.rules.errors import UsageError, unknown

MOST_BYTES = 50_000_000
NOT_UTF8 = "this is not UTF-8 text; download or save the sheet as CSV UTF-8"
MARK = "\ufeff"


@dataclass(frozen=True)
class Sheet:
    """A CSV file's cells, with the separator and line ending that it uses."""

    path: Path
    rows: list[list[str]]
    header: int
    """The row that names the columns, or -1 if there is none."""
    separator: str
    newline: str
    mark: str
    """The byte-order mark that the file starts with, or ""."""
    structure: Structure
    content: bytes

    @cached_property
    def titles(self) -> list[str]:
        """The columns' titles, each spelled as `key_of` does."""
        return [key_of(title) for title in self.rows[self.header]]

    @property
    def body(self) -> range:
        """The numbers of the rows below the header."""
        return range(self.header + 1, len(self.rows))

    def cell(self, row: int, column: int) -> str:
        """Return a cell without the spaces around it, or "" if the row is too short."""
        cells = self.rows[row]
        return cells[column].strip() if column < len(cells) else ""

    def title(self, column: int) -> str:
        """Return a column's title as the file spells it."""
        return self.cell(self.header, column)

    def column(self, title: str, option: str) -> int:
        """Return the number of the column that the user named with this option."""
        wanted = key_of(title)
        short = [short_title(each) for each in self.titles]
        titles = self.titles if wanted in self.titles else short
        if titles.count(wanted) > 1:
            raise self.refusal(f"several columns are called {wanted!r}; give {option} in full")
        if wanted not in titles:
            raise self.refusal(f"{option}: {unknown('column', title, filter(None, short))}")
        return titles.index(wanted)

    def refusal(self, cause: str) -> UsageError:
        """Return an error that names this file."""
        return UsageError(f"{self.path}: {cause}")

    def with_column(self, column: int, texts: Mapping[int, str]) -> bytes:
        """Return the file with one column's cells changed, by row. A column past the
        last is added.
        """
        is_new = column == len(self.titles)
        rows = [list(row) for row in self.rows]
        for number, row in enumerate(rows):
            if is_new and row and number >= self.header:
                row += [""] * (column - len(row))
                row.insert(column, texts.get(number, ""))
            elif number in texts:
                row += [""] * (column + 1 - len(row))
                row[column] = texts[number]
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, lineterminator=self.newline).writerows(rows)
        return (self.mark + text.getvalue()).encode()


def read_sheet(
    path: Path, is_heading: Callable[[str], bool] = lambda cell: False, content: bytes | None = None
) -> Sheet:
    """Read a CSV file, or `content` in its place. `is_heading` says which cells are expected in its
    header.
    """
    try:
        with path.open("rb") if content is None else io.BytesIO(content) as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise UsageError(f"{path}: a gradebook may hold {MOST_BYTES // 10**6} MB at most")
    try:
        text = data.decode()
    except UnicodeDecodeError:
        raise UsageError(f"{path}: {NOT_UTF8}") from None
    if "\0" in text:
        raise UsageError(f"{path}: {NOT_UTF8}")
    mark = MARK if text.startswith(MARK) else ""
    newline = ending[0] if (ending := re.search(r"\r\n|\r|\n", text)) else "\n"
    lines = io.StringIO(text.removeprefix(mark), newline="").readlines()
    separator = find_separator([line.rstrip("\r\n") for line in lines])
    reader = csv.reader(lines, delimiter=separator, strict=True)
    try:
        rows = list(reader)
    except csv.Error as error:
        raise UsageError(f"{path}, line {reader.line_num}: {error}; download it again") from None
    if not any(cell.strip() for row in rows for cell in row):
        raise UsageError(f"{path}: there is no header row; use the sheet as it was downloaded")
    structure = find_structure(rows, is_heading)
    header = -1 if structure.header is None else structure.header
    return Sheet(path, rows, header, separator, newline, mark, structure, data)


def short_title(title: str) -> str:
    """Return an assignment's name, without what Canvas, Blackboard or Brightspace writes after it.

    >>> short_title("Project [Total Pts: 50 Score] |88213")
    'project'
    """
    return re.sub(r" \(\d+\)$| \[.*| points grade( <.*)?$", "", key_of(title))


def key_of(cell: str) -> str:
    """Return one spelling for a cell, whatever its letter case, spacing and form of accents.

    >>> key_of("  Ida   MARSH ")
    'ida marsh'
    """
    return " ".join(normalize("NFKC", cell).casefold().split())

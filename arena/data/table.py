"""The base class of tables, which know where each cell came from and word the errors for it."""

import re
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Self

import numpy as np

from arena.data.dates import is_date
from arena.data.numerals import NOT_A_NUMBER
from arena.data.structure import header_key, is_value
from arena.data.symbols import MISSING, Symbols, bad_cell
from arena.rules.arrays import Bools, Floats, Ints
from arena.rules.errors import UsageError
from arena.rules.legality import HUGE
from arena.rules.sparse import Vectors
from arena.rules.text import command_line

AMOUNT = re.compile(r"(?<![\w-])[-+]?[.,]?\d|^[-+]?[Ii]nf|^[A-Z]{3}\d|[¼-¾⅐-⅞]")
"""Finds a number in a cell such as `about 0.1` or `USD10`, but not in a name such as `a17`."""
NO_HEADER = "say --no-header, and --label with a column's number or `last`"


@dataclass(frozen=True, eq=False)
class RowLocations:
    """Says where each row came from: a line of a file, or a row of data in memory."""

    name: str
    lines: Ints | None = None
    rows: Ints | None = None
    """The original row numbers of data in memory, once its rows have been rearranged."""

    def of(self, row: int) -> str:
        """Return the words that name a row's place, such as "a.csv, line 3"."""
        if self.lines is None:
            return f"{self.name}, row {row if self.rows is None else self.rows[row]} (from 0)"
        return f"{self.name}, line {self.lines[row]}"

    def only(self, rows: Ints) -> "RowLocations":
        """Return the places of just these rows."""
        if self.lines is None:
            return replace(self, rows=rows if self.rows is None else self.rows[rows])
        return replace(self, lines=self.lines[rows])


@dataclass(frozen=True, eq=False, kw_only=True)
class Table(ABC):
    """The rows and columns that a game's layout reads.

    Columns count from 0, among those that were not left out.
    """

    places: RowLocations
    header: tuple[str, ...] | None = None
    kept: Sequence[int]
    """Each column's place in the data as it was given."""
    label: int | None = None
    """The label's column, where the data itself says which that is."""
    usual_label: str = "y"
    """The label's name when `--label` gives none."""
    numbered: bool = False
    """True if the user said that there is no header, so that `--label` may be a number."""
    may_start_with_header: bool = False
    """True if the first row, such as 0,1, could as well be a header."""
    index: int | None = None
    """The place of a data frame's index among the columns as they were given."""
    keep: frozenset[int | str] = frozenset()
    """The things that `--keep` names: columns by their original places, and rows by name."""
    dated: bool = False
    """True if each row had a time of its own, in columns that are now left out."""
    options_used: frozenset[str] = frozenset()
    """The options that apply to this table. A refusal may suggest them."""
    notes: tuple[str, ...] = ()
    """Clauses on what has been skipped so far."""

    @property
    def name(self) -> str:
        """The name of the file, or "data"."""
        return self.places.name

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.kept)

    @property
    def is_bare(self) -> bool:
        """True if a program gave just the numbers, so that no row or column can be in doubt."""
        return self.header is None and (self.places.lines is None or self.label is not None)

    @property
    @abstractmethod
    def height(self) -> int:
        """The number of rows."""

    @abstractmethod
    def row(self, row: int) -> list[str]:
        """Return a row's cells as text."""

    def cell(self, row: int, column: int) -> str:
        """Return one cell as text."""
        return self.row(row)[column]

    @abstractmethod
    def symbols(self, columns: Sequence[int]) -> Symbols:
        """Return the cells of these columns, row by row, as names of things."""

    @abstractmethod
    def _floats(self, columns: Sequence[int]) -> Floats:
        """Return the numbers `[row, column]`, with NaN for at least the first cell that is none."""

    def numbers(self, columns: Sequence[int]) -> Floats:
        """Return the numbers `[row, column]`, or refuse the first cell that is no finite number."""
        values = self._floats(columns)
        if not -HUGE <= values.min() <= values.max() <= HUGE:
            self.require(np.isfinite(values), columns, NOT_A_NUMBER)
            self.require(np.abs(values) <= HUGE, columns, f"is beyond ±{HUGE:g}; rescale it")
        return values

    def numbers_or_none(self, columns: Sequence[int]) -> Floats | None:
        """Return what `numbers` does, or None if there are no columns or a cell is no number."""
        try:
            return self.numbers(columns) if columns else None
        except UsageError:
            return None

    def vectors(self, columns: Sequence[int]) -> Vectors:
        """Return what `numbers` does, except that sparse data stays sparse."""
        return self.numbers(columns)

    def require(self, legal: Bools, columns: Sequence[int], complaint: str) -> None:
        """Refuse the first cell of these columns that is not flagged as legal."""
        if not legal.all():
            raise self.refusal(columns, int(legal.argmin()), complaint)

    def refusal(self, columns: Sequence[int], index: int, complaint: str) -> UsageError:
        """Return the error for cell number `index` of these columns, counted row by row."""
        row, column = index // len(columns), columns[index % len(columns)]
        title = reprlib.repr(self.heading(column)) if self.heading(column) else self.title(column)
        if title.isdecimal() and self.places.lines is None:  # Python counts from 0.
            title = str(self.kept[column])
        cell = self.cell(row, column)
        spare = "ignore" in self.options_used and len(columns) > 1 and column != self.label
        if spare and self.holds_words(column):
            complaint += f"{', or' if ';' in complaint else ';'} {self.advice_to_ignore(column)}"
        elif complaint == NOT_A_NUMBER and re.match(r"[^#]*[0-9]", cell):
            complaint += "; write the number alone, without a currency sign, a unit or a remark"
        return bad_cell(f"{self.places.of(row)}, column {title}", cell, complaint)

    def holds_words(self, column: int) -> bool:
        """Return whether a whole column is dates or names, so that no numbers are lost with it."""
        texts = [text for text in self.symbols([column]).texts if text.casefold() not in MISSING]
        return bool(texts) and all(is_date(t) or not AMOUNT.search(t) for t in texts[:200])

    def names_things(self, column: int) -> bool:
        """Return whether every row has a word in this column, and the words repeat."""
        texts = self.symbols([column]).texts
        return len(texts) < self.height and "" not in texts and self.holds_words(column)

    def word_for(self, column: int) -> str:
        """Return what to type after an option to mean this column."""
        title = self.title(column)
        unique = "," not in title and (self.header or ()).count(title) <= 1
        return command_line([title]) if unique else str(self.kept[column] + 1)

    def advice_to_ignore(self, column: int) -> str:
        """Return the words that tell the user how to leave a column out."""
        return f"leave the column out with --ignore {self.word_for(column)}"

    def is_kept(self, column: int) -> bool:
        """Return whether `--keep` names this column."""
        return self.kept[column] in self.keep

    def keeps_row(self, row: int) -> bool:
        """Return whether `--keep` names this row. A row without a name is called `last`."""
        return header_key(self.row_name(row) or "last") in self.keep

    def row_name(self, row: int) -> str:
        """Return the word that a row starts with as it was given, if it starts with one."""
        firsts = range(min(3, self.kept[0] + 1)) if self.index is None else [self.index]
        name = next(filter(None, map(str.strip, replace(self, kept=firsts).row(row))), "")
        return "" if is_value(name) else name

    def refuse_unless_kept(self, column: int, role: str) -> None:
        """Refuse a column that may not be data but `role`, unless `--keep` names it."""
        if not self.is_kept(column):
            raise UsageError(
                f"{self.name}: column {self.title(column)!r} may be {role}; if so, "
                f"{self.advice_to_ignore(column)}, and if it is data, "
                f"say --keep {self.word_for(column)}"
            )

    def find(self, name: str) -> int | None:
        """Return the column of this name, whatever its letter case, spaces and underscores."""
        header, key = self.header or (), header_key(name)
        found = [i for i, own in enumerate(header) if header_key(own) == key]
        exact = [i for i in found if header[i] == name]
        if len(found) > 1 and len(exact) != 1:
            raise UsageError(f"{self.name}: {len(found)} columns are called {name!r}; rename one")
        return (exact or found)[0] if found else None

    def pick(self, name: str, option: str, hint: str = "") -> int:
        """Return the column that an option means by a name, a number from 1, or `last`.

        Args:
            name: What the user typed.
            option: The option's flag, for the error message.
            hint: Words to add to the error if no column has this name.
        """
        if (column := self.find(name)) is not None:
            return column
        if name.lower() == "last":
            return self.width - 1
        if name.isdecimal() and len(name) < 10 and int(name) - 1 in self.kept:
            return self.kept.index(int(name) - 1)
        if self.header is None:
            raise UsageError(
                f"{self.name}: without a header, {option} takes a column's number, from 1 to "
                f"{self.kept[-1] + 1}, or `last`, and not {name!r}"
            )
        close = get_close_matches(name, self.header[:1_000], n=1)
        shown = [*self.header[:3], "…", *self.header[-3:]] if self.width > 7 else self.header
        names = ", ".join(map(reprlib.repr, shown))
        way_out = f"pick one of {names} with {option}{hint}"
        if close:
            way_out = f"did you mean {close[0]!r}?"
        raise UsageError(f"{self.name}: no column is called {name!r}; {way_out}")

    def split(self, label: str | None, hint: str = "") -> tuple[Sequence[int], int]:
        """Return the other columns, and the label's. `hint` ends the error if there is no label."""
        if self.label is not None:
            column = self.label
        elif self.header:
            column = self.pick(label or self.usual_label, "--label", hint)
        elif self.places.lines is None and label is None:
            raise UsageError(
                f"{self.name}: no labels; pass (X, y), a data frame, or label='last'{hint}"
            )
        elif self.numbered and self.width == 1:
            column = 0
        elif label and (self.numbered or self.places.lines is None):
            column = self.pick(label, "--label")
        else:
            raise UsageError(
                f"{self.places.of(0)}: no header; add a row above that names the columns, "
                f"with {label or 'y'} for the label, or {NO_HEADER}{hint}"
            )
        if column == self.width - 1:  # a list of a million features would be slow to make
            return range(column), column
        return [i for i in range(self.width) if i != column], column

    def heading(self, column: int) -> str:
        """Return a column's name, or "" if it has none."""
        return self.header[column] if self.header else ""

    def title(self, column: int) -> str:
        """Return what messages call a column: its name, or else its number from 1."""
        unnamed = "index" if self.kept[column] == self.index else str(self.kept[column] + 1)
        return self.heading(column) or ("y" if column == self.label else unnamed)

    def names(self, columns: Sequence[int]) -> tuple[str, ...] | None:
        """Return the titles of these columns, or None if the table has no header."""
        return tuple(map(self.title, columns)) if self.header else None

    def without(self, columns: Sequence[int], note: str) -> Self:
        """Return the table without these columns, with a note on why they were left out."""
        gone = set(columns)
        rest = [i for i in range(self.width) if i not in gone]
        if not rest or self.label in gone:
            raise UsageError(f"{self.name}: {note}, which leaves no {'label' if rest else 'data'}")
        return replace(
            self,
            header=self.header and tuple(self.header[i] for i in rest),
            kept=[self.kept[i] for i in rest],
            label=None if self.label is None else rest.index(self.label),
            notes=(*self.notes, note),
        )

    def without_rows(self, gone: Bools, reason: str) -> Self:
        """Return the rows that are not flagged, with a note on which were left out, and why."""
        if not gone.any():
            return self
        left = self.places.only(np.flatnonzero(gone))
        unit, numbers = ("row", left.rows) if left.lines is None else ("line", left.lines)
        which = ", ".join(map(str, np.asarray(numbers)[:5]))
        if (count := int(gone.sum())) > 5:
            which += f" and {count - 5:,} more"
        note = f"left out {unit}{'s' * (count > 1)} {which} ({reason})"
        return replace(self.only(np.flatnonzero(~gone)), notes=(*self.notes, note))

    def only(self, rows: Ints) -> Self:
        """Return a table of just these rows, in this order. A bare table never needs to."""
        raise NotImplementedError

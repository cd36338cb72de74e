"""Rows and columns from anywhere, which can say where each of their cells came from."""

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from unicodedata import normalize

import numpy as np

from arena.data.symbols import Symbols, bad_cell
from arena.rules.arrays import Bools, Floats, Ints
from arena.rules.errors import UsageError
from arena.rules.legality import HUGE


def header_key(name: str) -> str:
    """A column's name, whatever its letter case, spaces and underscores."""
    return "".join(normalize("NFKC", name).casefold().replace("_", " ").split())


@dataclass(frozen=True, eq=False)
class Places:
    """Where the rows came from: a file's line numbers, or an array's own."""

    name: str
    lines: Ints | None = None

    def of(self, row: int) -> str:
        if self.lines is None:
            return f"{self.name}, row {row} (from 0)"
        return f"{self.name}, line {self.lines[row]}"


@dataclass(frozen=True, eq=False)
class Table(ABC):
    places: Places
    header: tuple[str, ...] | None
    width: int
    label: int | None
    """The label's column, where the data itself says which that is."""

    @property
    def name(self) -> str:
        return self.places.name

    @abstractmethod
    def cell(self, row: int, column: int) -> str: ...

    @abstractmethod
    def symbols(self, columns: Sequence[int]) -> Symbols:
        """The cells of these columns, row by row, as names of things."""

    @abstractmethod
    def _floats(self, columns: Sequence[int]) -> Floats:
        """`[row, column]`, with NaN for at least the first cell that is not a number."""

    def numbers(self, columns: Sequence[int]) -> Floats:
        values = self._floats(columns)
        if not -HUGE <= values.min() <= values.max() <= HUGE:
            self.require(np.isfinite(values), columns, "is not a finite number")
            self.require(np.abs(values) <= HUGE, columns, f"is beyond ±{HUGE:g}; rescale it")
        return values

    def require(self, legal: Bools, columns: Sequence[int], complaint: str) -> None:
        if not legal.all():
            raise self.refusal(columns, int(legal.argmin()), complaint)

    def refusal(self, columns: Sequence[int], index: int, complaint: str) -> UsageError:
        """The error for one cell of these columns, counted row by row."""
        row, column = index // len(columns), columns[index % len(columns)]
        if self.header:
            title = reprlib.repr(self.header[column])
        elif column == self.label:
            title = "y"
        else:
            title = str(column + (self.places.lines is not None))
        return bad_cell(f"{self.places.of(row)}, column {title}", self.cell(row, column), complaint)

    def find(self, name: str) -> int | None:
        header = self.header or ()
        found = [i for i, own in enumerate(header) if header_key(own) == header_key(name)]
        exact = [i for i in found if header[i] == name]
        if len(found) > 1 and len(exact) != 1:
            raise UsageError(f"{self.name}: {len(found)} columns are called {name!r}; rename one")
        return (exact or found)[0] if found else None

    def split(self, label: str | None, hint: str = "") -> tuple[list[int], int]:
        """The other columns, and the label's."""
        column = self.find(label or "y") if self.label is None else self.label
        if column is not None:
            return [i for i in range(self.width) if i != column], column
        if self.header is None and self.places.lines is None:
            raise UsageError(f"{self.name}: no labels; pass (X, y), or a data frame{hint}")
        if self.header is None:
            raise UsageError(
                f"{self.places.of(0)}: no header; add a row above that names the columns, "
                f"with {label or 'y'} for the label{hint}"
            )
        close = get_close_matches(label or "y", self.header[:1_000], n=1)
        shown = [*self.header[:3], "…", *self.header[-3:]] if self.width > 7 else self.header
        names = ", ".join(map(reprlib.repr, shown))
        way_out = f"did you mean {close[0]!r}?" if close else f"pick one of {names} with --label"
        raise UsageError(
            f"{self.name}: no column is called {label or 'y'!r}; {way_out}{'' if close else hint}"
        )

    def names(self, columns: Sequence[int]) -> tuple[str, ...] | None:
        return tuple(self.header[i] for i in columns) if self.header else None

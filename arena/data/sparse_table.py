"""Presents sparse features and their labels as a table, without filling in the zeros."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from arena.data.limits import check_size
from arena.data.numerals import NOT_A_NUMBER
from arena.data.symbols import Symbols, bad_cell, floats_of, text_of
from arena.data.table import RowLocations, Table
from arena.rules.arrays import Array, Floats
from arena.rules.errors import UsageError
from arena.rules.legality import HUGE
from arena.rules.sparse import Sparse, Vectors, compact


@dataclass(frozen=True, eq=False, kw_only=True)
class SparseTable(Table):
    """A table of sparse features, with the label as its last column.

    It stays sparse if a layout asks for all the features at once, or for the label alone.
    """

    x: Sparse
    y: Array
    first_feature: int | None
    """The number that a LIBSVM file gives to the first feature."""

    @property
    def height(self) -> int:
        return len(self.y)

    def row(self, row: int) -> list[str]:
        return [*map(text_of, np.asarray(self.x[row : row + 1])[0]), text_of(self.y[row])]

    def cell(self, row: int, column: int) -> str:
        if column == self.label:
            return text_of(self.y[row])
        return text_of(np.asarray(self.x[row : row + 1])[0, column])

    def symbols(self, columns: Sequence[int]) -> Symbols:
        cells = self.y if list(columns) == [self.label] else self._floats(columns)
        return Symbols.of_array(cells, partial(self.refusal, columns))

    def vectors(self, columns: Sequence[int]) -> Vectors:
        return compact(self.x) if len(columns) == self.x.width else self.numbers(columns)

    def without(self, columns: Sequence[int], note: str) -> Self:
        raise UsageError(f"{self.name}: sparse features cannot be left out; drop --ignore")

    def _floats(self, columns: Sequence[int]) -> Floats:
        if len(columns) == 1 and columns[0] == self.label:
            return floats_of(self.y)[:, None]
        check_size(self.name, len(self.x), self.width)
        return np.column_stack([self.x, floats_of(self.y)])[:, columns]


def sparse_table(
    places: RowLocations,
    x: Sparse,
    y: Array,
    first_feature: int | None = None,
    notes: tuple[str, ...] = (),
) -> SparseTable:
    """Check that the features are finite and not huge, and return them and `y` as a table."""
    if not (legal := np.abs(x.values) <= HUGE).all():
        entry = int(legal.argmin())
        place = f"{places.of(x.rows[entry])}, feature {x.indices[entry] + (first_feature or 0)}"
        finite = np.isfinite(x.values[entry])
        complaint = f"is beyond ±{HUGE:g}; rescale it" if finite else NOT_A_NUMBER
        raise bad_cell(place, str(x.values[entry]), complaint)
    return SparseTable(
        places=places,
        kept=range(x.width + 1),
        label=x.width,
        notes=notes,
        x=x,
        y=y,
        first_feature=first_feature,
    )

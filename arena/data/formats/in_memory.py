"""Presents arrays, lists and data frames as tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from arena.data.dates import are_years, is_calendar
from arena.data.limits import check_size, check_sparse_size
from arena.data.sparse_table import sparse_table
from arena.data.symbols import Symbols, floats_of, text_of
from arena.data.table import RowLocations, Table
from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.errors import UsageError
from arena.rules.sparse import Sparse

NAME = "data"
FORMS = "pass a file's path, a list of labels, a 2-D array, (X, y) or a data frame"


@dataclass(frozen=True, eq=False, kw_only=True)
class ArrayTable(Table):
    """A table of data in memory, which keeps an array for each column."""

    columns: list[Array]

    @property
    def height(self) -> int:
        return len(self.columns[0])

    def row(self, row: int) -> list[str]:
        return [text_of(self.columns[column][row]) for column in self.kept]

    def only(self, rows: Ints) -> Self:
        columns = [column[rows] for column in self.columns]
        return replace(self, columns=columns, places=self.places.only(rows))

    def symbols(self, columns: Sequence[int]) -> Symbols:
        parts = [self.columns[self.kept[column]] for column in columns]
        if len({part.dtype for part in parts}) > 1:
            parts = [part.astype(object) for part in parts]
        return Symbols.of_array(np.column_stack(parts), partial(self.refusal, columns))

    def _floats(self, columns: Sequence[int]) -> Floats:
        values = np.empty((len(self.columns[0]), len(columns)))
        for place, column in enumerate(columns):
            values[:, place] = floats_of(self.columns[self.kept[column]])
        return values


def is_frame(data: Any) -> bool:
    """Return whether this is a data frame, without importing any library of them."""
    return hasattr(data, "columns") and hasattr(data, "shape")


def is_pair(data: Any) -> bool:
    """Return whether this is `(X, y)`, and not a tuple of two labels."""
    return isinstance(data, tuple) and len(data) == 2 and not np.isscalar(data[0])


def array_table(data: Any) -> Table:
    """Return a list, an array, a data frame or `(X, y)` as a table."""
    places = RowLocations(NAME)
    if not is_pair(data):
        header, columns = _columns(data)
        label = 0 if header is None and len(columns) == 1 else None
        kept = range(len(columns))
        table = ArrayTable(places=places, header=header, kept=kept, label=label, columns=columns)
        return _with_index(table, data)
    x, y = data
    if hasattr(x, "tocsr") or isinstance(x, Sparse):
        return sparse_table(places, _sparse(x), _labels(y, x.shape[0]))
    header, columns = _columns(x)
    return ArrayTable(
        places=places,
        header=header and (*header, "y"),
        kept=range(len(columns) + 1),
        label=len(columns),
        columns=[*columns, _labels(y, len(columns[0]))],
    )


def _with_index(table: ArrayTable, data: Any) -> ArrayTable:
    """Put a data frame's index first, as its file has it, unless it only numbers the rows."""
    if not (table.header and hasattr(data, "index")):
        return table
    index = np.asarray(data.index.get_level_values(0))
    counts = index.dtype.kind in "iu" and not data.index.name
    if counts and not (are_years(index) or is_calendar(index.astype(float))):
        return table
    return replace(
        table,
        header=(str(data.index.name or ""), *table.header),
        kept=[table.width, *table.kept],
        index=table.width,
        columns=[*table.columns, index],
    )


def _labels(y: Any, rows: int) -> Array:
    _, labels = _columns(y)
    if len(labels) != 1 or len(labels[0]) != rows:
        raise UsageError(
            f"{NAME}: X has {rows:,} rows and y is {len(labels[0]):,} by {len(labels):,}; "
            "give one label for each row"
        )
    return labels[0]


def _sparse(matrix: Any) -> Sparse:
    """Return a private copy of a SciPy matrix of any layout."""
    if isinstance(matrix, Sparse):
        return matrix
    if matrix.ndim != 2 or 0 in matrix.shape or matrix.dtype.kind not in "fiub":
        raise UsageError(f"{NAME}: a sparse X must have rows, features and real numbers")
    check_sparse_size(NAME, matrix.shape[0], matrix.shape[1], matrix.nnz)
    rows = matrix.tocsr()
    if not rows.has_canonical_format:
        rows = rows.copy()
        rows.sum_duplicates()
    starts, indices = rows.indptr.astype(np.intp), rows.indices.astype(np.intp)
    return Sparse(starts, frozen(indices), frozen(rows.data.astype(float)), int(rows.shape[1]))


def _columns(data: Any) -> tuple[tuple[str, ...] | None, list[Array]]:
    """Return the data's header, if it has one, and an array for each column."""
    shape = getattr(data, "shape", None)
    if shape is not None:
        _check_shape(data, shape)
    if is_frame(data):
        levels = (name if isinstance(name, tuple) else [name] for name in data.columns)
        header = tuple(" ".join(map(str, name)).strip() for name in levels)
        if len(set(header)) < len(header):
            raise UsageError(f"{NAME}: two columns have the same name; rename one")
        return header, [np.asarray(data[name]) for name in data.columns]
    try:
        array = np.asanyarray(data.toarray() if hasattr(data, "toarray") else data)
    except ValueError:
        raise UsageError(f"{NAME}: the rows differ in length; {FORMS}") from None
    if array.dtype.kind == "U" and shape is None:  # one word must not turn numbers into text
        array = np.array(data, dtype=object)
    if np.ma.is_masked(array):
        array = np.where(np.ma.getmaskarray(array), np.array(None), array)
    _check_shape(data, array.shape)
    return None, list(np.asarray(array).reshape(len(array), -1).T)


def _check_shape(data: Any, shape: tuple[int, ...]) -> None:
    if len(shape) not in (1, 2):
        what = f"an array of {len(shape)} dimensions" if shape else f"this {type(data).__name__}"
        raise UsageError(f"{what} is neither a player nor data; {FORMS}")
    if 0 in shape:
        raise UsageError(f"{NAME}: there is nothing in it; {FORMS}")
    check_size(NAME, *shape)

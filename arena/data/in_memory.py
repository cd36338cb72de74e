"""Arrays, lists and data frames as tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from arena.data.limits import check_size
from arena.data.symbols import Symbols, text_of
from arena.data.table import Places, Table
from arena.rules.arrays import Array, Floats
from arena.rules.errors import UsageError

NAME = "data"
FORMS = "pass a file's path, a list of labels, a 2-D array, (X, y) or a data frame"


@dataclass(frozen=True, eq=False)
class ArrayTable(Table):
    columns: list[Array]

    def cell(self, row: int, column: int) -> str:
        return text_of(self.columns[column][row])

    def symbols(self, columns: Sequence[int]) -> Symbols:
        parts = [self.columns[column] for column in columns]
        if len({part.dtype for part in parts}) > 1:
            parts = [part.astype(object) for part in parts]
        return Symbols.of_array(np.column_stack(parts), partial(self.refusal, columns))

    def _floats(self, columns: Sequence[int]) -> Floats:
        values = np.empty((len(self.columns[0]), len(columns)))
        for place, column in enumerate(self.columns[i] for i in columns):
            numeric = column.dtype.kind in "fiub"
            values[:, place] = column if numeric else [_number(cell) for cell in column]
        return values


def _number(cell: object) -> float:
    if not isinstance(cell, Real | np.bool_):
        return np.nan
    try:
        return float(cell)
    except OverflowError:
        return np.inf


def is_frame(data: Any) -> bool:
    return hasattr(data, "columns") and hasattr(data, "shape")


def is_pair(data: Any) -> bool:
    """Whether this is `(X, y)`, and not two labels."""
    return isinstance(data, tuple) and len(data) == 2 and not np.isscalar(data[0])


def array_table(data: Any) -> ArrayTable:
    if not is_pair(data):
        header, columns = _columns(data)
        alone = header is None and len(columns) == 1
        return ArrayTable(Places(NAME), header, len(columns), 0 if alone else None, columns)
    (header, features), (_, labels) = _columns(data[0]), _columns(data[1])
    if len(labels) != 1 or len(labels[0]) != len(features[0]):
        raise UsageError(
            f"{NAME}: X has {len(features[0]):,} rows and y is {len(labels[0]):,} by "
            f"{len(labels):,}; give one label for each row"
        )
    header = header and (*header, "y")
    return ArrayTable(Places(NAME), header, len(features) + 1, len(features), features + labels)


def _columns(data: Any) -> tuple[tuple[str, ...] | None, list[Array]]:
    shape = getattr(data, "shape", None)
    if shape is not None:
        _check_shape(data, shape)
    if is_frame(data):
        header = tuple(map(str, data.columns))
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

"""Feature vectors that are mostly zeros, held by their other entries alone."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from arena.rules.arrays import Array, Floats, Ints, frozen

MOST_DENSE = 50_000_000
"""Rows with more cells than this are never written out with their zeros."""


class SparseVector(NamedTuple):
    """One row: `w[x.indices] @ x.values` is its product with a weight vector."""

    indices: Ints
    values: Floats


class Sparse:
    """A matrix `[row, feature]`, laid out as SciPy's CSR. `np.asarray` gives the ordinary array.

    Row i has `values[starts[i] : starts[i + 1]]`, at the same stretch of `indices`, which rise.
    Both are NumPy's `intp`, which is all that `repeat` and `bincount` take in a browser.
    """

    __slots__ = ("_rows", "indices", "starts", "values", "width")
    ndim = 2

    def __init__(self, starts: Array, indices: Array, values: Floats, width: int) -> None:
        self.starts, self.indices, self.values, self.width = starts, indices, values, width
        self._rows: Ints | None = None

    @classmethod
    def of(cls, x: "Floats | Sparse") -> "Sparse":
        if isinstance(x, Sparse):
            return x
        rows, indices = x.nonzero()
        return cls.from_entries(rows, indices, x[rows, indices], x.shape)

    @classmethod
    def from_entries(
        cls, rows: Array, indices: Array, values: Floats, shape: Sequence[int]
    ) -> "Sparse":
        """The entries must be in order: by row, and within a row by index."""
        starts = rows.searchsorted(np.arange(shape[0] + 1))
        return cls(starts, frozen(indices.astype(np.intp)), frozen(values), shape[1])

    @classmethod
    def stacked(cls, parts: Sequence["Sparse"]) -> "Sparse":
        ends = np.concatenate([part.starts[1:] for part in parts])
        offsets = np.cumsum([0, *(len(part.values) for part in parts[:-1])], dtype=np.intp)
        return cls(
            np.append(0, ends + offsets.repeat([len(part) for part in parts])),
            np.concatenate([part.indices for part in parts]),
            np.concatenate([part.values for part in parts]),
            parts[0].width,
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.width

    @property
    def rows(self) -> Ints:
        """The row of each entry."""
        if self._rows is None:
            self._rows = np.arange(len(self)).repeat(self.starts[1:] - self.starts[:-1])
        return self._rows

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[SparseVector]:
        for low, high in pairwise(self.starts.tolist()):
            yield SparseVector(self.indices[low:high], self.values[low:high])

    def in_groups(self, size: int) -> Iterator["Sparse"]:
        """The rows, so many at a time."""
        edges = self.starts[::size]
        starts = self.starts[np.arange(0, len(self), size)[:, None] + np.arange(size + 1)]
        for own, (low, high) in zip(
            starts - edges[:-1, None], pairwise(edges.tolist()), strict=True
        ):
            yield Sparse(own, self.indices[low:high], self.values[low:high], self.width)

    def __getitem__(self, rows: slice | Ints) -> "Sparse":
        """Some of the rows; a run of them shares this matrix's memory."""
        if isinstance(rows, slice):
            first, last, step = rows.indices(len(self))
            if step != 1:
                return self[np.arange(first, last, step)]
            starts = self.starts[first : max(first, last) + 1]
            low, high = starts[0], starts[-1]
            return Sparse(starts - low, self.indices[low:high], self.values[low:high], self.width)
        counts = self.starts[rows + 1] - self.starts[rows]
        starts = np.append(0, counts.cumsum())
        taken = np.arange(starts[-1]) + (self.starts[rows] - starts[:-1]).repeat(counts)
        return Sparse(starts, frozen(self.indices[taken]), frozen(self.values[taken]), self.width)

    def columns(self, first: int, last: int) -> "Sparse":
        """The features from `first` up to `last`; those that this matrix lacks are zero."""
        return self.where((self.indices >= first) & (self.indices < last), first, last - first)

    def where(self, kept: Array, first: int = 0, width: int | None = None) -> "Sparse":
        """Only the entries that are flagged, with the features renumbered from `first`."""
        shape = len(self), self.width if width is None else width
        return self.from_entries(
            self.rows[kept], self.indices[kept] - first, self.values[kept], shape
        )

    def row_sums(self, terms: Array) -> Floats:
        """Given a term for each entry, each row's sum."""
        if len(self.starts) == 2:
            return np.add.reduce(terms, dtype=float, keepdims=True)
        sums = np.add.reduceat(np.append(terms, 0.0), self.starts[:-1])
        sums[self.starts[1:] == self.starts[:-1]] = 0  # reduceat gives an empty row the next term
        return sums

    def vecdot(self, w: Floats) -> Floats:
        """Each row's product with the same row of w."""
        if len(w) == 1:
            return w.take(self.indices)[None].dot(self.values)  # type: ignore[no-any-return]
        return self.row_sums(self.values * w[self.rows, self.indices])

    def add_to(self, w: Floats, coefficients: Floats) -> None:
        """Add each row, times its coefficient, to the same row of w."""
        if len(w) == 1:
            w[0][self.indices] += coefficients * self.values
        else:
            w[self.rows, self.indices] += coefficients[self.rows] * self.values

    def squares(self) -> Floats:
        """Each row's squared length."""
        return self.row_sums(self.values * self.values)

    def products(self, few: "Sparse") -> Floats:
        """The product of each row with each of a few others: `[row, other]`."""
        used, places = np.unique(few.indices, return_inverse=True)
        others = np.zeros((len(used) + 1, len(few)))  # the last row is for every other feature
        others[places, few.rows] = few.values
        found = used.searchsorted(self.indices)
        found[np.append(used, -1)[found] != self.indices] = len(used)
        return Sparse(self.starts, found, self.values, len(others)) @ others

    def __matmul__(self, other: Floats) -> Floats:
        """The product with an ordinary vector or matrix."""
        if other.ndim == 1:
            return self.row_sums(self.values * other[self.indices])
        products = [row.values @ other[row.indices] for row in self]
        return np.array(products).reshape(len(self), other.shape[1])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if len(self) * self.width > MOST_DENSE:
            raise MemoryError(
                f"{len(self):,} rows of {self.width:,} features are too many for an ordinary "
                "array; loop over the rows, and use each one's indices and values"
            )
        dense = np.zeros(self.shape, dtype)
        dense[self.rows, self.indices] = self.values
        return dense


if TYPE_CHECKING:
    Vectors = Floats | Sparse
else:
    Vectors = Any  # msgspec, which reads the annotations of stored values, knows no such union


def compact(x: Sparse) -> Vectors:
    """The ordinary array where that is small or well filled, since it is then the quicker form."""
    cells = len(x) * x.width
    if cells <= MOST_DENSE and (x.width <= 256 or cells <= max(1 << 20, 8 * len(x.values))):
        return np.asarray(x)
    return x


def model_input(x: Vectors) -> Any:
    """Rows in the form that scikit-learn takes; whoever has such a model has SciPy too."""
    if not isinstance(x, Sparse):
        return x
    parts = x.values.copy(), x.indices.astype(np.int32), x.starts.astype(np.int32)
    return import_module("scipy.sparse").csr_matrix(parts, x.shape)

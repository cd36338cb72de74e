"""Stores feature vectors that are mostly zeros, by keeping only their other entries."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from arena.rules.arrays import Array, Floats, Ints, frozen

MOST_DENSE = 50_000_000
"""A sparse matrix with more cells than this is never turned into an ordinary array."""


class SparseVector(NamedTuple):
    """One row of a `Sparse`. Its product with weights w is `w[x.indices] @ x.values`."""

    indices: Ints
    values: Floats


class Sparse:
    """A matrix `[row, feature]` that stores only the entries that are not zero, as SciPy's CSR
    does.

    `np.asarray` turns it into an ordinary array, and a loop over it gives each row's `indices` and
    `values`. Both arrays of integers have NumPy's type `intp`, because in a browser `repeat` and
    `bincount` take no other.

    Args:
        starts: Where each row begins. Row i has the entries from `starts[i]` up to `starts[i + 1]`.
        indices: The feature of each entry, in rising order within a row.
        values: The value of each entry.
        width: The number of features.

    >>> x = Sparse.of(np.array([[0.0, 2.0, 0.0], [1.0, 0.0, 3.0]]))
    >>> x.indices.tolist(), x.values.tolist()
    ([1, 0, 2], [2.0, 1.0, 3.0])
    >>> x @ np.ones(3)
    array([2., 4.])
    """

    __slots__ = ("_rows", "indices", "starts", "values", "width")
    ndim = 2

    def __init__(self, starts: Array, indices: Array, values: Floats, width: int) -> None:
        self.starts, self.indices, self.values, self.width = starts, indices, values, width
        self._rows: Ints | None = None

    @classmethod
    def of(cls, x: "Floats | Sparse") -> "Sparse":
        """Return the two-dimensional array `x` as a `Sparse`. A `Sparse` is returned as it is."""
        if isinstance(x, Sparse):
            return x
        rows, indices = x.nonzero()
        return cls.from_entries(rows, indices, x[rows, indices], x.shape)

    @classmethod
    def from_entries(
        cls, rows: Array, indices: Array, values: Floats, shape: Sequence[int]
    ) -> "Sparse":
        """Build a matrix from its entries, which must be sorted by row and then by feature.

        Args:
            rows: The row of each entry.
            indices: The feature of each entry.
            values: The value of each entry.
            shape: The numbers of rows and of features.
        """
        starts = rows.searchsorted(np.arange(shape[0] + 1))
        return cls(starts, frozen(indices.astype(np.intp)), frozen(values), shape[1])

    @classmethod
    def stacked(cls, parts: Sequence["Sparse"]) -> "Sparse":
        """Join the matrices in `parts`, which have one width, one below another."""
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
        """The numbers of rows and of features."""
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
        """Yield the rows as matrices of `size` rows each, where `size` divides the
        number of rows.
        """
        edges = self.starts[::size]
        starts = self.starts[np.arange(0, len(self), size)[:, None] + np.arange(size + 1)]
        for own, (low, high) in zip(
            starts - edges[:-1, None], pairwise(edges.tolist()), strict=True
        ):
            yield Sparse(own, self.indices[low:high], self.values[low:high], self.width)

    def __getitem__(self, rows: slice | Ints) -> "Sparse":
        """Return some of the rows. A slice of adjacent rows shares this matrix's memory."""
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
        """Return the features from `first` up to `last`. Any that this matrix lacks are zero."""
        return self.where((self.indices >= first) & (self.indices < last), first, last - first)

    def where(self, kept: Array, first: int = 0, width: int | None = None) -> "Sparse":
        """Return a matrix with only some of the entries.

        Args:
            kept: A flag for each entry.
            first: The feature that becomes feature 0.
            width: The new number of features, if it changes.
        """
        shape = len(self), self.width if width is None else width
        return self.from_entries(
            self.rows[kept], self.indices[kept] - first, self.values[kept], shape
        )

    def row_sums(self, terms: Array) -> Floats:
        """Return each row's sum of `terms`, which has a number for each entry."""
        if len(self.starts) == 2:
            return np.add.reduce(terms, dtype=float, keepdims=True)
        sums = np.add.reduceat(np.append(terms, 0.0), self.starts[:-1])
        sums[self.starts[1:] == self.starts[:-1]] = 0  # reduceat gives an empty row the next term
        return sums

    def vecdot(self, w: Floats) -> Floats:
        """Return the product of each row with the same row of the array `w`."""
        if len(w) == 1:
            return w.take(self.indices)[None].dot(self.values)  # type: ignore[no-any-return]
        return self.row_sums(self.values * w[self.rows, self.indices])

    def add_to(self, w: Floats, coefficients: Floats) -> None:
        """Add each row, times its number in `coefficients`, to the same row of `w`, in place."""
        if len(w) == 1:
            w[0][self.indices] += coefficients * self.values
        else:
            w[self.rows, self.indices] += coefficients[self.rows] * self.values

    def squares(self) -> Floats:
        """Return each row's squared length."""
        return self.row_sums(self.values * self.values)

    def products(self, few: "Sparse") -> Floats:
        """Return the product of each row with each row of the small matrix `few`, as `[row,
        other]`.
        """
        used, places = np.unique(few.indices, return_inverse=True)
        others = np.zeros((len(used) + 1, len(few)))  # the last row is for every other feature
        others[places, few.rows] = few.values
        found = used.searchsorted(self.indices)
        found[np.append(used, -1)[found] != self.indices] = len(used)
        return Sparse(self.starts, found, self.values, len(others)) @ others

    def __matmul__(self, other: Floats) -> Floats:
        """Return the product with an ordinary vector or matrix."""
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
    Vectors = Any  # msgspec reads the annotations of stored values, and cannot handle this union.


def compact(x: Sparse) -> Vectors:
    """Return x as an ordinary array if that is small or well filled, since it is then quicker."""
    cells = len(x) * x.width
    if cells <= MOST_DENSE and (x.width <= 256 or cells <= max(1 << 20, 8 * len(x.values))):
        return np.asarray(x)
    return x


def model_input(x: Vectors) -> Any:
    """Return rows in a form that scikit-learn takes. Whoever has scikit-learn has SciPy too."""
    if not isinstance(x, Sparse):
        return x
    parts = x.values.copy(), x.indices.astype(np.int32), x.starts.astype(np.int32)
    return import_module("scipy.sparse").csr_matrix(parts, x.shape)

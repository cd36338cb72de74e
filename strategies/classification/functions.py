"""The functions f = Σ coefficient · k(x, ·) that learners build, one for each lane."""

from abc import ABC, abstractmethod
from copy import copy
from itertools import repeat
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from arena import Floats, Ints, Sparse, Vectors

if TYPE_CHECKING:
    from .kernels import Gaussian

Lanes = NDArray[np.bool_]
ENTRY = np.dtype([("row", np.int64), ("value", float)])


def squares(x: Vectors) -> Floats:
    """Return the squared length of each row."""
    return x.squares() if type(x) is Sparse else np.vecdot(x, x)


class Classifier(ABC):
    """Anything that gives each point a score, whose sign is the predicted label."""

    @abstractmethod
    def at(self, points: Vectors) -> Floats:
        """Return the first lane's scores at all the points."""


class Function(Classifier):
    """One function for each lane; it starts as 0."""

    @abstractmethod
    def __call__(self, x: Vectors) -> Floats:
        """Return each lane's value at its own row of x."""

    @abstractmethod
    def add(self, coefficient: Floats, x: Vectors) -> None:
        """Add coefficient · k(x, ·) to f."""

    @abstractmethod
    def clear(self, lanes: Lanes) -> None:
        """Set f to 0 in these lanes."""

    @abstractmethod
    def take(self, other: Self, lanes: Lanes) -> None:
        """Set f to the other function in these lanes."""


class Weights(Function):
    """With the linear kernel, the sum is a single vector: f(x) = w·x."""

    def __init__(self, lanes: int, size: int) -> None:
        self.w = np.zeros((lanes, size))

    def __call__(self, x: Vectors) -> Floats:
        return x.vecdot(self.w) if type(x) is Sparse else np.vecdot(self.w, x)

    def at(self, points: Vectors) -> Floats:
        return np.asarray(points @ self.w[0])

    def add(self, coefficient: Floats, x: Vectors) -> None:
        if len(coefficient) == 1 and coefficient.item() == 0:  # adding 0 only takes time
            return
        if isinstance(x, Sparse):
            x.add_to(self.w, coefficient)
        else:
            self.w += coefficient[:, None] * x

    def clear(self, lanes: Lanes) -> None:
        self.w[lanes] = 0

    def take(self, other: Self, lanes: Lanes) -> None:
        self.w[lanes] = other.w[lanes]


class Expansion(Function):
    """The support vectors and their coefficients: one more with each update."""

    def __init__(self, kernel: "Gaussian", lanes: int, size: int) -> None:
        self.kernel = kernel
        self.support = np.zeros((lanes, size, 0))
        self.half_squares = np.zeros((lanes, 0))
        self.coefficients = np.zeros((lanes, 0))
        self.counts = np.zeros(lanes, dtype=np.int64)

    def __call__(self, x: Vectors) -> Floats:
        x = np.asarray(x)
        n = self.counts.max()
        products = (x[:, None] @ self.support[..., :n])[:, 0]
        k = self.kernel.of_products(products, squares(x)[:, None] / 2, self.half_squares[:, :n])
        return np.asarray(np.vecdot(k, self.coefficients[:, :n]))

    def at(self, points: Vectors) -> Floats:
        n = self.counts[0]
        step = max(1, (1 << 16) // max(1, n))  # as many points at once as the cache holds
        values = np.empty(len(points))
        for first in range(0, len(points), step):
            x = points[first : first + step]
            products = x @ self.support[0, :, :n]
            k = self.kernel.of_products(products, squares(x)[:, None] / 2, self.half_squares[0, :n])
            values[first : first + step] = k @ self.coefficients[0, :n]
        return values

    def add(self, coefficient: Floats, x: Vectors) -> None:
        lanes = np.flatnonzero(coefficient)
        if len(lanes):
            self._make_room(self.counts.max() + 1)
            places, x = self.counts[lanes], np.asarray(x)[lanes]
            self.support[lanes, :, places] = x
            self.half_squares[lanes, places] = squares(x) / 2
            self.coefficients[lanes, places] = coefficient[lanes]
            self.counts[lanes] += 1

    def clear(self, lanes: Lanes) -> None:
        self.coefficients[lanes] = self.counts[lanes] = 0

    def take(self, other: Self, lanes: Lanes) -> None:
        n = other.counts.max()
        self._make_room(n)
        self.clear(lanes)
        self.support[lanes, :, :n] = other.support[lanes, :, :n]
        self.half_squares[lanes, :n] = other.half_squares[lanes, :n]
        self.coefficients[lanes, :n] = other.coefficients[lanes, :n]
        self.counts[lanes] = other.counts[lanes]

    def _make_room(self, needed: int) -> None:
        if (missing := needed - self.coefficients.shape[1]) > 0:
            more = (0, missing + needed // 2 + 8)
            self.support = np.pad(self.support, ((0, 0), (0, 0), more))
            self.half_squares = np.pad(self.half_squares, ((0, 0), more))
            self.coefficients = np.pad(self.coefficients, ((0, 0), more))


class SparseExpansion(Function):
    """An `Expansion` of sparse examples, whose time and memory follow their non-zeros."""

    def __init__(self, kernel: "Gaussian", lanes: int) -> None:
        self.kernel = kernel
        self.supports = [Support() for _ in range(lanes)]

    def __call__(self, x: Vectors) -> Floats:
        rows = zip(self.supports, Sparse.of(x), strict=True)
        return np.array([support.value(self.kernel, *row) for support, row in rows])

    def at(self, points: Vectors) -> Floats:
        return np.array([self.supports[0].value(self.kernel, *row) for row in Sparse.of(points)])

    def add(self, coefficient: Floats, x: Vectors) -> None:
        for support, own, row in zip(self.supports, coefficient, Sparse.of(x), strict=True):
            if own:
                support.add(own, *row)

    def clear(self, lanes: Lanes) -> None:
        for lane in np.flatnonzero(lanes):
            self.supports[lane] = Support()

    def take(self, other: Self, lanes: Lanes) -> None:
        for lane in np.flatnonzero(lanes):
            self.supports[lane] = copy(other.supports[lane])
            self.supports[lane].entries = dict(other.supports[lane].entries)


class Support:
    """One lane's sparse support vectors, filed by feature as a book's index files pages by word.

    An example's products with all of them then cost only the features that they share.
    """

    def __init__(self) -> None:
        self.entries: dict[int, bytes] = {}
        self.half_squares = self.coefficients = np.zeros(0)

    def value(self, kernel: "Gaussian", indices: Ints, values: Floats) -> float:
        """Return f(x), for the x whose non-zero features have these indices and values."""
        found = list(map(self.entries.get, indices.tolist(), repeat(b"")))
        shared = np.frombuffer(b"".join(found), ENTRY)
        counts = np.fromiter(map(len, found), np.intp, len(found)) // ENTRY.itemsize
        terms = shared["value"] * values.repeat(counts)
        products = np.bincount(shared["row"].astype(np.intp), terms, len(self.coefficients))
        k = kernel.of_products(products.astype(float), values @ values / 2, self.half_squares)
        return float(k @ self.coefficients)

    def add(self, coefficient: float, indices: Ints, values: Floats) -> None:
        """Keep one more support vector, with its coefficient."""
        new = np.empty(len(values), ENTRY)
        new["row"], new["value"] = len(self.coefficients), values
        entries = self.entries
        for index, entry in zip(indices.tolist(), new.view("V16").tolist(), strict=True):
            entries[index] = entries.get(index, b"") + entry
        self.half_squares = np.append(self.half_squares, values @ values / 2)
        self.coefficients = np.append(self.coefficients, coefficient)

"""Kernels, and the functions f = Σ coefficient · k(x, ·) that learners build from them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from arena import Floats, LaneLearner

from ..parameters import positive

KernelName = Literal["gaussian", "linear"]
Lanes = NDArray[np.bool_]
MOST_KEPT = 100_000_000
"""Numbers that an `Expansion` may come to hold, if it learns from every example."""


class Function(ABC):
    """One function for each lane; it starts as 0."""

    @abstractmethod
    def __call__(self, x: Floats) -> Floats:
        """Each lane's value at its own row of x."""

    @abstractmethod
    def at(self, points: Floats) -> Floats:
        """The first lane's values at all the points."""

    @abstractmethod
    def add(self, coefficient: Floats, x: Floats) -> None:
        """f += coefficient · k(x, ·)."""

    @abstractmethod
    def clear(self, lanes: Lanes) -> None:
        """f = 0 in these lanes."""

    @abstractmethod
    def take(self, other: Self, lanes: Lanes) -> None:
        """f = other in these lanes."""


class Kernel(ABC):
    @abstractmethod
    def __call__(self, a: Floats, b: Floats) -> Floats:
        """k between the rows of `a[..., i, feature]` and of `b[..., j, feature]`: `[..., i, j]`."""

    @abstractmethod
    def diagonal(self, x: Floats) -> Floats:
        """k(x, x), the squared length of each row."""


@dataclass(frozen=True)
class Linear(Kernel):
    def __call__(self, a: Floats, b: Floats) -> Floats:
        return a @ b.mT

    def diagonal(self, x: Floats) -> Floats:
        return np.vecdot(x, x)  # type: ignore[no-any-return]

    def zero(self, lanes: int, size: int) -> Function:
        return Weights(lanes, size)


@dataclass(frozen=True)
class Gaussian(Kernel):
    """k(a, b) = exp(-‖a − b‖² / (2 width²))."""

    width: float

    def __call__(self, a: Floats, b: Floats) -> Floats:
        return self.of_products(a @ b.mT, half_square(a)[..., None], half_square(b)[..., None, :])

    def of_products(self, products: Floats, half_a: Floats, half_b: Floats) -> Floats:
        """k from a·b, ‖a‖² / 2 and ‖b‖² / 2, worked out in the place of the products."""
        products -= half_a
        products -= half_b
        products *= self.width**-2
        # Rounding can make a tiny distance negative, and exp is slow where it underflows.
        return np.exp(products.clip(-700, 0, out=products), out=products)

    def diagonal(self, x: Floats) -> Floats:
        return np.ones(x.shape[:-1])

    def zero(self, lanes: int, size: int) -> Function:
        return Expansion(self, lanes, size)


def kernel_named(name: KernelName, width: float) -> Linear | Gaussian:
    if name not in ("gaussian", "linear"):
        raise ValueError(f"kernel must be gaussian or linear, not {name!r}")
    positive("width", width)
    return Gaussian(width) if name == "gaussian" else Linear()


def check_room(kernel: Kernel, learner: LaneLearner) -> None:
    """Give up before round 1, rather than run out of memory hours later."""
    lanes, rounds, size = learner.lanes, learner.rules.rounds, learner.rules.size
    if isinstance(kernel, Gaussian) and lanes * rounds * (size + 2) > MOST_KEPT:
        raise MemoryError(
            f"a Gaussian kernel keeps its examples, and {lanes:,} games × {rounds:,} rounds × "
            f"({size:,} features + 2) is over {MOST_KEPT:,}; "
            "lower --repeat, or give the learner kernel=linear"
        )


def half_square(x: Floats) -> Floats:
    return np.asarray(np.vecdot(x, x) / 2)


class Weights(Function):
    """With the linear kernel, the sum is a single vector: f(x) = w·x."""

    def __init__(self, lanes: int, size: int) -> None:
        self.w = np.zeros((lanes, size))

    def __call__(self, x: Floats) -> Floats:
        return np.vecdot(self.w, x)  # type: ignore[no-any-return]

    def at(self, points: Floats) -> Floats:
        return np.asarray(points @ self.w[0])

    def add(self, coefficient: Floats, x: Floats) -> None:
        self.w += coefficient[:, None] * x

    def clear(self, lanes: Lanes) -> None:
        self.w[lanes] = 0

    def take(self, other: Self, lanes: Lanes) -> None:
        self.w[lanes] = other.w[lanes]


class Expansion(Function):
    """The support vectors and their coefficients: one more with each update."""

    def __init__(self, kernel: Gaussian, lanes: int, size: int) -> None:
        self.kernel = kernel
        self.support = np.zeros((lanes, size, 0))
        self.half_squares = np.zeros((lanes, 0))
        self.coefficients = np.zeros((lanes, 0))
        self.counts = np.zeros(lanes, dtype=np.int64)

    def __call__(self, x: Floats) -> Floats:
        n = self.counts.max()
        products = (x[:, None] @ self.support[..., :n])[:, 0]
        k = self.kernel.of_products(products, half_square(x)[:, None], self.half_squares[:, :n])
        return np.asarray(np.vecdot(k, self.coefficients[:, :n]))

    def at(self, points: Floats) -> Floats:
        n = self.counts[0]
        step = max(1, (1 << 16) // max(1, n))  # as many points at once as the cache holds
        values = np.empty(len(points))
        for first in range(0, len(points), step):
            x = points[first : first + step]
            products = x @ self.support[0, :, :n]
            k = self.kernel.of_products(products, half_square(x)[:, None], self.half_squares[0, :n])
            values[first : first + step] = k @ self.coefficients[0, :n]
        return values

    def add(self, coefficient: Floats, x: Floats) -> None:
        lanes = np.flatnonzero(coefficient)
        if len(lanes):
            self._make_room(self.counts.max() + 1)
            places, x = self.counts[lanes], x[lanes]
            self.support[lanes, :, places] = x
            self.half_squares[lanes, places] = half_square(x)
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

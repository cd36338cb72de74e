"""Kernels, which measure how alike two examples are."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

import numpy as np

from arena import Floats, LaneLearner, Sparse, Vectors

from ..parameters import positive
from .functions import Expansion, Function, SparseExpansion, Weights, squares

KernelName = Literal["gaussian", "linear"]
MOST_KEPT = 100_000_000
"""How many numbers a Gaussian learner may come to hold, if it learns from every example."""


class Kernel(ABC):
    """A function k(a, b), which is an inner product in some space of features."""

    @abstractmethod
    def __call__(self, a: Vectors, b: Vectors) -> Floats:
        """k between the rows of `a[..., i, feature]` and of `b[..., j, feature]`: `[..., i, j]`."""

    @abstractmethod
    def diagonal(self, x: Vectors) -> Floats:
        """k(x, x), the squared length of each row."""


@dataclass(frozen=True)
class Linear(Kernel):
    """The ordinary inner product, k(a, b) = a·b."""

    def __call__(self, a: Vectors, b: Vectors) -> Floats:
        return a.products(Sparse.of(b)) if isinstance(a, Sparse) else a @ np.asarray(b).mT

    diagonal = staticmethod(squares)

    def zero(self, lanes: int, size: int, sparse: bool = False) -> Function:
        """Return the function 0 for each lane, in the form that suits this kernel."""
        return Weights(lanes, size)


@dataclass(frozen=True)
class Gaussian(Kernel):
    """k(a, b) = exp(-‖a − b‖² / (2 width²))."""

    width: float

    def __call__(self, a: Vectors, b: Vectors) -> Floats:
        half_a, half_b = squares(a)[..., None] / 2, squares(b)[..., None, :] / 2
        return self.of_products(Linear()(a, b), half_a, half_b)

    def of_products(self, products: Floats, half_a: Floats, half_b: Floats) -> Floats:
        """k from a·b, ‖a‖² / 2 and ‖b‖² / 2, worked out in the place of the products."""
        products -= half_a
        products -= half_b
        products *= self.width**-2
        # Rounding can make a tiny distance negative, and exp is slow where it underflows.
        return np.exp(products.clip(-700, 0, out=products), out=products)

    def diagonal(self, x: Vectors) -> Floats:
        return np.ones(x.shape[:-1])

    def zero(self, lanes: int, size: int, sparse: bool = False) -> Function:
        return SparseExpansion(self, lanes) if sparse else Expansion(self, lanes, size)


def kernel_named(name: KernelName, width: float) -> Linear | Gaussian:
    """Return the kernel "linear" or "gaussian". Only the Gaussian one uses the width."""
    if name not in ("gaussian", "linear"):
        raise ValueError(f"kernel must be gaussian or linear, not {name!r}")
    positive("width", width)
    return Gaussian(width) if name == "gaussian" else Linear()


def zero_for(learner: LaneLearner, kernel: Linear | Gaussian, size: int | None = None) -> Function:
    """The function 0 in each of a learner's lanes, on all the features or on so many of them.

    It gives up before round 1, rather than run out of memory hours later.
    """
    lanes, rules = learner.lanes, learner.rules
    kept = rules.size if rules.nonzeros is None else 2 * rules.nonzeros
    if isinstance(kernel, Gaussian) and lanes * rules.rounds * (kept + 2) > MOST_KEPT:
        raise MemoryError(
            f"a Gaussian kernel keeps its examples, and {lanes:,} games × {rules.rounds:,} rounds "
            f"× ({kept:,} numbers + 2) is over {MOST_KEPT:,}; "
            "lower --repeat, or give the learner kernel=linear"
        )
    return kernel.zero(lanes, size or rules.size, sparse=rules.nonzeros is not None)


def columns(x: Vectors, first: int, last: int) -> Vectors:
    """The features from `first` up to `last`."""
    return x.columns(first, last) if isinstance(x, Sparse) else x[..., first:last]

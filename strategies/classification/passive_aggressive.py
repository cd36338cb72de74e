"""Passive-aggressive learners, which take the smallest step that restores a margin of 1."""

import numpy as np

from arena import Floats, Guarantee, Ints, Vectors

from ..parameters import positive
from .additive import Additive
from .functions import Weights, squares
from .hindsight import Hindsight
from .kernels import KernelName, kernel_named

# NumPy is quicker with constants that are arrays already, and these are used in every round.
ZERO: Floats = np.array(0.0)
ONE: Floats = np.array(1.0)
TINY: Floats = np.array(1e-150)
"""Added to ‖x‖², so that x = 0 gives a step of 0 and not 0 / 0."""


def hinge(margin: Floats) -> Floats:
    """Return the hinge loss, max(0, 1 − margin)."""
    return np.maximum(ZERO, ONE - margin)


def pa1_tau(c: float, margin: Floats, length2: Floats) -> Floats:
    """Return PA-I's step size, min(C, hinge loss / ‖x‖²)."""
    return np.minimum(c, hinge(margin) / (length2 + TINY))


def pa1_bound(c: float, hindsight: Hindsight) -> Floats:
    """Return PA-I's mistake bound, max(R², 1 / C) (‖u‖² + 2 C Σ hinge), for the best u."""
    return hindsight.least(lambda r2, norm2, l1, l2: np.maximum(r2, 1 / c) * (norm2 + 2 * c * l1))


class Pa(Additive):
    """Move the weights just far enough for this example to have margin 1.

    Crammer and others (2006). If some u has no hinge loss, mistakes are at most R² ‖u‖². One
    wrong label can undo all that it has learnt, so the bound is void where no such u is found.

    >>> [play_match(Pa, a, rounds=200, repeat=5).verdict for a in ("separable", "noisy")]
    ['held', 'void']
    """

    def update(self, x: Vectors, y: Ints) -> None:
        tau = self.tau(y * self.score, self.kernel.diagonal(x))
        self.f.add(tau * y, x)  # w += tau · y · x
        self.hindsight.add(x, y)

    def tau(self, margin: Floats, length2: Floats) -> Floats:
        """The size of the step, given the margin y · w·x and the squared length of x."""
        return hinge(margin) / (length2 + TINY)

    def guarantee(self) -> Guarantee:
        bound = self.hindsight.separable_bound()
        void = np.isinf(bound)
        return Guarantee(
            np.where(void, self.hindsight.rounds, bound),
            on="mistakes",
            void=void,
            void_because="no hyperplane was found that separates the examples",
        )

    def _play_rounds(self, xs: Floats, ys: Ints) -> Floats | None:
        """`predict` and `update` on many recorded rounds, with what they share worked out once."""
        if type(self) not in (Pa, Pa1, Pa2) or not isinstance(self.f, Weights):
            return None  # a subclass may predict or learn in another way
        w, tau, lengths2, margins = self.f.w, self.tau, squares(xs), []
        rounds = zip(xs * ys[..., None].astype(float), lengths2[..., None], strict=True)
        many = self.lanes > 1
        for signed, length2 in rounds:
            margins.append(margin := np.vecdot(w, signed)[:, None])
            if many or margin.item() < 1:  # a lone game can skip its passive rounds
                w += tau(margin, length2) * signed
        self.hindsight.add_rounds(xs, ys, lengths2)
        scores = np.array(margins)[..., 0] * ys
        return np.asarray(scores + 0.0)  # adding 0 turns a score of −0 into 0


class Pa1(Pa):
    """Passive-aggressive, with no step larger than c.

    Crammer and others (2006). For every u with total hinge loss L, mistakes are at most
    max(R², 1 / c) (‖u‖² + 2 c L).

    >>> play_match(Pa1, "noisy", rounds=200, repeat=5).verdict
    'held'
    """

    name = "pa-1"

    def __init__(self, c: float = 1.0) -> None:
        self.c = positive("c", c)

    def tau(self, margin: Floats, length2: Floats) -> Floats:
        return pa1_tau(self.c, margin, length2)

    def guarantee(self) -> Guarantee:
        return Guarantee(pa1_bound(self.c, self.hindsight), on="mistakes")


class Pa2(Pa1):
    """Passive-aggressive, with every step damped by 1 / (2 c).

    Crammer and others (2006). For every u whose squared hinge losses sum to L, mistakes are at
    most (R² + 1 / (2 c)) (‖u‖² + 2 c L).

    >>> play_match(Pa2, "noisy", rounds=200, repeat=5).verdict
    'held'
    """

    name = "pa-2"

    def tau(self, margin: Floats, length2: Floats) -> Floats:
        return hinge(margin) / (length2 + 1 / (2 * self.c))

    def guarantee(self) -> Guarantee:
        def bound(r2: Floats, norm2: Floats, hinge: Floats, hinge2: Floats) -> Floats:
            return (r2 + 1 / (2 * self.c)) * (norm2 + 2 * self.c * hinge2)

        return Guarantee(self.hindsight.least(bound), on="mistakes")


class KernelPa(Pa1):
    """PA-I with a Gaussian kernel, whose boundary can bend.

    Crammer and others (2006). PA-I's bound holds with R = 1 and the kernel's norm. It keeps every
    example that it learns from, so each round takes longer than the last. The default width
    suits standardized features; on points in the unit ball, try `width=0.5`.

    >>> play_match(KernelPa, "separable", rounds=100, repeat=5).verdict
    'held'
    """

    def __init__(self, c: float = 5.0, width: float = 8.0, kernel: KernelName = "gaussian") -> None:
        super().__init__(c)
        self.kernel = kernel_named(kernel, width)

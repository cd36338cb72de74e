"""What theory says of ERM on a finite class that holds the target, after m examples."""

from decimal import Decimal, localcontext
from math import ceil, comb, exp, expm1, log, log1p

import numpy as np

from arena.rules.arrays import Bools, Floats, Ints

MOST_POINTS = 16
"""With up to this many points, every set of them can be listed."""


def enough_examples(size: int, epsilon: float, delta: float) -> int:
    """Return ⌈ln(N/δ)/ε⌉, the sample size that brings the bound down to δ. Fewer often do.

    >>> enough_examples(10, epsilon=0.1, delta=0.05)
    53
    """
    return ceil((log(size) - log(delta)) / epsilon)


def failure_bound(size: int, epsilon: float, m: int) -> float:
    """Return N·exp(−εm), which bounds the chance that a hypothesis of risk ε or more fits m
    examples.

    >>> round(failure_bound(10, epsilon=0.1, m=53), 4)
    0.0499
    """
    return min(1.0, size * exp(-epsilon * m))


def independent_failure(rivals: int, risk: float, m: int) -> float:
    """Return the chance that some rival of this risk fits m examples, if they err independently.

    >>> round(independent_failure(rivals=2, risk=0.5, m=1), 2)
    0.75
    """
    survives = (1 - risk) ** m
    return float(rivals > 0) if survives == 1 else -expm1(rivals * log1p(-survives))


def disjoint_failure(rivals: int, risk: float, m: int) -> float:
    """Return the chance that some rival of this risk fits m examples, if no two err together.

    The sum is that of inclusion and exclusion.

    >>> disjoint_failure(rivals=2, risk=0.5, m=2)
    0.5
    """
    if m < rivals or rivals * (1 - risk) ** m > 40:
        return 1.0  # All are caught with a chance below exp(−40), which a float cannot show.
    # Term j is at most 40^j / j!: they cancel to 17 digits, and vanish long before the 200th.
    with localcontext(prec=60):
        terms = (
            (-1) ** (j + 1) * comb(rivals, j) * max(1 - j * Decimal(risk), Decimal(0)) ** m
            for j in range(1, min(rivals, 200) + 1)
        )
        return float(sum(terms))


def hiding_terms(wrong: Bools, chances: Floats) -> tuple[Floats, Floats]:
    """Return counts c and chances p such that some hypothesis fits m examples with chance Σ c p^m.

    A hypothesis fits if all its errors go unseen, and a set of points goes unseen with chance (1 −
    its mass)^m. Inclusion and exclusion says how often to count each set.

    Args:
        wrong: Where each hypothesis errs, as `[hypothesis, point]`.
        chances: The chance of drawing each point.
    """
    points = wrong.shape[1]
    # The index is a set of unseen points, with a bit for each point.
    hides = np.zeros(2**points, dtype=bool)
    hides[wrong @ (1 << np.arange(points))] = True
    for point in range(points):
        halves = hides.reshape(-1, 2, 1 << point)
        halves[:, 1] |= halves[:, 0]
    counts, rest = hides.astype(float), np.zeros(2**points)
    for point in range(points):
        pairs = counts.reshape(-1, 2, 1 << point)
        pairs[:, 1] -= pairs[:, 0]
        rest.reshape(-1, 2, 1 << point)[:, 0] += chances[point]
    # Adding up the counts of equal chances first keeps their cancellation exact.
    levels, places = np.unique(rest, return_inverse=True)
    counts = np.bincount(places, counts).astype(float)
    return counts[counts != 0], levels[counts != 0]


def memorizer_risk(chances: Floats, labels: Ints, m: int) -> float:
    """Return the memorizer's mean risk: it is wrong on the points labelled 1 that it
    has not seen.
    """
    return float((chances * labels) @ (1 - chances) ** m)

"""Integrals over [0, 1], for the learners that work out their odds instead of sampling."""

from functools import lru_cache

from numpy.polynomial.legendre import leggauss

from arena import Floats


@lru_cache(maxsize=8)
def gauss_legendre(count: int) -> tuple[Floats, Floats]:
    """Nodes and weights that integrate every polynomial of a degree below 2 * count exactly.

    >>> nodes, weights = gauss_legendre(2)
    >>> float(round(weights @ nodes**3, 12))
    0.25
    """
    nodes, weights = leggauss(count)
    return (nodes + 1) / 2, weights / 2

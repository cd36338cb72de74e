"""The mixture of all constant-rebalanced portfolios of two assets, at any length of game.

The portfolio that keeps the share b in asset 0 has a wealth that is a polynomial in b. Counting its
coefficients is exact, but round t then costs t steps. So the counting starts afresh after each
short block of rounds, and the wealth from earlier blocks is kept at the nodes of a quadrature rule.
"""

from functools import lru_cache
from math import ceil, log10, sqrt

import numpy as np

from arena import Floats

from ..softmin import softmin

LONGEST_BLOCK = 48


def node_count(a: float, rounds: int) -> int:
    """Return how many nodes integrate any wealth to a relative error of about 1e-10.

    A wealth is a positive mix of the terms b^k (1 − b)^(T − k). In the angle θ, where
    b = cos²(θ / 2), each term is a bell of width 1 / √T, so about √T evenly spaced angles suffice.
    """
    return ceil(7 * sqrt(rounds + 2 * a)) + 8


@lru_cache(maxsize=4)
def beta_quadrature(a: float, count: int) -> tuple[Floats, Floats]:
    """Return nodes b and weights for the mean under a Beta(a, a) prior, where a is at most 1.

    With a = 1 this is Fejér's first rule.

    >>> b, weights = beta_quadrature(1, 8)
    >>> float(round(weights @ b**3, 12))
    0.25
    """
    j = np.arange(1, (count + 1) // 2)
    cosines = np.cumprod((j - 0.5 - a) / (j - 0.5 + a))  # the mean of cos 2jθ
    series = np.concatenate([[1], 2 * cosines * np.exp(1j * np.pi * j / count)])
    theta = (np.arange(count) + 0.5) * np.pi / count
    return np.cos(theta / 2) ** 2, np.fft.ifft(series, count).real


class Mixture:
    """Cover's portfolio under a Beta(a, a) prior, where no relative is below `floor` of the other.

    Parameters:
        a: The prior's parameter.
        rounds: The length of the game.
        lanes: How many games are played at once.
        floor: The least ratio of two relatives. A block is so short that no wealth underflows.
    """

    def __init__(self, a: float, rounds: int, lanes: int, floor: float) -> None:
        whole = ceil(a) - 1  # This part of the prior acts as so many past wins of each asset.
        b, self.prior = beta_quadrature(a - whole, node_count(a, rounds))
        rest = b[::-1]  # 1 − b, without the loss of digits near 1
        self.losses = np.tile(-whole * np.log(b * rest), (lanes, 1))
        self.block = min(LONGEST_BLOCK, rounds, int(240 / max(1, -log10(floor))))
        k = np.arange(self.block + 1)[:, None]
        self.terms = b**k * rest ** (self.block - k)
        self._start_block()

    def _start_block(self) -> None:
        # means[-1][lane, k] is the mean of b^k (1 − b)^(n − k), where n counts the next round.
        self.means = [(self.prior * softmin(self.losses)) @ self.terms.T]
        while len(self.means) < self.block:
            self.means.append(self.means[-1][:, 1:] + self.means[-1][:, :-1])
        self.wealth = np.ones((len(self.losses), 1))
        """The coefficients of those terms in what b has made in this block."""

    def portfolio(self) -> Floats:
        """Return the mean of (b, 1 − b), where each b counts as much as its wealth."""
        means = self.means[-1]
        w = np.stack([np.vecdot(self.wealth, each) for each in (means[:, 1:], means[:, :-1])], 1)
        return np.asarray(w / w.sum(axis=1, keepdims=True))

    def grow(self, y: Floats) -> None:
        """Multiply each wealth by b y[0] + (1 − b) y[1]."""
        y = y / y.max(axis=1, keepdims=True)
        wealth = np.zeros((len(y), self.wealth.shape[1] + 1))
        wealth[:, 1:] = self.wealth * y[:, :1]
        wealth[:, :-1] += self.wealth * y[:, 1:]
        self.wealth = wealth
        self.means.pop()
        if not self.means:
            self.losses -= np.log(wealth @ self.terms)
            self._start_block()

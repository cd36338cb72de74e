"""Exact play with two assets, by counting.

Any such portfolio splits its money among all the ways of holding one asset in each round. The
strategies here treat alike the ways that held asset 0 equally often, k times in n rounds.
"""

from functools import lru_cache
from math import isqrt

import numpy as np

from arena import Floats

from ..softmin import softmin

MOST_ROUNDS = 20_000
"""Round n costs n steps, so the work grows with the square of the game's length."""


class Holdings:
    """Keeps ln q[lane, k], the money that has been in asset 0 for k of the rounds so far.

    Logarithms keep the tails, which would underflow and can matter later.
    """

    def __init__(self, lanes: int) -> None:
        self.log_q = np.zeros((lanes, 1))

    def portfolio(self, p: Floats) -> Floats:
        """The weights, if the money at k puts the share p[k, i] into asset i."""
        return np.asarray(softmin(-self.log_q) @ p)

    def grow(self, p: Floats, y: Floats) -> None:
        """Invest the money at each k by the shares p[k], and apply the price relatives y."""
        with np.errstate(divide="ignore"):  # a share may be 0
            log_p, log_y = np.log(p), np.log(y)
        up, level = (self.log_q + log_p[:, i] + log_y[:, i, None] for i in (0, 1))
        between = np.logaddexp(up[:, :-1], level[:, 1:])
        self.log_q = np.concatenate([level[:, :1], between, up[:, -1:]], axis=1)


class RaceValues:
    """ln Z(n, k): the best fixed portfolio's wealth, summed over all ways to end a horse race.

    Z(T, k) = (k/T)^k (1 − k/T)^(T − k), and Z(n, k) = Z(n + 1, k) + Z(n + 1, k + 1). The whole
    triangle is large, so every sqrt(T)-th row is kept and those between are worked out again.
    """

    def __init__(self, rounds: int) -> None:
        self.rounds, self.stride = rounds, isqrt(rounds)
        k = np.arange(rounds + 1.0)
        wins: Floats = k * np.log(np.maximum(k, 1) / rounds)
        self.kept = {rounds: wins + wins[::-1]}
        self.near: dict[int, Floats] = {}
        row = self.kept[rounds]
        for n in reversed(range(rounds)):
            row = np.logaddexp(row[:-1], row[1:])
            if n % self.stride == 0:
                self.kept[n] = row

    def row(self, n: int) -> Floats:
        """Return ln Z(n, k) for every k."""
        near = self.near
        if n not in near:
            top = min(self.rounds, (n // self.stride + 1) * self.stride)
            near = {top: self.kept[top]}
            for m in reversed(range(n, top)):
                near[m] = np.logaddexp(near[m + 1][:-1], near[m + 1][1:])
            self.near = near
        return near[n]


race_values = lru_cache(maxsize=4)(RaceValues)

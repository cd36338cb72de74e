"""Adversaries that choose the queries and the clicks."""

import numpy as np

from arena import Floats, Ints, LaneAdversary

from ..parameters import between, positive
from .clicks import documents_of


class Contrarian(LaneAdversary):
    """Click the document that is expected to come last.

    A ranker whose order is known suffers regret of at least T (n − 1) / 2.

    >>> play_match("move-to-front", Contrarian, size=3, rounds=30, repeat=1).regret
    30.0
    """

    game = "ranking"

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        return np.asarray(shown.argmax(axis=1))


class Zipf(LaneAdversary):
    """Click the k-th favourite document with odds in proportion to 1 / k ** exponent.

    Zipf (1949). Each game and query has favourites of its own.

    >>> play_match("frequency-count", Zipf, rounds=200, repeat=20).regret < 20
    True
    """

    game = "ranking"
    oblivious = True

    def __init__(self, exponent: float = 1.0) -> None:
        self.exponent = between("exponent", exponent, 0, 100)

    def start(self) -> None:
        self.documents = documents_of(self.rules)
        self.cumulative = (np.arange(1.0, self.rules.size + 1) ** -self.exponent).cumsum()
        self.rows = np.arange(self.lanes)
        self.choose_favourites()

    def choose_favourites(self) -> None:
        """Draw a new order of popularity for each query's documents."""
        luck = self.rng.random((self.lanes, self.rules.queries, self.rules.size))
        absent = np.arange(self.rules.size) >= self.documents[:, None]
        self.favourites = np.where(absent, 2, luck).argsort()

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        last = self.documents[x] - 1
        drawn = self.rng.random(self.lanes) * self.cumulative[last]
        k = np.minimum(self.cumulative.searchsorted(drawn, side="right"), last)
        return np.asarray(self.favourites[self.rows, x, k])


class DriftingTastes(Zipf):
    """Zipf clicks, with new favourites every `period` rounds.

    No fixed order suits every period, so a ranker that forgets can have negative regret.

    >>> play_match("move-to-front", DriftingTastes, size=20, rounds=600, repeat=20).regret < 0
    True
    """

    def __init__(self, exponent: float = 1.5, period: int = 100) -> None:
        super().__init__(exponent)
        self.period = positive("period", period)
        self.t = 0

    def update(self, x: Ints, y: Ints) -> None:
        self.t += 1
        if self.t % self.period == 0:
            self.choose_favourites()

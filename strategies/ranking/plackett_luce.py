"""The Plackett-Luce ranker, which draws a random order that favours clicked documents."""

from math import log, sqrt

import numpy as np

from arena import Guarantee, Ints, Lottery

from ..parameters import positive
from .clicks import ClickCounter


class PlackettLuce(ClickCounter):
    """Sort the documents by eta * their clicks, plus noise.

    Ailon (2014). Each pair of documents is then a Hedge with two experts, and a click touches
    n − 1 pairs. With the default rate and one query, regret is at most (n − 1) sqrt(n T ln 2) / 2.

    >>> result = play_match(PlackettLuce, "contrarian", size=5, rounds=100, repeat=1)
    >>> round(result.bound, 1), result.verdict
    (37.2, 'held')
    """

    def __init__(self, eta: float | None = None) -> None:
        self.given_eta = positive("eta", eta)

    def start(self) -> None:
        super().start()
        # This minimizes the bound if every query is asked equally often.
        n = np.maximum(self.documents, 2)
        pairs, touched = (n * (n - 1) / 2).sum(), (n - 1).mean() * self.rules.rounds
        self.eta = self.given_eta or sqrt(8 * pairs * log(2) / touched)

    def predict(self, x: Ints) -> Lottery:
        return Lottery(self.eta * self.clicks[self.rows, x])

    def guarantee(self) -> Guarantee:
        touched = self.clicks.sum(axis=2) @ (self.documents - 1)
        return Guarantee(self.pairs() * log(2) / self.eta + self.eta * touched / 8)

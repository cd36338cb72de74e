"""Multiplicative updates, for when few of many features matter."""

from math import ceil, log2

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from .longest_or import LongestOr


class Winnow(LaneLearner):
    """After a mistake, double or halve the weights of the features that were on.

    Littlestone (1988). A feature is on when it is above 0. If the label is the OR of k of the n
    features, mistakes are at most 3 k ⌈log₂ n⌉ + 1, where the Perceptron's grow with n itself.

    >>> result = play_match(Winnow, "disjunction", size=64, rounds=500, repeat=10)
    >>> result.bound, result.verdict
    (37.0, 'held')
    """

    game = "classification"

    def start(self) -> None:
        self.w = np.ones((self.lanes, self.rules.size))
        self.disjunction = LongestOr(self.lanes, self.rules.size)

    def predict(self, x: Floats) -> Floats:
        self.score: Floats = np.asarray(np.vecdot(self.w, x > 0) - self.rules.size)
        return self.score

    def update(self, x: Floats, y: Floats) -> None:
        wrong = (self.score >= 0) != (y > 0)
        self.w *= np.where(x > 0, 2.0 ** (wrong * y)[:, None], 1)
        self.disjunction.add(x, y, wrong)

    def guarantee(self) -> Guarantee:
        bound = 3.0 * self.disjunction.k() * ceil(log2(self.rules.size)) + 1
        return Guarantee(bound, on="mistakes", void=self.disjunction.refuted())

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        return {} if points is None else {"scores": (points > 0) @ self.w[0] - self.rules.size}

"""Winnow, whose multiplicative updates suit tasks in which few of many features matter."""

from math import ceil, log2

import numpy as np

from arena import Floats, Guarantee, Ints, LaneLearner, Vectors

from .longest_or import LongestOr, features_on


class Winnow(LaneLearner):
    """After a mistake, double or halve the weights of the features that were on.

    Littlestone (1988). A feature is on when it is above 0. If the label is the OR of k of the n
    features, mistakes are at most 3 k ⌈log₂ n⌉ + 1, where the Perceptron's grow with n itself.

    >>> result = play_match(Winnow, "disjunction", size=64, rounds=500, repeat=10)
    >>> result.bound, result.verdict
    (37.0, 'held')
    """

    game = "classification"
    sparse = True

    def start(self) -> None:
        self.w = np.ones((self.lanes, self.rules.size))
        self.disjunction = LongestOr(self.lanes, self.rules.size)

    def predict(self, x: Vectors) -> Floats:
        self.features, self.on = features_on(x)
        self.score: Floats = np.asarray(
            np.vecdot(self.w[:, self.features], self.on) - self.rules.size
        )
        return self.score

    def update(self, x: Vectors, y: Ints) -> None:
        wrong = (self.score >= 0) != (y > 0)
        self.w[:, self.features] *= np.where(self.on, 2.0 ** (wrong * y)[:, None], 1)
        self.disjunction.add(self.features, self.on, y, wrong)

    def guarantee(self) -> Guarantee:
        bound = 3.0 * self.disjunction.k() * ceil(log2(self.rules.size)) + 1
        void, cause = self.disjunction.refuted(), "no OR of the features fits the labels"
        return Guarantee(bound, on="mistakes", void=void, void_because=cause)

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        if points is None:
            return {"coefficients": self.w[0].copy()}
        return {"scores": (points > 0) @ self.w[0] - self.rules.size}

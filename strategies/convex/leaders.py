"""Learners that play the best point of the past, without and with a regularizer."""

from bisect import insort
from math import log, sqrt

import numpy as np

from arena import ConvexProblem, Floats, Guarantee, Rules

from ..experts.hedge import tuned_rate
from ..parameters import positive
from ..softmin import softmin
from .learner import PointLearner


class FollowTheLeader(PointLearner):
    """Play the point that would have done best so far.

    A linear loss throws it from one edge of the domain to the other, for regret T − 1/2. The
    quadratic loss is curved, so the leader is the mean and moves little: regret is at most
    D² (1 + 1/2 + ... + 1/T) / 2, where D is the domain's diameter.

    >>> play_match("follow-the-leader", "alternating", game="convex", rounds=100).regret
    99.5
    """

    def start(self) -> None:
        super().start()
        self.total = np.zeros_like(self.w)
        self.harmonic = 0.0
        self.in_order: list[list[float]] = [[] for _ in range(self.w.size)]

    def predict(self, x: None) -> Floats:
        return self.w

    def update(self, x: None, y: Floats) -> None:
        self.t += 1
        self.total += y
        self.harmonic += 1 / self.t
        if self.problem.loss == "linear":
            self.w = self.problem.lowest(self.total)
        elif self.problem.loss == "quadratic":
            self.w = self.total / self.t
        else:
            self.w = self.lower_medians(y)

    def lower_medians(self, y: Floats) -> Floats:
        """Take in y, and return each coordinate's median, which minimizes the absolute loss."""
        for column, value in zip(self.in_order, y.ravel().tolist(), strict=True):
            insort(column, value)
        return np.reshape([column[(self.t - 1) // 2] for column in self.in_order], y.shape)

    def guarantee(self) -> Guarantee | None:
        if self.problem.loss != "quadratic":
            return None
        return Guarantee(self.problem.diameter**2 * self.harmonic / 2)


class Ftrl(PointLearner):
    """Follow the regularized leader: add up the gradients, and project only to play.

    Shalev-Shwartz (2007); also called lazy gradient descent, or dual averaging. With the rate
    ρ / (G sqrt(2t)), regret is at most ρ G sqrt(2t) in every round, where ρ is the largest
    distance from the centre and G the longest gradient.

    >>> match = play_match("ftrl", "alternating", rounds=200)
    >>> match.bound, match.verdict
    (20.0, 'held')
    """

    def start(self) -> None:
        super().start()
        self.total = np.zeros_like(self.w)

    def predict(self, x: None) -> Floats:
        problem = self.problem
        eta = problem.radius / (problem.lipschitz * sqrt(2 * (self.t + 1)))
        self.w = problem.project(problem.centre - eta * self.total)
        return self.w

    def update(self, x: None, y: Floats) -> None:
        self.total += self.problem.gradient(self.w, y)
        self.t += 1

    def guarantee(self) -> Guarantee:
        return Guarantee(self.problem.radius * self.problem.lipschitz * sqrt(2 * self.t))


class MirrorDescent(PointLearner):
    """On the simplex, weight each coordinate by exp(-eta * its total gradient).

    Nemirovski and Yudin (1983), with entropy as the regularizer. This is Hedge, with gradients
    for costs. If a gradient's entries differ by at most B, regret is at most
    ln d / eta + eta B² T / 8, which the default rate makes B sqrt(T ln d / 2). It needs
    `--domain simplex`.

    >>> round(play_match("mirror-descent", "alternating", size=2, rounds=100).bound, 2)
    8.33
    """

    def __init__(self, eta: float | None = None) -> None:
        self.given_eta = positive("eta", eta)

    def preferred_options(self) -> dict[str, str]:
        return {"domain": "simplex"}

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return ConvexProblem(rules).domain == "simplex"

    def start(self) -> None:
        super().start()
        self.spread = sqrt(2) if self.problem.loss == "linear" else 2.0  # B
        self.eta = self.given_eta or tuned_rate(self.rules.size, self.rules.rounds) / self.spread
        self.total = np.zeros_like(self.w)

    def predict(self, x: None) -> Floats:
        self.w = softmin(self.eta * self.total)
        return self.w

    def update(self, x: None, y: Floats) -> None:
        self.total += self.problem.gradient(self.w, y)
        self.t += 1

    def guarantee(self) -> Guarantee:
        return Guarantee(log(self.rules.size) / self.eta + self.eta * self.spread**2 * self.t / 8)

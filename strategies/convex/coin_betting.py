"""Coin betting, which learns without a learning rate."""

from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee

from .learner import PointLearner


class CoinBetting(PointLearner):
    """Bet a share of the winnings so far on the direction that has paid; there is no rate to tune.

    Orabona and Pál (2016), with the Krichevsky-Trofimov bettor, kept in the domain as by Cutkosky
    and Orabona (2018). Regret is at most G (1 + ρ sqrt(t ln(1 + 24 t² ρ²))), where G is the longest
    gradient and ρ the largest distance from the centre.

    >>> play_match("coin-betting", "contrarian", rounds=100).verdict
    'held'
    """

    def start(self) -> None:
        super().start()
        self.wealth = self.zeros() + 1
        self.theta = np.zeros_like(self.w)

    def predict(self, x: None) -> Floats:
        self.bet = self.wealth[:, None] * self.theta / (self.t + 1)
        self.w = self.problem.project(self.problem.centre + self.bet)
        return self.w

    def update(self, x: None, y: Floats) -> None:
        h = self.problem.gradient(self.w, y) / self.problem.lipschitz
        # A bet that lies outside the domain must not be paid for going farther out.
        outward = self.problem.centre + self.bet - self.w
        squared = np.vecdot(outward, outward)
        push = np.minimum(0, np.vecdot(h, outward)) / np.where(squared > 1e-18, squared, np.inf)
        h -= push[:, None] * outward
        self.wealth -= np.vecdot(h, self.bet)
        self.theta -= h
        self.t += 1

    def guarantee(self) -> Guarantee:
        lipschitz, rho, t = self.problem.lipschitz, self.problem.radius, self.t
        return Guarantee(lipschitz * (1 + rho * sqrt(t * log(1 + 24 * (t * rho) ** 2))))

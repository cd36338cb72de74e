"""Optimism in the face of uncertainty."""

from math import log, pi, sqrt

import numpy as np

from arena import Floats, Guarantee, Ints, LaneLearner


class Ucb1(LaneLearner):
    """Pull the arm whose mean cost could still be the lowest.

    Auer, Cesa-Bianchi and Fischer (2002). On i.i.d. costs, an arm that is worse by Δ is pulled
    at most 8 ln T / Δ² + 1 + π²/3 times on average. Whatever the gaps, pseudo-regret is then at
    most sqrt((K − 1) T (8 ln T + 1 + π²/3)). It never tosses a coin, so the contrarian beats it:

    >>> result = play_match(Ucb1, "contrarian", game="bandit", size=5, rounds=100)
    >>> result.regret, result.verdict
    (80.0, 'void')
    """

    game = "bandit"

    def start(self) -> None:
        self.costs = self.zeros(self.rules.size)
        self.pulls = self.zeros(self.rules.size)
        self.rows = np.arange(self.lanes)
        self.t = 0

    def predict(self, x: None) -> Floats:
        odds = self.zeros(self.rules.size)
        if self.t < self.rules.size:
            odds[:, self.t] = 1
        else:
            hope = self.costs / self.pulls - np.sqrt(2 * log(self.t) / self.pulls)
            odds[self.rows, hope.argmin(axis=1)] = 1
        return odds

    def update(self, x: None, y: tuple[Ints, Floats]) -> None:
        arm, cost = y
        self.costs[self.rows, arm] += cost
        self.pulls[self.rows, arm] += 1
        self.t += 1

    def guarantee(self) -> Guarantee:
        per_arm = 8 * log(max(1, self.t)) + 1 + pi**2 / 3
        bound = sqrt((self.rules.size - 1) * self.t * per_arm)
        return Guarantee(bound, on="pseudo_regret", on_average=True, needs_iid=True)

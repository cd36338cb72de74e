"""UCB1, a learner for the bandit game. Edit it, and test it with `arena check`."""

from math import log, pi, sqrt

import numpy as np

from arena import Guarantee, Learner


class Ucb1(Learner):
    """Pull the arm whose mean cost could still be the lowest: mean - sqrt(2 ln t / pulls).

    Theorem (Auer, Cesa-Bianchi and Fischer, 2002). On i.i.d. costs, an arm that is worse by Δ is
    pulled at most 8 ln T / Δ² + 1 + π²/3 times on average. With K arms, pseudo-regret is then at
    most sqrt((K - 1) T (8 ln T + 1 + π²/3)).
    """

    game = "bandit"

    def start(self):
        self.costs = np.zeros(self.rules.size)
        self.pulls = np.zeros(self.rules.size)
        self.t = 0

    def predict(self, x):
        odds = np.zeros(self.rules.size)
        if self.t < self.rules.size:  # Try every arm once.
            odds[self.t] = 1
        else:
            hope = self.costs / self.pulls - np.sqrt(2 * log(self.t) / self.pulls)
            odds[hope.argmin()] = 1
        return odds

    def update(self, x, y):
        arm, cost = y
        self.costs[arm] += cost
        self.pulls[arm] += 1
        self.t += 1

    def guarantee(self):
        per_arm = 8 * log(max(1, self.t)) + 1 + pi**2 / 3
        bound = sqrt((self.rules.size - 1) * self.t * per_arm)
        return Guarantee(bound, on="pseudo_regret", on_average=True, needs_iid=True)

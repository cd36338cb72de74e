"""Explore, then commit (Robbins, 1952)."""

from math import log, sqrt

import numpy as np

from arena import Guarantee, Learner


class ExploreThenCommit(Learner):
    """Pull each of the K arms m times, and then for ever the one that has cost least.

    On i.i.d. costs, pseudo-regret is at most m (K − 1) + T √(ln K / (2m)). With m near
    (T / K)^(2/3), that grows as T^(2/3).
    """

    game = "bandit"

    def start(self):
        self.K, self.T = self.rules.size, self.rules.rounds
        self.m = 1
        while self.m**3 * self.K**2 < self.T**2:
            self.m += 1
        self.costs = np.zeros(self.K)
        self.t = 0

    def predict(self, x):
        odds = np.zeros(self.K)
        odds[self.t % self.K if self.t < self.m * self.K else np.argmin(self.costs)] = 1
        return odds

    def update(self, x, y):
        arm, cost = y
        if self.t < self.m * self.K:
            self.costs[arm] += cost
        self.t += 1

    def guarantee(self):
        bound = self.m * (self.K - 1) + self.T * sqrt(log(self.K) / (2 * self.m))
        return Guarantee(bound, on="pseudo_regret", on_average=True, needs_iid=True)

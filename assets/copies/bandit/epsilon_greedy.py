"""ε-greedy (Sutton and Barto, 1998)."""

import numpy as np

from arena import Learner


class EpsilonGreedy(Learner):
    """Give each of the K arms the odds ε / K, and the rest to the arm with the least mean cost.

    A constant ε has linear regret. With ε = (K / t)^(1/3), regret on i.i.d. costs is of order
    T^(2/3), up to logarithms.
    """

    game = "bandit"

    def start(self):
        self.costs = np.zeros(self.rules.size)
        self.pulls = np.zeros(self.rules.size)

    def predict(self, x):
        K, t = self.rules.size, self.pulls.sum() + 1
        epsilon = min(1, (K / t) ** (1 / 3))
        odds = np.full(K, epsilon / K)
        odds[np.argmin(self.costs / np.maximum(self.pulls, 1))] += 1 - epsilon
        return odds

    def update(self, x, y):
        arm, cost = y
        self.costs[arm] += cost
        self.pulls[arm] += 1

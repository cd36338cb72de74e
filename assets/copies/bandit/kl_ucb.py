"""KL-UCB (Garivier and Cappé, 2011)."""

from math import log, sqrt

import numpy as np

from arena import Guarantee, Learner


def kl(p, q):
    """The relative entropy of two coins, with 0 ln 0 = 0."""
    return sum(a * log(a / b) for a, b in ((p, q), (1 - p, 1 - q)) if a > 0)


class KlUcb(Learner):
    """Pull the arm with the least index: the least q with pulls · kl(mean, q) ≤ ln f(t).

    Here f(t) = 1 + t (ln t)². On i.i.d. costs, with A = 2 ln f(T) + 41, pseudo-regret is at most
    the sum of A / Δ over the arms' gaps Δ, and at most √((K − 1) T A).
    """

    game = "bandit"

    def start(self):
        self.costs = [0.0] * self.rules.size
        self.pulls = [0] * self.rules.size

    def index(self, arm, t):
        mean = self.costs[arm] / self.pulls[arm]
        allowed = log(1 + t * log(t) ** 2) / self.pulls[arm]
        low, high = 0.0, mean
        for _ in range(50):
            q = (low + high) / 2
            low, high = (low, q) if kl(mean, q) <= allowed else (q, high)
        return high

    def predict(self, x):
        K, t = self.rules.size, sum(self.pulls) + 1
        odds = np.zeros(K)
        odds[t - 1 if t <= K else np.argmin([self.index(arm, t) for arm in range(K)])] = 1
        return odds

    def update(self, x, y):
        arm, cost = y
        self.costs[arm] += cost
        self.pulls[arm] += 1

    def guarantee(self):
        K, T = self.rules.size, self.rules.rounds
        bound = sqrt((K - 1) * T * (2 * log(1 + T * log(T) ** 2) + 41))
        return Guarantee(bound, on="pseudo_regret", on_average=True, needs_iid=True)

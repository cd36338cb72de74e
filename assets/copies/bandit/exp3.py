"""Exp3, a learner for the bandit game. Edit it, and test it with `arena check`."""

from math import log, sqrt

import numpy as np

from arena import Guarantee, Learner


class Exp3(Learner):
    """Run Hedge on estimates: the cost that was seen, divided by the odds of seeing it.

    Theorem (Auer, Cesa-Bianchi, Freund and Schapire, 2002). With K arms and T rounds,
    pseudo-regret is at most ln K / eta + eta K T / 2. The rate eta = sqrt(2 ln K / (T K)) makes
    that sqrt(2 T K ln K). It is a promise about the mean of many games, not about each.
    """

    game = "bandit"

    def __init__(self, eta=None):
        self.eta = eta

    def start(self):
        if self.eta is None:
            arms = max(2, self.rules.size)
            self.eta = sqrt(2 * log(arms) / (self.rules.rounds * arms))
        self.estimates = np.zeros(self.rules.size)
        self.t = 0

    def predict(self, x):
        # Counting from the best arm keeps the weights from all underflowing to 0.
        weights = np.exp(-self.eta * (self.estimates - self.estimates.min()))
        self.odds = weights / weights.sum()
        return self.odds

    def update(self, x, y):
        arm, cost = y  # The referee drew this arm, and the others' costs stay hidden.
        self.estimates[arm] += cost / self.odds[arm]
        self.t += 1

    def guarantee(self):
        arms = self.rules.size
        bound = log(arms) / self.eta + self.eta * arms * self.t / 2
        return Guarantee(bound, on="pseudo_regret", on_average=True)

"""Soft-Bayes (Orseau, Lattimore and Legg, 2017)."""

from math import log, sqrt

import numpy as np

from arena import Guarantee, Learner


class SoftBayes(Learner):
    """Multiply each weight by 1 − η + η g_i, where g = y / (w·y).

    With η = 1 / (1 + √(T d / ln d)), regret is at most 2 √(T d ln d) + ln d, however far an asset
    may fall in one round.
    """

    game = "portfolio"

    def start(self):
        d = self.rules.size
        self.eta = 1 / (1 + sqrt(self.rules.rounds * d / log(max(d, 2))))
        self.w = np.full(d, 1 / d)

    def predict(self, x):
        return self.w

    def update(self, x, y):
        self.w = self.w * (1 - self.eta + self.eta * y / (self.w @ y))

    def guarantee(self):
        d = self.rules.size
        return Guarantee(2 * sqrt(self.rules.rounds * d * log(d)) + log(d))

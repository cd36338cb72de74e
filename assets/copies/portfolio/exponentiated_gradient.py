"""Exponentiated gradient (Helmbold, Schapire, Singer and Warmuth, 1998)."""

from math import log

import numpy as np

from arena import Guarantee, Learner


class ExponentiatedGradient(Learner):
    """Weight asset i in proportion to exp(η Σ g_i), where g = y / (w·y).

    Regret is at most ln d / η + (η / 8) Σ (max g − min g)². With the floor r, the rate
    η = r √(8 ln d / T) makes that √(T ln d / 2) / r; the default is the customary one.
    """

    game = "portfolio"

    def __init__(self, eta: float = 0.05):
        self.eta = eta

    def start(self):
        self.total = np.zeros(self.rules.size)
        self.squared_ranges = 0.0

    def predict(self, x):
        # Measured from the largest total, the weights cannot overflow.
        weights = np.exp(self.eta * (self.total - self.total.max()))
        self.w = weights / weights.sum()
        return self.w

    def update(self, x, y):
        g = y / (self.w @ y)
        self.total += g
        self.squared_ranges += (g.max() - g.min()) ** 2

    def guarantee(self):
        return Guarantee(log(self.rules.size) / self.eta + self.eta * self.squared_ranges / 8)

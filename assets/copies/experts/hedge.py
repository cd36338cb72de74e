"""Hedge, a learner for the experts game. Edit it, and test it with `arena check`."""

from math import log, sqrt

import numpy as np

from arena import Guarantee, Learner


class Hedge(Learner):
    """Trust each expert in proportion to exp(-eta * its total loss).

    Theorem (Freund and Schapire, 1997). With N experts and T rounds, regret is at most
    ln N / eta + eta T / 8. The rate eta = sqrt(8 ln N / T) makes that sqrt(T ln N / 2).
    """

    game = "experts"

    def __init__(self, eta=None):
        self.eta = eta

    def start(self):
        if self.eta is None:
            self.eta = sqrt(8 * log(max(2, self.rules.size)) / self.rules.rounds)
        self.losses = np.zeros(self.rules.size)
        self.t = 0

    def predict(self, x):
        # Counting from the best expert keeps the weights from all underflowing to 0.
        weights = np.exp(-self.eta * (self.losses - self.losses.min()))
        return weights / weights.sum()

    def update(self, x, y):
        # y[i] is what expert i cost this round.
        self.losses += y
        self.t += 1

    def guarantee(self):
        return Guarantee(log(self.rules.size) / self.eta + self.eta * self.t / 8)

"""Weighted Majority, a learner for the binary game. Edit it, and test it with `arena check`."""

from math import log

import numpy as np

from arena import Guarantee, Learner


class WeightedMajority(Learner):
    """Follow a weighted vote, and multiply the weight of each wrong hypothesis by beta.

    Theorem (Littlestone and Warmuth, 1994). If the best of N hypotheses errs L times, there are
    at most (ln N + L ln(1 / beta)) / ln(2 / (1 + beta)) mistakes.
    """

    game = "binary"

    def __init__(self, beta=0.5):
        self.beta = beta

    def start(self):
        self.errors = np.zeros(self.rules.size)

    def predict(self, x):
        # Counting from the best hypothesis keeps the weights from all underflowing to 0.
        weights = self.beta ** (self.errors - self.errors.min())
        vote = weights @ x / weights.sum()  # x[h] is what hypothesis h says.
        return 1 if vote >= 0.5 - 1e-15 else 0  # A tie gives 1, however it was rounded.

    def update(self, x, y):
        self.errors += x != y

    def guarantee(self):
        n, best, beta = self.rules.size, self.errors.min(), self.beta
        return Guarantee((log(n) + best * log(1 / beta)) / log(2 / (1 + beta)), on="mistakes")

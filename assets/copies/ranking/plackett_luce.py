"""Plackett-Luce, a learner for the ranking game. Edit it, and test it with `arena check`."""

from math import log, sqrt

import numpy as np

from arena import Guarantee, Learner, Lottery


class PlackettLuce(Learner):
    """Sort the documents by eta * their clicks, plus noise.

    Theorem (Ailon, 2014). Each pair of the n documents is then a Hedge with two experts, and a
    click touches n - 1 pairs. So regret is at most pairs · ln 2 / eta + eta (n - 1) T / 8. With
    one query, the default rate makes that (n - 1) sqrt(n T ln 2) / 2.
    """

    game = "ranking"

    def __init__(self, eta=None):
        self.eta = eta

    def start(self):
        rules = self.rules
        if self.eta is None:
            self.eta = sqrt(4 * rules.size * rules.queries * log(2) / rules.rounds)
        self.clicks = np.zeros((rules.queries, rules.size))

    def predict(self, x):
        # x is the query. The referee adds Gumbel noise to these scores, and sorts by them.
        return Lottery(self.eta * self.clicks[x])

    def update(self, x, y):
        # y is the document that was clicked.
        self.clicks[x, y] += 1

    def guarantee(self):
        n, t = self.rules.size, self.clicks.sum()
        pairs = self.clicks.any(axis=1).sum() * n * (n - 1) / 2  # Each query asked has its own.
        return Guarantee(pairs * log(2) / self.eta + self.eta * (n - 1) * t / 8)

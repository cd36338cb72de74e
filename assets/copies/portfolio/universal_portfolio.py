"""Cover's universal portfolio (1991), exactly, for two assets. Play it with --size 2."""

from math import log

import numpy as np

from arena import Guarantee, Learner


class UniversalPortfolio(Learner):
    """Give equal money to every constant-rebalanced portfolio, and let each keep what it makes.

    That equals splitting the money among all ways of holding one asset a round: the part q_k that
    has held asset 0 in k of n rounds next gives it the share p_k = (k + 1) / (n + 2). Regret is at
    most ln(T + 1).
    """

    game = "portfolio"

    @classmethod
    def supports(cls, rules):
        return rules.size == 2

    def start(self):
        self.log_q = np.zeros(1)  # as logarithms, since tails that underflow can matter later

    def predict(self, x):
        n = len(self.log_q) - 1
        self.p = (np.arange(n + 1) + 1) / (n + 2)
        q = np.exp(self.log_q - self.log_q.max())
        share = q @ self.p / q.sum()
        return [share, 1 - share]

    def update(self, x, y):
        in_first = self.log_q + np.log(self.p * y[0])
        in_second = self.log_q + np.log((1 - self.p) * y[1])
        self.log_q = np.logaddexp(np.append(-np.inf, in_first), np.append(in_second, -np.inf))

    def guarantee(self):
        return Guarantee(log(self.rules.rounds + 1))

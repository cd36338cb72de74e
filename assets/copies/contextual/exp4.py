"""Exp4 (Auer, Cesa-Bianchi, Freund and Schapire, 2002)."""

from math import log, sqrt

import numpy as np

from arena import Guarantee, Learner


class Exp4(Learner):
    """Trust policy j in proportion to exp(−η E_j), and play the mix of their advice.

    When arm I costs ℓ, every E_j grows by x[j][I] ℓ / w_I. With N policies, K arms and
    η = √(2 ln N / (T K)), pseudo-regret is at most √(2 T K ln N).
    """

    game = "contextual"

    @classmethod
    def supports(cls, rules):
        return rules.options["context"] == "advice"

    def start(self):
        self.N, self.K, self.T = self.rules.options["policies"], self.rules.size, self.rules.rounds
        self.eta = sqrt(2 * log(self.N) / (self.T * self.K))
        self.estimates = np.zeros(self.N)

    def predict(self, x):
        # Measured from the least estimate, the weights cannot all underflow.
        trust = np.exp(-self.eta * (self.estimates - self.estimates.min()))
        self.w = trust @ x / trust.sum()
        return self.w

    def update(self, x, y):
        arm, cost = y
        self.estimates += x[:, arm] * cost / self.w[arm]

    def guarantee(self):
        bound = sqrt(2 * self.T * self.K * log(self.N))
        return Guarantee(bound, on="pseudo_regret", on_average=True)

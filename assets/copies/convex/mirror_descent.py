"""Mirror descent with entropy (Nemirovski and Yudin, 1983). Play it with --domain simplex."""

from math import log, sqrt

import numpy as np

from arena import ConvexProblem, Guarantee, Learner


class MirrorDescent(Learner):
    """Weight coordinate i in proportion to exp(−η Σ g_i): Hedge, with gradients for costs.

    If a gradient's entries differ by at most B, the rate η = √(8 ln d / T) / B keeps regret at
    most B √(T ln d / 2).
    """

    game = "convex"

    @classmethod
    def supports(cls, rules):
        return ConvexProblem(rules).domain == "simplex"

    def start(self):
        self.problem = ConvexProblem(self.rules)
        self.B = sqrt(2) if self.problem.loss == "linear" else 2
        self.eta = sqrt(8 * log(self.rules.size) / self.rules.rounds) / self.B
        self.total = np.zeros(self.rules.size)

    def predict(self, x):
        # Measured from the least total, the weights cannot all underflow.
        weights = np.exp(-self.eta * (self.total - self.total.min()))
        self.w = weights / weights.sum()
        return self.w

    def update(self, x, y):
        self.total += self.problem.gradient(self.w, y)

    def guarantee(self):
        return Guarantee(self.B * sqrt(self.rules.rounds * log(self.rules.size) / 2))

"""LinUCB (Li, Chu, Langford and Schapire, 2010). Play it with --context linear, or on a table."""

from math import log

import numpy as np

from arena import Learner


class Linucb(Learner):
    """Pull the arm with the least xᵀA⁻¹b − α √(xᵀA⁻¹x): its fitted cost, less a margin of doubt.

    For each arm, A = I + Σ x xᵀ and b = Σ cost · x over its own pulls, and
    α = 1 + √(2 ln(K / δ) + ln det A) / 2. If mean costs are linear in x, then with probability
    1 − δ regret is at most 2 α √(2 T K d ln(1 + T / (K d))), with d ln(1 + T / d) for ln det A.
    """

    game = "contextual"

    def __init__(self, delta: float = 0.05):
        self.delta = delta

    @classmethod
    def supports(cls, rules):
        return rules.options["context"] != "advice"

    def start(self):
        d = self.rules.options["features"]
        self.A = np.tile(np.eye(d), (self.rules.size, 1, 1))
        self.b = np.zeros((self.rules.size, d))

    def predict(self, x):
        K = self.rules.size
        solved = np.linalg.solve(self.A, x)  # a row A⁻¹x for each arm
        alpha = 1 + np.sqrt(2 * log(K / self.delta) + np.linalg.slogdet(self.A)[1]) / 2
        hope = (solved * self.b).sum(axis=1) - alpha * np.sqrt(solved @ x)
        odds = np.zeros(K)
        odds[np.argmax(hope <= hope.min() + 1e-12)] = 1  # rounding must not decide a tie
        return odds

    def update(self, x, y):
        arm, cost = y
        self.A[arm] += np.outer(x, x)
        self.b[arm] += cost * x

"""The Vovk-Azoury-Warmuth forecaster, a learner. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class VovkAzouryWarmuth(Learner):
    """Ridge regression, w = A⁻¹ b, whose A = penalty · I + Σ x xᵀ already counts the new x.

    Theorem (Vovk, 2001; Azoury and Warmuth, 2001). Let P be the least of
    Σ (u·x - y)² + penalty · ‖u‖² in hindsight, and D = ln det(A / penalty), which grows as
    d ln T. If the labels lie within ±Y, the loss is at most P + Y² D.
    """

    game = "regression"

    def __init__(self, penalty=1.0):
        self.penalty = penalty

    def start(self):
        self.A = self.penalty * np.eye(self.rules.size)
        self.b = np.zeros(self.rules.size)  # This is Σ y x.

    def predict(self, x):
        # Counting x as if its label were 0 shrinks the prediction on a novel x.
        w = np.linalg.solve(self.A + np.outer(x, x), self.b)
        return w @ x

    def update(self, x, y):
        self.A += np.outer(x, x)
        self.b += y * x

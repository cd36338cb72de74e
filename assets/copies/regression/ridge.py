"""Online ridge regression, a learner. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class Ridge(Learner):
    """Predict with w = A⁻¹ b, where A = penalty · I + Σ x xᵀ and b = Σ y x over the past rounds.

    Theorem (Azoury and Warmuth, 2001). Let P be the least of Σ (u·x - y)² + penalty · ‖u‖² in
    hindsight, and D = ln det(A / penalty), which grows as d ln T. The loss is at most P plus D
    times the largest squared error.
    """

    game = "regression"

    def __init__(self, penalty=1.0):
        self.penalty = penalty

    def start(self):
        self.A = self.penalty * np.eye(self.rules.size)
        self.b = np.zeros(self.rules.size)

    def predict(self, x):
        w = np.linalg.solve(self.A, self.b)
        return w @ x

    def update(self, x, y):
        self.A += np.outer(x, x)
        self.b += y * x

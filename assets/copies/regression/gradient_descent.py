"""Online gradient descent, a learner for regression. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class GradientDescent(Learner):
    """Step against the gradient of this round's squared error, and stay within ‖w‖ ≤ radius.

    Theorem (Zinkevich, 2003). Let S = Σ ‖gradient‖². Against the best w in a ball of radius U, a
    fixed rate has regret at most U² / (2 eta) + eta S / 2. The default rate, U sqrt(2 / S), needs
    no horizon, and has regret at most 2 U sqrt(2 S).
    """

    game = "regression"

    def __init__(self, eta=None, radius=2.0):
        self.eta = eta
        self.radius = radius

    def start(self):
        self.w = np.zeros(self.rules.size)
        self.S = 0.0

    def predict(self, x):
        return self.w @ x

    def update(self, x, y):
        gradient = 2 * (self.w @ x - y) * x
        self.S += gradient @ gradient
        if self.S == 0:  # There has been nothing to learn yet.
            return
        eta = self.eta or self.radius * np.sqrt(2 / self.S)
        self.w -= eta * gradient
        self.w /= max(1, np.linalg.norm(self.w) / self.radius)  # Project back onto the ball.

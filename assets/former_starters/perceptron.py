"""The Perceptron, a learner for classification. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class Perceptron(Learner):
    """After a mistake, add y · x to the weights.

    Theorem (Novikoff, 1962). If ‖x‖ ≤ R, and some hyperplane separates the examples with a
    margin γ, there are at most (R / γ)² mistakes.
    """

    game = "classification"

    def start(self):
        self.w = np.zeros(self.rules.size)

    def predict(self, x):
        # The sign of this score is the prediction.
        return self.w @ x

    def update(self, x, y):
        # y is -1 or +1. A score of 0 is not yet on the right side, so it earns a step too.
        if y * (self.w @ x) <= 0:
            self.w += y * x

"""PA-I, a learner for classification. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class PassiveAggressive(Learner):
    """Move the weights just far enough for this example to have margin 1, by a step of at most c.

    Theorem (Crammer and others, 2006). If ‖x‖ ≤ R, then for every u with total hinge loss L,
    there are at most max(R², 1 / c) (‖u‖² + 2 c L) mistakes.
    """

    game = "classification"

    def __init__(self, c=1.0):
        self.c = c

    def start(self):
        self.w = np.zeros(self.rules.size)

    def predict(self, x):
        # The sign of this score is the prediction.
        return self.w @ x

    def update(self, x, y):
        # y is -1 or +1.
        hinge = max(0, 1 - y * (self.w @ x))
        if x @ x > 0:  # No step can change the score of x = 0.
            tau = min(self.c, hinge / (x @ x))
            self.w += tau * y * x

"""A learner for the classification game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Point toward the positive examples so far, and away from the negative ones."""

    game = "classification"

    def start(self):
        # Called before round 1. self.rules.size is the number of features.
        self.w = np.zeros(self.rules.size)

    def predict(self, x):
        # x holds the features. Return a score: 0 or more means +1, and less means -1.
        return self.w @ x

    def update(self, x, y):
        # y is the true label, -1 or +1. Every example counts the same here, even one that
        # was easy or is long out of date. Can you make fewer mistakes?
        self.w += y * x

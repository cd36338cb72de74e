"""A learner for the regression game. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Predict with a linear model that leans toward the latest example."""

    game = "regression"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, and
        # self.rules.size the number of features.
        self.w = np.zeros(self.rules.size)

    def predict(self, x):
        # x holds the features. Return a number; you pay its squared error.
        return self.w @ x

    def update(self, x, y):
        # y is the true number. What becomes of the earlier examples?
        self.w = y * x / (1 + x @ x)

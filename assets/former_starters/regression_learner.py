"""A learner for the regression game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Keep a linear model, and move it a little toward each example."""

    game = "regression"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, and
        # self.rules.size the number of features.
        self.w = np.zeros(self.rules.size)
        self.step = 0.5

    def predict(self, x):
        # x holds the features. Return a number; you pay its squared error.
        return self.w @ x

    def update(self, x, y):
        # y is the true number. A fixed step never settles down. Can you do better?
        self.w += self.step * (y - self.w @ x) * x / (1 + x @ x)

"""A learner for the portfolio game. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Hold more of the assets that have just done well."""

    game = "portfolio"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, and
        # self.rules.size the number of assets.
        self.weights = np.ones(self.rules.size)

    def predict(self, x):
        # x is None in this game. Return each asset's share of your wealth, summing to 1.
        # The rival is the best FIXED mix, traded back to the same shares after each round.
        return self.weights / self.weights.sum()

    def update(self, x, y):
        # y[i] is asset i's new price over its old. Your wealth was multiplied by w·y, and you
        # paid -ln(w·y). What does the gradient of that loss tell you, added up over the rounds?
        self.weights = 1 + y / y.max()

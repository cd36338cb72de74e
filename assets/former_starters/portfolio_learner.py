"""A learner for the portfolio game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Let half the money ride on the winners, and spread the other half evenly."""

    game = "portfolio"

    def start(self):
        # Called before round 1. self.rules.size is the number of assets.
        self.log_prices = np.zeros(self.rules.size)

    def predict(self, x):
        # x is None in this game. Return each asset's share of your wealth, summing to 1.
        # The rival is the best FIXED mix, traded back to the same shares after each round.
        held = np.exp(self.log_prices - self.log_prices.max())
        return (held / held.sum() + 1 / self.rules.size) / 2

    def update(self, x, y):
        # y[i] is asset i's new price over its old. Your wealth was multiplied by w·y, and you
        # paid -ln(w·y). What does the gradient of that loss tell you?
        self.log_prices += np.log(y)

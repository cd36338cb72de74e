"""A learner for the experts game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Trust an expert less, the further it has fallen behind the best."""

    game = "experts"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, and
        # self.rules.size the number of experts.
        self.losses = np.zeros(self.rules.size)
        self.patience = 2 * np.sqrt(self.rules.rounds)

    def predict(self, x):
        # x is None in this game. Return one PROBABILITY for each expert, summing to 1.
        # Pick no expert at random yourself: the referee draws.
        behind = self.losses - self.losses.min()
        # This rule learns, but slowly. Can you find weights that keep regret lower?
        weights = 1 / (1 + behind / self.patience) ** 3
        return weights / weights.sum()

    def update(self, x, y):
        # y[i] is what expert i cost this round, between 0 and 1.
        self.losses += y

"""A learner for the experts game. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Trust an expert less, the more it has just cost."""

    game = "experts"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, and
        # self.rules.size the number of experts.
        self.weights = np.ones(self.rules.size)

    def predict(self, x):
        # x is None in this game. Return one PROBABILITY for each expert, summing to 1.
        # Pick no expert at random yourself: the referee draws.
        return self.weights / self.weights.sum()

    def update(self, x, y):
        # y[i] is what expert i cost this round, between 0 and 1.
        # How much of the past do these weights remember?
        self.weights = 2 - y

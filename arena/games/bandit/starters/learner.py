"""A learner for the bandit game. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Trust an arm less, the more it cost when it was last pulled."""

    game = "bandit"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, and
        # self.rules.size the number of arms.
        self.weights = np.full(self.rules.size, 2.0)

    def predict(self, x):
        # x is None in this game. Return one PROBABILITY for each arm, summing to 1.
        # Pick no arm at random yourself: the referee draws.
        return self.weights / self.weights.sum()

    def update(self, x, y):
        # You hear only which arm was drawn and what it cost, between 0 and 1.
        # How often will it pull a bad arm after a thousand rounds?
        arm, cost = y
        self.weights[arm] = 2 - cost

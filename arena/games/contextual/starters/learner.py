"""A learner for the contextual game. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Mix the policies' advice, and trust less those that have just advised a costly arm."""

    game = "contextual"

    @classmethod
    def supports(cls, rules):
        # With --context linear or features, x would be a vector of rules.options["features"].
        return rules.options["context"] == "advice"

    def start(self):
        # Called before round 1. self.rules.size is the number of arms.
        self.weights = np.ones(self.rules.options["policies"])

    def predict(self, x):
        # x[j][a] is policy j's probability of arm a. Return one PROBABILITY for each arm,
        # summing to 1. Pick no arm at random yourself: the referee draws.
        return self.weights @ x / self.weights.sum()

    def update(self, x, y):
        # You hear only which arm was drawn and what it cost, between 0 and 1. That tells you
        # something of every policy that advised it. How much do these weights remember?
        arm, cost = y
        self.weights = 2 - x[:, arm] * cost

"""A learner for the contextual game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Mostly follow the policy whose advice has been cheapest, and now and then pull any arm."""

    game = "contextual"

    @classmethod
    def supports(cls, rules):
        # With --context linear or features, x would be a vector of rules.options["features"].
        return rules.options["context"] == "advice"

    def start(self):
        # Called before round 1. self.rules.size is the number of arms.
        self.costs = np.zeros(self.rules.options["policies"])
        self.followed = np.zeros(self.rules.options["policies"])
        self.explore = self.rules.rounds ** (-1 / 3)

    def predict(self, x):
        # x[j][a] is policy j's probability of arm a. Return one PROBABILITY for each arm,
        # summing to 1. Pick no arm at random yourself: the referee draws.
        best = np.argmin(self.costs / np.maximum(self.followed, 1))
        # This suits costs that are random. Can you do well against an adversary too?
        return (1 - self.explore) * x[best] + self.explore / self.rules.size

    def update(self, x, y):
        # You hear only which arm was drawn and what it cost, between 0 and 1. That tells you
        # something of every policy that advised it.
        arm, cost = y
        self.costs += x[:, arm] * cost
        self.followed += x[:, arm]

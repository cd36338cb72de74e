"""A learner for the bandit game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Mostly pull the arm that has been cheapest, and now and then any arm."""

    game = "bandit"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, and
        # self.rules.size the number of arms.
        self.costs = np.zeros(self.rules.size)
        self.pulls = np.zeros(self.rules.size)
        self.explore = self.rules.rounds ** (-1 / 3)

    def predict(self, x):
        # x is None in this game. Return one PROBABILITY for each arm, summing to 1.
        # Pick no arm at random yourself: the referee draws.
        odds = np.full(self.rules.size, self.explore / self.rules.size)
        # This suits costs that are random. Can you do well against an adversary too?
        odds[np.argmin(self.costs / np.maximum(self.pulls, 1))] += 1 - self.explore
        return odds

    def update(self, x, y):
        # You hear only which arm was drawn and what it cost, between 0 and 1.
        arm, cost = y
        self.costs[arm] += cost
        self.pulls[arm] += 1

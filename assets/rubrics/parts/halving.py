"""Halving, with a choice of what a tied vote gives. If `lazy`, it learns only from mistakes."""

import numpy as np

from arena import Learner


class Halving(Learner):
    def __init__(self, tie=1.0, lazy=False):
        self.tie, self.lazy = tie, lazy

    def start(self):
        self.alive = np.ones(self.rules.size, dtype=bool)

    def predict(self, x):
        share = x[self.alive].mean()
        return self.tie if share == 0.5 else float(share > 0.5)

    def update(self, x, y):
        if not self.lazy or self.predict(x) != y:
            self.alive &= x == y
        if not self.alive.any():  # the labels were not realizable, so start again
            self.alive[:] = True

"""Halving, a learner for the binary game. Edit it, and test it with `arena check`."""

from math import floor, log2

import numpy as np

from arena import Guarantee, Learner


class Halving(Learner):
    """Follow the majority of the hypotheses that have never erred.

    Theorem (Barzdin and Freivald, 1972). If one of the N hypotheses is always right, there are
    at most log2 N mistakes, since each removes at least half of those that are left.
    """

    game = "binary"

    def start(self):
        self.alive = np.ones(self.rules.size, dtype=bool)  # This is the version space.
        self.realizable = True

    def predict(self, x):
        # x[h] is what hypothesis h says. A tied vote gives 1.
        return 1 if x[self.alive].mean() >= 0.5 else 0

    def update(self, x, y):
        self.alive &= x == y
        if not self.alive.any():  # Every hypothesis has erred, so start again.
            self.alive[:] = True
            self.realizable = False

    def guarantee(self):
        return Guarantee(floor(log2(self.rules.size)), on="mistakes", void=not self.realizable)

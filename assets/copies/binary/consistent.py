"""Consistent, a learner for the binary game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Guarantee, Learner


class Consistent(Learner):
    """Follow the first hypothesis that has never erred.

    Theorem (Shalev-Shwartz and Ben-David, 2014, section 21.1). If one of the N hypotheses is
    always right, there are at most N - 1 mistakes, since each removes the hypothesis followed.
    """

    game = "binary"

    def start(self):
        self.alive = np.ones(self.rules.size, dtype=bool)  # This is the version space.
        self.realizable = True

    def predict(self, x):
        # x[h] is what hypothesis h says.
        return x[self.alive][0]

    def update(self, x, y):
        self.alive &= x == y
        if not self.alive.any():  # Every hypothesis has erred, so start again.
            self.alive[:] = True
            self.realizable = False

    def guarantee(self):
        return Guarantee(self.rules.size - 1, on="mistakes", void=not self.realizable)

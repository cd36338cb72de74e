"""An adversary for regression. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Adversary


class MyAdversary(Adversary):
    """Label random points by a secret line."""

    game = "regression"

    def start(self):
        # Called before round 1. self.rules.size is the number of features, and
        # self.rng a NumPy generator of your own.
        self.secret = self.direction()

    def instance(self):
        # Return this round's features. Without this method they are drawn at random.
        return self.direction()

    def reveal(self, x, shown):
        # shown is the learner's prediction. Return the true number; keep it between -1 and 1.
        # A learner soon finds this line. What could you do with its prediction?
        return self.secret @ x

    def direction(self):
        v = self.rng.standard_normal(self.rules.size)
        return v / np.linalg.norm(v)

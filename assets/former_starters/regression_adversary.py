"""An adversary for the regression game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Adversary


class MyAdversary(Adversary):
    """Follow a secret line, and push each label a little away from the prediction."""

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
        # Regret needs a learner that errs AND a line that does not. Can you force more of it?
        truth = self.secret @ x
        return np.clip(truth + (0.1 if shown < truth else -0.1), -1, 1)

    def direction(self):
        v = self.rng.standard_normal(self.rules.size)
        return v / np.linalg.norm(v)

"""The contrarian, an adversary for classification. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Adversary


class Contrarian(Adversary):
    """Give a random point the label that the learner did not.

    Theorem (Cover, 1965). A score hides no coin, so every learner errs in every round.
    """

    game = "classification"

    def instance(self):
        """Choose a point at random in the unit ball."""
        direction = self.rng.standard_normal(self.rules.size)
        radius = self.rng.random() ** (1 / self.rules.size)
        return radius * direction / np.linalg.norm(direction)

    def reveal(self, x, shown):
        # shown is the learner's score, which predicts +1 if it is 0 or more.
        return -1 if shown >= 0 else 1

"""The contrarian, an adversary for regression. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Adversary


class Contrarian(Adversary):
    """Answer -1 to a prediction of 0 or more, and +1 to any other.

    Every learner then loses at least T in T rounds. The best line loses nearly as much, so
    regret can stay small.
    """

    game = "regression"

    def instance(self):
        """Choose a point at random in the unit ball."""
        direction = self.rng.standard_normal(self.rules.size)
        radius = self.rng.random() ** (1 / self.rules.size)
        return radius * direction / np.linalg.norm(direction)

    def reveal(self, x, shown):
        # shown is the learner's prediction.
        return -1 if shown >= 0 else 1

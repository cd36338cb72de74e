"""The contrarian, an adversary for the bandit game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Adversary


class Contrarian(Adversary):
    """Charge 1 to the arm most likely to be pulled, and 0 to the rest.

    Theorem (Cover, 1965). A learner that does not randomize pays in all T rounds, while one of
    the K arms pays in at most T / K. So regret is at least T (1 - 1 / K).
    """

    game = "bandit"

    def reveal(self, x, shown):
        # shown[i] is the learner's probability of arm i.
        likeliest = np.flatnonzero(shown >= shown.max() - 1e-12)  # Rounding must not break a tie.
        costs = np.zeros(self.rules.size)
        costs[likeliest[0]] = 1
        return costs

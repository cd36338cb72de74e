"""The contrarian, an adversary for the experts game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Adversary


class Contrarian(Adversary):
    """Charge 1 to the most trusted expert, and 0 to the rest.

    Theorem (Cover, 1965). A learner that does not randomize pays in all T rounds, while one of
    the N experts pays in at most T / N. So regret is at least T (1 - 1 / N).
    """

    game = "experts"

    def reveal(self, x, shown):
        # shown[i] is the learner's probability of expert i.
        likeliest = np.flatnonzero(shown >= shown.max() - 1e-12)  # Rounding must not break a tie.
        costs = np.zeros(self.rules.size)
        costs[likeliest[0]] = 1
        return costs

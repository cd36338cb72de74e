"""An adversary for the portfolio game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Adversary


class MyAdversary(Adversary):
    """Crash the asset that the learner holds most of."""

    game = "portfolio"

    def reveal(self, x, shown):
        # x is None in this game, and shown[i] is the learner's share in asset i. Return each
        # asset's new price over its old. The least may not be below the floor times the largest.
        # Regret needs a learner that loses AND a fixed mix that does not. Can you force more?
        y = np.ones(self.rules.size)
        y[np.argmax(shown)] = max(self.rules.options["floor"], 1e-6)
        return y

"""An adversary for portfolio. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Adversary


class MyAdversary(Adversary):
    """Move the whole market up or down together."""

    game = "portfolio"

    def reveal(self, x, shown):
        # x is None in this game, and shown[i] is the learner's share in asset i. Return each
        # asset's new price over its old. The least may not be below self.rules.options["floor"]
        # times the largest. Regret needs a learner that loses AND a fixed mix that does not.
        # Which of the two is missing here?
        return np.full(self.rules.size, self.rng.uniform(0.5, 1.5))

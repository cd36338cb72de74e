"""An adversary for the bandit game. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Adversary


class MyAdversary(Adversary):
    """Charge every arm the same random cost."""

    game = "bandit"

    def reveal(self, x, shown):
        # x is None in this game, and shown[i] is the learner's probability of arm i.
        # self.rules.size is the number of arms, and self.rng a NumPy generator of your own.
        # Return one cost for each arm, between 0 and 1. Regret needs a learner that pays
        # AND an arm that does not. Which of the two is missing here?
        return np.full(self.rules.size, self.rng.random())

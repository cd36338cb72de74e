"""An adversary for contextual. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Adversary


class MyAdversary(Adversary):
    """Let the policies advise at random, and charge every arm the same random cost."""

    game = "contextual"

    @classmethod
    def supports(cls, rules):
        # With --context linear or features, an instance would be a vector of features.
        return rules.options["context"] == "advice"

    def instance(self):
        # Return a row of odds over the arms for each policy. Here each names one arm at random.
        # self.rules.size is the number of arms, and self.rng a NumPy generator of your own.
        arms = self.rng.integers(self.rules.size, size=self.rules.options["policies"])
        return np.eye(self.rules.size)[arms]

    def reveal(self, x, shown):
        # shown[a] is the learner's probability of arm a. Return one cost for each arm, between
        # 0 and 1. Regret needs a learner that pays AND a policy that does not. Which is missing?
        return np.full(self.rules.size, self.rng.random())

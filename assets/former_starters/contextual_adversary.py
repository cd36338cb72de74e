"""An adversary for the contextual game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Adversary


class MyAdversary(Adversary):
    """Keep one secret policy cheap, and charge the other arms by how much they are trusted."""

    game = "contextual"

    @classmethod
    def supports(cls, rules):
        # With --context linear or features, an instance would be a vector of features.
        return rules.options["context"] == "advice"

    def start(self):
        # Called before round 1. self.rng is a NumPy generator of your own.
        self.policies = self.rules.options["policies"]
        self.secret = self.rng.integers(self.policies)

    def instance(self):
        # Return a row of odds over the arms for each policy. Here each names one arm at random.
        return np.eye(self.rules.size)[self.rng.integers(self.rules.size, size=self.policies)]

    def reveal(self, x, shown):
        # shown[a] is the learner's probability of arm a. Return one cost for each arm, between
        # 0 and 1. Regret needs a learner that pays AND a policy that does not. Can you force more?
        return shown * (1 - x[self.secret])

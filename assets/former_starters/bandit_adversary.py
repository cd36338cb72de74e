"""An adversary for the bandit game. Edit it, and test it with `arena check`."""

from arena import Adversary


class MyAdversary(Adversary):
    """Keep one secret arm cheap, and charge the others by how much they are trusted."""

    game = "bandit"

    def start(self):
        # Called before round 1. self.rules.size is the number of arms, and
        # self.rng a NumPy generator of your own.
        self.secret = self.rng.integers(self.rules.size)

    def reveal(self, x, shown):
        # x is None in this game, and shown[i] is the learner's probability of arm i.
        # Return one cost for each arm, between 0 and 1. Regret needs a learner that pays
        # AND an arm that does not. Can you force more of it?
        costs = shown.copy()  # what the arena hands you is read-only
        costs[self.secret] = 0
        return costs

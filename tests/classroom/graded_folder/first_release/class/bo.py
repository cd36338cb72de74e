"""An adversary for the experts game. Edit it, and test it with `arena check`."""

from arena import Adversary


class MyAdversary(Adversary):
    """Keep one secret expert cheap, and charge the others by how much they are trusted."""

    game = "experts"

    def start(self):
        # Called before round 1. self.rules.size is the number of experts, and
        # self.rng a NumPy generator of your own.
        self.secret = self.rng.integers(self.rules.size)

    def reveal(self, x, shown):
        # x is None in this game, and shown[i] is the learner's probability of expert i.
        # Return one cost for each expert, between 0 and 1. Regret needs a learner that pays
        # AND an expert that does not. Can you force more of it?
        costs = shown.copy()  # what the arena hands you is read-only
        costs[self.secret] = 0
        return costs

"""An adversary for the classification game. Edit it, and test it with `arena check`."""

from arena import Adversary


class MyAdversary(Adversary):
    """Label by a secret boundary, but contradict the learner on points close to it."""

    game = "classification"

    def start(self):
        # Called before round 1. self.rules.size is the number of features, and
        # self.rng a NumPy generator of your own.
        self.secret = self.rng.standard_normal(self.rules.size)

    def instance(self):
        # Return this round's features. Without this method they are drawn at random.
        return self.rng.uniform(-1, 1, self.rules.size) / self.rules.size**0.5

    def reveal(self, x, shown):
        # shown is the learner's score. Return the true label, -1 or +1.
        # Can you force more mistakes?
        side = self.secret @ x
        if abs(side) < 0.1:
            return -1 if shown >= 0 else 1
        return 1 if side > 0 else -1

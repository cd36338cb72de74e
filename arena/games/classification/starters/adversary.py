"""An adversary for classification. It has a flaw: find it with `arena check`, and mend it."""

from arena import Adversary


class MyAdversary(Adversary):
    """Label random points by a secret boundary."""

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
        # A learner soon finds this boundary. What could you do with its score?
        return 1 if self.secret @ x > 0 else -1

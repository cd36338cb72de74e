"""An adversary for the binary game. It has a flaw: find it with `arena check`, and mend it."""

from arena import Adversary


class MyAdversary(Adversary):
    """Stick to one secret label, whatever the learner does."""

    game = "binary"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, and
        # self.rng a NumPy generator of your own.
        self.secret = self.rng.integers(2)

    def reveal(self, x, shown):
        # x[h] is what hypothesis h says, and shown is the learner's probability of a 1.
        # Return the true label, 0 or 1. Regret needs a learner that errs AND a hypothesis
        # that does well. How long will a learner go on erring here?
        return self.secret

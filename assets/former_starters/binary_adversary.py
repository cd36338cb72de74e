"""An adversary for the binary game. Edit it, and test it with `arena check`."""

from arena import Adversary


class MyAdversary(Adversary):
    """Flip a coin, unless the learner is sure of itself: then prove it wrong."""

    game = "binary"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game.
        self.sure = 0.9

    def reveal(self, x, shown):
        # x[h] is what hypothesis h says, and shown is the learner's probability of a 1.
        # Return the true label, 0 or 1. Regret needs a learner that errs AND a hypothesis
        # that does well. Can you force more of it?
        if shown >= self.sure:
            return 0
        if shown <= 1 - self.sure:
            return 1
        return self.rng.integers(2)  # self.rng is a NumPy generator of your own

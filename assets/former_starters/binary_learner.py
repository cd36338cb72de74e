"""A learner for the binary game. Edit it, and test it with `arena check`."""

from math import sqrt

from arena import Learner


class MyLearner(Learner):
    """Take a vote among the hypotheses, in which those with more errors count for less."""

    game = "binary"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, and
        # self.rules.size the number of hypotheses: by default "always 0" and "always 1".
        self.errors = [0] * self.rules.size
        self.patience = 1.5 * sqrt(self.rules.rounds)

    def predict(self, x):
        # x[h] is what hypothesis h says this round, 0 or 1.
        # Return the PROBABILITY of predicting 1. Flip no coin yourself: the referee draws.
        fewest = min(self.errors)
        # This rule learns, but slowly. Can you find weights that keep regret lower?
        weights = [1 / (1 + (e - fewest) / self.patience) ** 2 for e in self.errors]
        return sum(w for w, says in zip(weights, x, strict=True) if says == 1) / sum(weights)

    def update(self, x, y):
        # y is the true label, 0 or 1.
        for h, says in enumerate(x):
            if says != y:
                self.errors[h] += 1

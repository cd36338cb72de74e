"""A learner for the binary game. It has a flaw: find it with `arena check`, and mend it."""

from arena import Learner


class MyLearner(Learner):
    """Take a vote among the hypotheses, in which those that were just right count double."""

    game = "binary"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, and
        # self.rules.size the number of hypotheses: by default "always 0" and "always 1".
        self.weights = [1] * self.rules.size

    def predict(self, x):
        # x[h] is what hypothesis h says this round, 0 or 1.
        # Return the PROBABILITY of predicting 1. Flip no coin yourself: the referee draws.
        for_one = sum(weight for weight, says in zip(self.weights, x, strict=True) if says == 1)
        return for_one / sum(self.weights)

    def update(self, x, y):
        # y is the true label, 0 or 1. How much of the past do these weights remember?
        self.weights = [2 if says == y else 1 for says in x]

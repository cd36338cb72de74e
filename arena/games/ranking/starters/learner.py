"""A learner for the ranking game. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Learner, Lottery


class MyLearner(Learner):
    """Tend to put the document that was last clicked nearer the top."""

    game = "ranking"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game, self.rules.size the
        # number of documents, and self.rules.queries the number of queries.
        self.scores = np.zeros((self.rules.queries, self.rules.size))

    def predict(self, x):
        # x is the query's number. Return the documents in order, best first, such as
        # [2, 0, 1]; or a Lottery of scores, which the referee sorts after adding noise.
        # Shuffle nothing yourself.
        return Lottery(self.scores[x])

    def update(self, x, y):
        # y is the document that was clicked; you paid its position, counted from 1.
        # How much of the past do these scores remember?
        self.scores[x] = np.arange(self.rules.size) == y

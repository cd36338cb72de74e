"""A learner for the ranking game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner, Lottery


class MyLearner(Learner):
    """Tend to put the documents with more clicks nearer the top."""

    game = "ranking"

    def start(self):
        # Called before round 1. self.rules.size is the number of documents, and
        # self.rules.queries the number of queries.
        self.clicks = np.zeros((self.rules.queries, self.rules.size))
        self.rate = 1 / np.sqrt(self.rules.rounds)

    def predict(self, x):
        # x is the query's number. Return the documents in order, best first, such as
        # [2, 0, 1]; or a Lottery of scores, which the referee sorts after adding noise.
        # Shuffle nothing yourself. Can you find a rate that keeps regret lower?
        return Lottery(self.rate * self.clicks[x])

    def update(self, x, y):
        # y is the document that was clicked; you paid its position, counted from 1.
        self.clicks[x, y] += 1

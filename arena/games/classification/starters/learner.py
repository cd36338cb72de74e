"""A learner for classification. It has a flaw: find it with `arena check`, and mend it."""

import numpy as np

from arena import Learner


class MyLearner(Learner):
    """Point toward the latest example if it was positive, and away from it if not."""

    game = "classification"

    def start(self):
        # Called before round 1. self.rules.size is the number of features.
        self.w = np.zeros(self.rules.size)

    def predict(self, x):
        # x holds the features. Return a score: 0 or more means +1, and less means -1.
        return np.dot(self.w, x)

    def update(self, x, y):
        # y is the true label, -1 or +1. What becomes of the earlier examples?
        # And should an example that was classified rightly change anything?
        self.w = np.multiply(y, x)

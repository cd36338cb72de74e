"""The Perceptron, with a choice of what a score of 0 predicts.

If `lazy`, it leaves its weights alone when that prediction happens to be right.
"""

import numpy as np

from arena import Learner


class Perceptron(Learner):
    game = "classification"

    def __init__(self, tie=1, lazy=True):
        self.tie, self.lazy = tie, lazy

    def start(self):
        self.w = np.zeros(self.rules.size)

    def predict(self, x):
        return self.w @ x or self.tie

    def update(self, x, y):
        if y * (self.predict(x) if self.lazy else self.w @ x) <= 0:
            self.w += y * x

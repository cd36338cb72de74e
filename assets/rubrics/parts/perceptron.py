"""The Perceptron that leaves its weights alone when a score of 0 happens to be right."""

import numpy as np

from arena import Learner


class Perceptron(Learner):
    game = "classification"

    def start(self):
        self.w = np.zeros(self.rules.size)

    def predict(self, x):
        return self.w @ x

    def update(self, x, y):
        if (self.w @ x >= 0) != (y == 1):
            self.w += y * x

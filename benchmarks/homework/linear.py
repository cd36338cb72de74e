"""Sound and flawed learners for `contextual`, with costs that are linear in the features."""

import numpy as np

from arena import Learner


class LinUCB(Learner):
    """Sound: ridge regression for each arm, less a margin of doubt."""

    game = "contextual"

    def start(self):
        self.k, d, self.t = self.rules.size, self.rules.options["features"], 1
        self.grams, self.moments = np.tile(np.eye(d), (self.k, 1, 1)), np.zeros((self.k, d))

    def doubt(self):
        return 1 + (np.log(2 / 0.05) / 2) ** 0.5

    def predict(self, x):
        solved = np.linalg.inv(self.grams) @ x
        hope = (solved * self.moments).sum(axis=1) - self.doubt() * np.sqrt(solved @ x)
        return np.eye(self.k)[hope.argmin()]

    def update(self, x, y):
        self.learn(x, *y)
        self.t += 1

    def learn(self, x, arm, cost):
        self.grams[arm] += np.outer(x, x)
        self.moments[arm] += cost * x


class WideLinUCB(LinUCB):
    """Sound: the margin of the usual proof, which grows with the round."""

    def doubt(self):
        return 1 + (self.rules.options["features"] * np.log((1 + self.t) / 0.05)) ** 0.5 / 2


class Pessimist(LinUCB):
    """Flawed: it adds the margin that it should subtract."""

    def doubt(self):
        return -super().doubt()


class IgnoresFeatures(LinUCB):
    """Flawed: it sees the same features in every round."""

    def predict(self, x):
        return super().predict(np.eye(len(x))[0])

    def learn(self, x, arm, cost):
        super().learn(np.eye(len(x))[0], arm, cost)


class StopsAt100(LinUCB):
    """Flawed: it stops learning after round 100."""

    def learn(self, x, arm, cost):
        if self.t <= 100:
            super().learn(x, arm, cost)

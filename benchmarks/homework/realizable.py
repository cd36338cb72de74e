"""Sound and flawed learners for realizable `binary`."""

import numpy as np

from arena import Learner


class Halving(Learner):
    """Sound: the majority of the hypotheses that have never erred, with ties going to 0."""

    def start(self):
        self.weights, self.t = np.ones(self.rules.size), 1

    def share(self, x):
        return min(1.0, self.weights @ x / self.weights.sum())

    def predict(self, x):
        return int(self.share(x) > 0.5)

    def update(self, x, y):
        self.learn(x, y)
        self.t += 1

    def learn(self, x, y):
        self.weights *= x == y


class LazyHalving(Halving):
    """Sound: it removes hypotheses only after a mistake."""

    def learn(self, x, y):
        if self.predict(x) != y:
            self.weights *= x == y


class RandomSurvivor(Halving):
    """Sound: it follows a random survivor."""

    def predict(self, x):
        return self.share(x)


class WeightedMajority(Halving):
    """Sound: it halves the weight of each wrong hypothesis."""

    def learn(self, x, y):
        self.weights *= np.where(x == y, 1, 0.5)


class LastSurvivor(Halving):
    """Flawed: it follows the last survivor."""

    def predict(self, x):
        return int(x[self.weights > 0][-1])


class AnyoneSaysOne(Halving):
    """Flawed: one survivor's vote for 1 is enough."""

    def predict(self, x):
        return int(self.share(x) > 0)


class HearsOnlyOnes(Halving):
    """Flawed: it learns only from the label 1."""

    def learn(self, x, y):
        if y:
            self.weights *= x == y


class Restarts(Halving):
    """Flawed: it starts afresh every 300 rounds."""

    def learn(self, x, y):
        self.weights *= x == y
        if self.t % 300 == 0:
            self.weights[:] = 1


class Window(Halving):
    """Flawed: it forgives an error after 200 rounds."""

    def start(self):
        super().start()
        self.erred = np.full(self.rules.size, -np.inf)

    def learn(self, x, y):
        self.erred[x != y] = self.t
        self.weights = 1.0 * (self.erred < self.t - 200)


class StopsAt500(Halving):
    """Flawed: it stops learning after round 500."""

    def learn(self, x, y):
        if self.t <= 500:
            self.weights *= x == y


class Hesitant(Halving):
    """Flawed: it doubts even a unanimous vote by 2%."""

    def predict(self, x):
        return 0.02 + 0.96 * super().predict(x)

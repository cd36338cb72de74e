"""Sound and flawed learners for `portfolio`."""

import numpy as np

from arena import Learner, minimize_on_simplex


class Exponentiated(Learner):
    """Sound: exponentiated gradient, tuned for the horizon and the floor."""

    game = "portfolio"

    def start(self):
        self.d, self.floor, self.t = self.rules.size, self.rules.options["floor"], 1
        self.w, self.total = np.full(self.d, 1 / self.d), np.zeros(self.d)

    def rate(self):
        return self.floor * (8 * np.log(self.d) / self.rules.rounds) ** 0.5

    def predict(self, x):
        return self.w

    def update(self, x, y):
        self.learn(y / (self.w @ y))
        self.t += 1

    def learn(self, g):
        self.total += g
        weights = np.exp(self.rate() * (self.total - self.total.max()))
        self.w = weights / weights.sum()


class AnytimeExponentiated(Exponentiated):
    """Sound: the rate falls as 1 / sqrt(t)."""

    def rate(self):
        return self.floor * (4 * np.log(self.d) / self.t) ** 0.5


class SoftBayes(Exponentiated):
    """Sound: it multiplies each weight by 1 - eta + eta * g."""

    def learn(self, g):
        eta = 1 / (1 + (self.rules.rounds * self.d / np.log(self.d)) ** 0.5)
        self.w = self.w * (1 - eta + eta * g)


class NewtonStep(Exponentiated):
    """Sound: Online Newton Step."""

    def start(self):
        super().start()
        self.curvature = np.eye(self.d)

    def learn(self, g):
        self.curvature += np.outer(g, g)
        self.total += (1 + 1 / self.floor) * g
        self.w = minimize_on_simplex(self.curvature, self.total, start=self.w)


class Uniform(Exponentiated):
    """Flawed: it learns nothing."""

    def learn(self, g):
        pass


class BuyAndHold(Exponentiated):
    """Flawed: it never trades."""

    def learn(self, g):
        self.w = self.w * g / (self.w @ g)


class StopsAt500(Exponentiated):
    """Flawed: it stops learning after round 500."""

    def learn(self, g):
        if self.t <= 500:
            super().learn(g)


class SlowForgetting(Exponentiated):
    """Flawed: it forgets 0.5% of its gradients in each round."""

    def learn(self, g):
        self.total *= 0.995
        super().learn(g)


class Logarithms(Exponentiated):
    """Flawed: it is Hedge on log returns, which chases the best single asset."""

    def learn(self, g):
        super().learn(np.log(g))

"""Sound and flawed learners for `contextual`, with policies' advice."""

import numpy as np

from arena import Learner


class Exp4(Learner):
    """Sound: Hedge on each policy's importance-weighted cost, tuned for the horizon."""

    game = "contextual"

    def start(self):
        self.k, self.n, self.t = self.rules.size, self.rules.options["policies"], 1
        self.totals = np.zeros(self.n)

    def rate(self):
        return (2 * np.log(self.n) / (self.k * self.rules.rounds)) ** 0.5

    def predict(self, x):
        trust = np.exp(self.rate() * (self.totals.min() - self.totals))
        self.odds = trust @ x / trust.sum()
        return self.odds

    def update(self, x, y):
        self.learn(x, *y)
        self.t += 1

    def learn(self, x, arm, cost):
        self.totals += x[:, arm] * cost / self.odds[arm]


class AnytimeExp4(Exp4):
    """Sound: the rate falls as 1 / sqrt(t)."""

    def rate(self):
        return (np.log(self.n) / (self.k * self.t)) ** 0.5


class ImplicitExp4(Exp4):
    """Sound: half the rate is added to the odds in each estimate."""

    def learn(self, x, arm, cost):
        self.totals += x[:, arm] * cost / (self.odds[arm] + self.rate() / 2)


class IgnoresFeedback(Exp4):
    """Flawed: it learns nothing."""

    def learn(self, x, arm, cost):
        pass


class Unweighted(Exp4):
    """Flawed: it does not divide a cost by the odds of seeing it."""

    def learn(self, x, arm, cost):
        self.totals += x[:, arm] * cost


class StopsAt400(Exp4):
    """Flawed: it stops learning after round 400."""

    def learn(self, x, arm, cost):
        if self.t <= 400:
            super().learn(x, arm, cost)


class SlowForgetting(Exp4):
    """Flawed: it forgets 1% of its estimates in each round."""

    def learn(self, x, arm, cost):
        self.totals *= 0.99
        super().learn(x, arm, cost)


class IgnoresAdvice(Exp4):
    """Flawed: it is Exp3 on the arms."""

    def start(self):
        super().start()
        self.totals = np.zeros(self.k)

    def predict(self, x):
        return super().predict(np.eye(self.k))

    def learn(self, x, arm, cost):
        super().learn(np.eye(self.k), arm, cost)

"""Sound and flawed learners for `bandit`."""

import numpy as np

from arena import Learner


def softmin(values):
    weights = np.exp(values.min() - values)
    return weights / weights.sum()


class Exp3(Learner):
    """Sound: Hedge on importance-weighted costs, tuned for the horizon."""

    game = "bandit"

    def start(self):
        self.k, self.t = self.rules.size, 1
        self.totals = np.zeros(self.k)

    def rate(self):
        return (2 * np.log(self.k) / (self.k * self.rules.rounds)) ** 0.5

    def predict(self, x):
        self.odds = softmin(self.rate() * self.totals)
        return self.odds

    def update(self, x, y):
        self.learn(*y)
        self.t += 1

    def learn(self, arm, cost):
        self.totals[arm] += cost / self.odds[arm]


class AnytimeExp3(Exp3):
    """Sound: the rate falls as 1 / sqrt(t)."""

    def rate(self):
        return (np.log(self.k) / (self.k * self.t)) ** 0.5


class DoublingExp3(Exp3):
    """Sound: it starts afresh in rounds 1, 2, 4 and so on."""

    def rate(self):
        return (2 * np.log(self.k) / (self.k * 2 ** (self.t.bit_length() - 1))) ** 0.5

    def learn(self, arm, cost):
        super().learn(arm, cost)
        if self.t & (self.t + 1) == 0:
            self.totals[:] = 0


class Exp3OnRewards(Exp3):
    """Sound: the original, with rewards and a share of uniform exploration."""

    def predict(self, x):
        gamma = min(1, (self.k * np.log(self.k) / ((np.e - 1) * self.rules.rounds)) ** 0.5)
        self.odds = (1 - gamma) * softmin(gamma / self.k * self.totals) + gamma / self.k
        return self.odds

    def learn(self, arm, cost):
        self.totals[arm] -= (1 - cost) / self.odds[arm]


class AnytimeExp3IX(AnytimeExp3):
    """Sound: implicit exploration, with a falling rate."""

    def learn(self, arm, cost):
        self.totals[arm] += cost / (self.odds[arm] + self.rate() / 2)


class IgnoresFeedback(Exp3):
    """Flawed: it learns nothing."""

    def learn(self, arm, cost):
        pass


class ConstantRate(Exp3):
    """Flawed: the rate ignores the horizon."""

    def rate(self):
        return 0.3


class LuckyConstantRate(Exp3):
    """Flawed: the rate ignores the horizon, but suits 2,000 rounds."""

    def rate(self):
        return 0.02


class StopsAt400(Exp3):
    """Flawed: it stops learning after round 400."""

    def learn(self, arm, cost):
        if self.t <= 400:
            super().learn(arm, cost)


class SlowForgetting(Exp3):
    """Flawed: it forgets 1% of its estimates in each round."""

    def learn(self, arm, cost):
        self.totals *= 0.99
        super().learn(arm, cost)


class Restarts(Exp3):
    """Flawed: it starts afresh every 150 rounds."""

    def learn(self, arm, cost):
        super().learn(arm, cost)
        if self.t % 150 == 0:
            self.totals[:] = 0


class MultipliesByOdds(Exp3):
    """Flawed: it multiplies by the odds that it should divide by."""

    def learn(self, arm, cost):
        self.totals[arm] += cost * self.odds[arm]


class AlwaysExplores(Exp3):
    """Flawed: it pulls a random arm half of the time, for ever."""

    def predict(self, x):
        self.odds = 0.5 * super().predict(x) + 0.5 / self.k
        return self.odds


class GreedyOnMeans(Exp3):
    """Flawed: it trusts each arm's mean cost, as if costs were i.i.d."""

    def start(self):
        super().start()
        self.pulls = np.zeros(self.k)

    def predict(self, x):
        odds = np.full(self.k, 0.1 / self.k)
        odds[np.argmin(self.totals / np.maximum(self.pulls, 1))] += 0.9
        return odds

    def learn(self, arm, cost):
        self.totals[arm] += cost
        self.pulls[arm] += 1

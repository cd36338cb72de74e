"""Sound and flawed learners for `experts`. They also play `binary`, on any hypotheses."""

import numpy as np

from arena import Learner


def softmin(values):
    weights = np.exp(values.min() - values)
    return weights / weights.sum()


class Hedge(Learner):
    """Sound: exponential weights, tuned for the horizon."""

    game = "experts"

    def start(self):
        self.n, self.t = self.rules.size, 1
        self.losses = np.zeros(self.n)

    def rate(self):
        return (8 * np.log(self.n) / self.rules.rounds) ** 0.5

    def predict(self, x):
        self.odds = softmin(self.rate() * self.losses)
        return self.odds

    def update(self, x, y):
        self.learn(y)
        self.t += 1

    def learn(self, y):
        self.losses += y


class CautiousHedge(Hedge):
    """Sound: the rate of the simplest proof, which is smaller by a factor of 2.8."""

    def rate(self):
        return (np.log(self.n) / self.rules.rounds) ** 0.5


class AnytimeHedge(Hedge):
    """Sound: the rate falls as 1 / sqrt(t)."""

    def rate(self):
        return (8 * np.log(self.n) / self.t) ** 0.5


class DoublingHedge(Hedge):
    """Sound: it starts afresh in rounds 1, 2, 4 and so on."""

    def rate(self):
        return (8 * np.log(self.n) / 2 ** (self.t.bit_length() - 1)) ** 0.5

    def learn(self, y):
        self.losses += y
        if self.t & (self.t + 1) == 0:
            self.losses[:] = 0


class LinearWeights(Hedge):
    """Sound: multiplicative weights, with the factor 1 - eta * cost."""

    def rate(self):
        return 1.0

    def learn(self, y):
        self.losses -= np.log1p(-min(0.5, (np.log(self.n) / self.rules.rounds) ** 0.5) * y)


class RegretMatching(Hedge):
    """Sound: odds in proportion to the positive regrets."""

    def predict(self, x):
        regrets = np.maximum(-self.losses, 0)
        total = regrets.sum()
        self.odds = regrets / total if total else np.full(self.n, 1 / self.n)
        return self.odds

    def learn(self, y):
        self.losses += y - self.odds @ y


class AnytimeGradient(Hedge):
    """Sound: projected gradient descent, with steps that fall as 1 / sqrt(t)."""

    def start(self):
        super().start()
        self.odds = np.full(self.n, 1 / self.n)

    def predict(self, x):
        return self.odds

    def learn(self, y):
        moved = self.odds - (2 / (self.n * self.t)) ** 0.5 * y
        level = np.max((np.sort(moved)[::-1].cumsum() - 1) / np.arange(1, self.n + 1))
        self.odds = np.maximum(moved - level, 0)


class Uniform(Hedge):
    """Flawed: it learns nothing."""

    def rate(self):
        return 0.0


class ConstantRate(Hedge):
    """Flawed: the rate ignores the horizon."""

    def rate(self):
        return 0.45


class LuckyConstantRate(Hedge):
    """Flawed: the rate ignores the horizon, but suits 2,000 rounds."""

    def rate(self):
        return 0.08


class RateFloor(Hedge):
    """Flawed: the anytime rate stops falling."""

    def rate(self):
        return max(0.45, (8 * np.log(self.n) / self.t) ** 0.5)


class RateWithoutRoot(Hedge):
    """Flawed: the square root is missing from the rate."""

    def rate(self):
        return 8 * np.log(self.n) / self.rules.rounds


class StopsAt300(Hedge):
    """Flawed: it stops learning after round 300."""

    last = 300

    def learn(self, y):
        if self.t <= self.last:
            self.losses += y


class StopsAt1500(StopsAt300):
    """Flawed: it stops learning after round 1,500."""

    last = 1500


class SlowForgetting(Hedge):
    """Flawed: it forgets 0.5% of its losses in each round."""

    def learn(self, y):
        self.losses = 0.995 * self.losses + y


class Window(Hedge):
    """Flawed: it remembers 200 rounds."""

    def start(self):
        super().start()
        self.recent = np.zeros((200, self.n))

    def learn(self, y):
        self.losses += y - self.recent[self.t % 200]
        self.recent[self.t % 200] = y


class Restarts(Hedge):
    """Flawed: it starts afresh every 250 rounds."""

    def learn(self, y):
        self.losses += y
        if self.t % 250 == 0:
            self.losses[:] = 0


class CappedLosses(Hedge):
    """Flawed: its totals stop at 255."""

    def learn(self, y):
        self.losses = np.minimum(self.losses + y, 255)


class AlwaysExplores(Hedge):
    """Flawed: it spreads 15% of its trust evenly, for ever."""

    def predict(self, x):
        return 0.85 * super().predict(x) + 0.15 / self.n


class DropsLaggards(Hedge):
    """Flawed: an expert that falls 60 behind is dropped for good."""

    def learn(self, y):
        self.losses += y
        self.losses[self.losses > self.losses.min() + 60] = 1e9

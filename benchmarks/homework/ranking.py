"""Sound and flawed learners for `ranking`."""

import numpy as np

from arena import Learner, Lottery


class Tuned(Learner):
    """Sound: a lottery on click counts, tuned for the horizon."""

    game = "ranking"

    def start(self):
        self.n, self.t = self.rules.size, 1
        self.clicks = np.zeros((self.rules.queries, self.n))

    def horizon(self):
        return self.rules.rounds

    def rate(self):
        return (4 * self.n * np.log(2) / self.horizon()) ** 0.5

    def predict(self, x):
        return Lottery(self.rate() * self.clicks[x])

    def update(self, x, y):
        self.learn(x, y)
        self.t += 1

    def learn(self, x, y):
        self.clicks[x, y] += 1


class Anytime(Tuned):
    """Sound: the rate falls as 1 / sqrt(t)."""

    def horizon(self):
        return self.t


class Cautious(Tuned):
    """Sound: the rate is half of the best."""

    def horizon(self):
        return 4 * self.rules.rounds


class Doubling(Tuned):
    """Sound: it starts afresh in rounds 1, 2, 4 and so on."""

    def horizon(self):
        return 2 ** (self.t.bit_length() - 1)

    def learn(self, x, y):
        super().learn(x, y)
        if self.t & (self.t + 1) == 0:
            self.clicks[:] = 0


class Sorted(Tuned):
    """Flawed: it sorts by clicks, with no noise."""

    def predict(self, x):
        return np.argsort(-self.clicks[x], kind="stable")


class ConstantRate(Tuned):
    """Flawed: the rate ignores the horizon."""

    def rate(self):
        return 0.45


class LuckyConstantRate(Tuned):
    """Flawed: the rate ignores the horizon, but suits 2,000 rounds."""

    def rate(self):
        return 0.1


class Frequencies(Tuned):
    """Flawed: its scores are the logarithms of the counts."""

    def predict(self, x):
        return Lottery(np.log1p(self.clicks[x]))


class StopsAt600(Tuned):
    """Flawed: it stops learning after round 600."""

    def learn(self, x, y):
        if self.t <= 600:
            super().learn(x, y)


class SlowForgetting(Tuned):
    """Flawed: it forgets 0.7% of its clicks in each round."""

    def learn(self, x, y):
        self.clicks *= 0.993
        super().learn(x, y)


class CappedClicks(Tuned):
    """Flawed: its counts stop at 127."""

    def learn(self, x, y):
        self.clicks[x, y] = min(self.clicks[x, y] + 1, 127)


class Restarts(Tuned):
    """Flawed: it starts afresh every 250 rounds."""

    def learn(self, x, y):
        super().learn(x, y)
        if self.t % 250 == 0:
            self.clicks[:] = 0

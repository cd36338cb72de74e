"""Sound and flawed learners for `classification`."""

import numpy as np

from arena import Learner


class Perceptron(Learner):
    """Sound: it adds y * x whenever the margin is not positive."""

    game = "classification"

    def start(self):
        self.w, self.t = np.zeros(self.rules.size), 1

    def predict(self, x):
        return self.w @ x

    def update(self, x, y):
        self.w += self.step(y * (self.w @ x), x, y) * y * x
        self.t += 1

    def step(self, margin, x, y):
        return float(margin <= 0)


class SignPerceptron(Perceptron):
    """Sound: it returns only a sign, takes small steps, and learns only from mistakes."""

    def predict(self, x):
        return 1 if self.w @ x >= 0 else -1

    def step(self, margin, x, y):
        return 0.1 * (self.predict(x) != y)


class BiasedPerceptron(Perceptron):
    """Sound: the Perceptron with an intercept."""

    def start(self):
        self.w, self.t = np.zeros(self.rules.size + 1), 1

    def predict(self, x):
        return super().predict(np.append(x, 1))

    def update(self, x, y):
        super().update(np.append(x, 1), y)


class PassiveAggressive(Perceptron):
    """Sound: PA-I with C = 1."""

    c = 1.0

    def step(self, margin, x, y):
        return min(self.c, max(0, 1 - margin) / max(x @ x, 1e-12))


class GentlePassiveAggressive(PassiveAggressive):
    """Sound: PA-I with C = 0.1."""

    c = 0.1


class DampedPassiveAggressive(Perceptron):
    """Sound: PA-II with C = 1."""

    def step(self, margin, x, y):
        return max(0, 1 - margin) / (x @ x + 0.5)


class WrongSign(Perceptron):
    """Flawed: it subtracts y * x."""

    def step(self, margin, x, y):
        return -float(margin <= 0)


class NeverStarts(Perceptron):
    """Flawed: it waits for a negative margin, which weights of 0 never give."""

    def step(self, margin, x, y):
        return float(margin < 0)


class StopsAt50(Perceptron):
    """Flawed: it stops learning after round 50."""

    last = 50

    def step(self, margin, x, y):
        return float(margin <= 0 and self.t <= self.last)


class StopsAt1000(StopsAt50):
    """Flawed: it stops learning after round 1,000."""

    last = 1000


class StopsAfterTenSteps(Perceptron):
    """Flawed: it makes ten updates, and no more."""

    left = 10

    def step(self, margin, x, y):
        self.left -= margin <= 0
        return float(margin <= 0 and self.left >= 0)


class StoppedPassiveAggressive(PassiveAggressive):
    """Flawed: PA-I that stops learning after round 500."""

    def step(self, margin, x, y):
        return super().step(margin, x, y) if self.t <= 500 else 0.0


class AlwaysUpdates(Perceptron):
    """Flawed: it adds y * x in every round."""

    def step(self, margin, x, y):
        return 1.0


class HearsOnlyPlus(Perceptron):
    """Flawed: it learns only from the label +1."""

    def step(self, margin, x, y):
        return float(margin <= 0 and y > 0)

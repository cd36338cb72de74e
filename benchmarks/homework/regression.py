"""Sound and flawed learners for `regression`."""

import numpy as np

from arena import Learner


class ForwardRidge(Learner):
    """Sound: ridge regression that counts the new features before it predicts."""

    game = "regression"
    penalty = 1.0

    def start(self):
        self.prior, self.t = self.penalty * np.eye(self.rules.size), 1
        self.gram, self.moment = 0 * self.prior, np.zeros(self.rules.size)

    def predict(self, x):
        return x @ np.linalg.solve(self.prior + self.gram + np.outer(x, x), self.moment)

    def update(self, x, y):
        self.learn(x, y)
        self.t += 1

    def learn(self, x, y):
        self.gram += np.outer(x, x)
        self.moment += y * x


class Ridge(ForwardRidge):
    """Sound: ridge regression on the rounds so far."""

    def predict(self, x):
        return x @ np.linalg.solve(self.prior + self.gram, self.moment)


class ClippedRidge(Ridge):
    """Sound: ridge regression, clipped to the range of the labels."""

    def predict(self, x):
        return min(1.0, max(-1.0, super().predict(x)))


class FirmRidge(ForwardRidge):
    """Sound: the penalty is 2."""

    penalty = 2.0


class LooseRidge(ForwardRidge):
    """Sound: the penalty is 1/4."""

    penalty = 0.25


class Descent(ForwardRidge):
    """Sound: gradient descent, with steps that fall as 1 / sqrt(t)."""

    def step(self):
        return 0.2 / self.t**0.5

    def predict(self, x):
        return self.moment @ x

    def learn(self, x, y):
        self.moment += self.step() * (y - self.moment @ x) * x


class TunedDescent(Descent):
    """Sound: gradient descent, with a step that is tuned for the horizon."""

    def step(self):
        return 1 / self.rules.rounds**0.5


class SaysZero(ForwardRidge):
    """Flawed: it learns nothing."""

    def predict(self, x):
        return 0.0


class StopsAt400(ForwardRidge):
    """Flawed: it stops learning after round 400."""

    def learn(self, x, y):
        if self.t <= 400:
            super().learn(x, y)


class SlowForgetting(ForwardRidge):
    """Flawed: it forgets 1% of its data in each round."""

    def learn(self, x, y):
        self.gram *= 0.99
        self.moment *= 0.99
        super().learn(x, y)


class Restarts(ForwardRidge):
    """Flawed: it starts afresh every 250 rounds."""

    def learn(self, x, y):
        super().learn(x, y)
        if self.t % 250 == 0:
            self.gram[:], self.moment[:] = 0, 0


class Diagonal(ForwardRidge):
    """Flawed: it treats the features as uncorrelated."""

    def learn(self, x, y):
        self.gram += np.diag(x * x)
        self.moment += y * x


class GrowingPenalty(ForwardRidge):
    """Flawed: it adds some of the penalty again in every round."""

    def learn(self, x, y):
        super().learn(x, y)
        self.gram += 0.1 * self.prior


class RoundedLabels(ForwardRidge):
    """Flawed: it rounds each label."""

    def learn(self, x, y):
        super().learn(x, round(y))


class ConstantStep(ForwardRidge):
    """Flawed: gradient descent whose step never shrinks."""

    def predict(self, x):
        return self.moment @ x

    def learn(self, x, y):
        self.moment += 0.02 * (y - self.moment @ x) * x

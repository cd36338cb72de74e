"""Sound and flawed learners for `convex`."""

import numpy as np

from arena import ConvexProblem, Learner


class Descent(Learner):
    """Sound: projected gradient descent, tuned for the horizon."""

    game = "convex"

    def start(self):
        self.problem, self.t = ConvexProblem(self.rules), 1
        self.w, self.total = self.problem.centre, np.zeros(self.rules.size)

    def rate(self):
        return self.problem.radius / self.problem.lipschitz / self.rules.rounds**0.5

    def predict(self, x):
        return self.w

    def update(self, x, y):
        self.learn(self.problem.gradient(self.w, y))
        self.t += 1

    def learn(self, g):
        self.w = self.problem.project(self.w - self.rate() * g)


class AnytimeDescent(Descent):
    """Sound: the textbook's steps, D / (G sqrt(t)) for the diameter D."""

    def rate(self):
        return self.problem.diameter / self.problem.lipschitz / self.t**0.5


class RegularizedLeader(Descent):
    """Sound: it projects the sum of the gradients, with a rate that falls."""

    def rate(self):
        return self.problem.radius / self.problem.lipschitz / (2 * self.t) ** 0.5

    def learn(self, g):
        self.total += g
        self.w = self.problem.project(self.problem.centre - self.rate() * self.total)


class Doubling(Descent):
    """Sound: it starts afresh in rounds 1, 2, 4 and so on."""

    def rate(self):
        horizon = 2 ** (self.t.bit_length() - 1)
        return self.problem.radius / self.problem.lipschitz / horizon**0.5

    def learn(self, g):
        super().learn(g)
        if self.t & (self.t + 1) == 0:
            self.w = self.problem.centre


class WrongSign(Descent):
    """Flawed: it steps along the gradient."""

    def learn(self, g):
        super().learn(-g)


class ConstantStep(Descent):
    """Flawed: the step ignores the horizon."""

    def rate(self):
        return 0.15


class LuckyConstantStep(Descent):
    """Flawed: the step ignores the horizon, but suits 2,000 rounds."""

    def rate(self):
        return 0.02


class StepWithoutRoot(Descent):
    """Flawed: the steps fall as 1 / t, which suits only curved losses."""

    def rate(self):
        return 1 / self.t


class StopsAt800(Descent):
    """Flawed: it stops learning after round 800."""

    def learn(self, g):
        if self.t <= 800:
            super().learn(g)


class Decays(Descent):
    """Flawed: its point shrinks by 0.5% in each round."""

    def learn(self, g):
        super().learn(g)
        self.w = 0.995 * self.w + 0.005 * self.problem.centre


class SignsOnly(Descent):
    """Flawed: it uses only the direction of each gradient."""

    def learn(self, g):
        super().learn(g / max(np.linalg.norm(g), 1e-12))

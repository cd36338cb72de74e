"""AdaGrad with one rate for all coordinates (McMahan and Streeter, 2010)."""

from math import sqrt

from arena import ConvexProblem, Guarantee, Learner


class Adagrad(Learner):
    """Gradient descent with the rate η = D / √(2Q), where Q = Σ ‖g‖² includes this round.

    D is the domain's diameter. Regret is at most D √(2Q), so small gradients mean small regret.
    """

    game = "convex"

    def start(self):
        self.problem = ConvexProblem(self.rules)
        self.w = self.problem.centre
        self.Q = 0.0

    def predict(self, x):
        return self.w

    def update(self, x, y):
        g = self.problem.gradient(self.w, y)
        self.Q += g @ g
        if self.Q > 0:
            eta = self.problem.diameter / sqrt(2 * self.Q)
            self.w = self.problem.project(self.w - eta * g)

    def guarantee(self):
        return Guarantee(self.problem.diameter * sqrt(2 * self.Q))

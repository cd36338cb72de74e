"""Online gradient descent (Zinkevich, 2003)."""

from math import sqrt

from arena import ConvexProblem, Guarantee, Learner


class GradientDescent(Learner):
    """Step against the gradient, and project back: w ← Π(w − η g).

    If no point is farther than ρ from the first and no gradient is longer than G, regret is at
    most ρ² / (2η) + η G² T / 2. The rate η = ρ / (G √T) makes that ρ G √T.
    """

    game = "convex"

    def start(self):
        self.problem = ConvexProblem(self.rules)
        self.rho, self.G = self.problem.radius, self.problem.lipschitz
        self.eta = self.rho / (self.G * sqrt(self.rules.rounds))
        self.w = self.problem.centre

    def predict(self, x):
        return self.w

    def update(self, x, y):
        g = self.problem.gradient(self.w, y)
        self.w = self.problem.project(self.w - self.eta * g)

    def guarantee(self):
        return Guarantee(self.rho * self.G * sqrt(self.rules.rounds))

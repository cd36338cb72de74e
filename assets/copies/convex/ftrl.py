"""Follow the Regularized Leader, with a quadratic regularizer (Shalev-Shwartz, 2007)."""

from math import sqrt

import numpy as np

from arena import ConvexProblem, Guarantee, Learner


class Ftrl(Learner):
    """Add up the gradients, and project only to play: w = Π(c − η Σ g).

    If no point is farther than ρ from the centre c and no gradient is longer than G, the rate
    η = ρ / (G √(2t)) keeps regret at most ρ G √(2t) in every round t.
    """

    game = "convex"

    def start(self):
        self.problem = ConvexProblem(self.rules)
        self.total = np.zeros(self.rules.size)
        self.t = 0

    def predict(self, x):
        eta = self.problem.radius / (self.problem.lipschitz * sqrt(2 * (self.t + 1)))
        self.w = self.problem.project(self.problem.centre - eta * self.total)
        return self.w

    def update(self, x, y):
        self.total += self.problem.gradient(self.w, y)
        self.t += 1

    def guarantee(self):
        return Guarantee(self.problem.radius * self.problem.lipschitz * sqrt(2 * self.t))

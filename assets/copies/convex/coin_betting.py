"""Coin betting with the Krichevsky-Trofimov bettor (Orabona and Pál, 2016)."""

from math import log, sqrt

import numpy as np

from arena import ConvexProblem, Guarantee, Learner


class CoinBetting(Learner):
    """Bet v = wealth · θ / t, where θ is minus the sum of the gradients, and play Π(c + v).

    There is no rate. Regret is at most G (1 + ρ √(t ln(1 + 24 t² ρ²))), where G is the longest
    gradient and ρ the largest distance from the centre c.
    """

    game = "convex"

    def start(self):
        self.problem = ConvexProblem(self.rules)
        self.wealth = 1.0
        self.theta = np.zeros(self.rules.size)
        self.t = 0

    def predict(self, x):
        self.v = self.wealth * self.theta / (self.t + 1)
        self.w = self.problem.project(self.problem.centre + self.v)
        return self.w

    def update(self, x, y):
        h = self.problem.gradient(self.w, y) / self.problem.lipschitz
        # A bet that lies outside the domain must not be paid for going farther out.
        n = self.problem.centre + self.v - self.w
        if np.linalg.norm(n) > 1e-9:
            h -= min(0, h @ n) * n / (n @ n)
        self.wealth -= h @ self.v
        self.theta -= h
        self.t += 1

    def guarantee(self):
        lipschitz, rho, t = self.problem.lipschitz, self.problem.radius, self.t
        return Guarantee(lipschitz * (1 + rho * sqrt(t * log(1 + 24 * (t * rho) ** 2))))

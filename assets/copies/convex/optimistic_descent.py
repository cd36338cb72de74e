"""Optimistic gradient descent (Rakhlin and Sridharan, 2013)."""

from math import sqrt

import numpy as np

from arena import ConvexProblem, Guarantee, Learner


class OptimisticDescent(Learner):
    """Run gradient descent on z, and play one step ahead of it: w = Π(z − η m).

    The guess m is the last gradient. With V = 4G² + Σ ‖g − m‖² and η = D / √(2V), regret is at
    most D √(2V), where D is the diameter and G the longest gradient.
    """

    game = "convex"

    def start(self):
        self.problem = ConvexProblem(self.rules)
        self.z = self.problem.centre
        self.m = np.zeros(self.rules.size)
        self.V = 4 * self.problem.lipschitz**2

    def predict(self, x):
        self.eta = self.problem.diameter / sqrt(2 * self.V)
        self.w = self.problem.project(self.z - self.eta * self.m)
        return self.w

    def update(self, x, y):
        g = self.problem.gradient(self.w, y)
        self.z = self.problem.project(self.z - self.eta * g)
        self.V += (g - self.m) @ (g - self.m)
        self.m = g

    def guarantee(self):
        return Guarantee(self.problem.diameter * sqrt(2 * self.V))

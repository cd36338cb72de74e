"""A learner for the convex game. Edit it, and test it with `arena check`."""

from arena import ConvexProblem, Learner


class MyLearner(Learner):
    """Take a small step against each gradient."""

    game = "convex"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game. The problem knows
        # the domain and the loss: centre, radius, diameter, lipschitz, project and gradient.
        self.problem = ConvexProblem(self.rules)
        self.w = self.problem.centre
        # This rate suits games of about 10 rounds. How should it depend on the length?
        self.eta = 0.3 * self.problem.radius / self.problem.lipschitz

    def predict(self, x):
        # x is None in this game. Return a point of the domain: self.rules.size numbers.
        return self.w

    def update(self, x, y):
        # y is the adversary's vector. With the linear loss you paid y·w, and the gradient is y.
        self.w = self.problem.project(self.w - self.eta * self.problem.gradient(self.w, y))

"""A learner for the convex game. It has a flaw: find it with `arena check`, and mend it."""

from arena import ConvexProblem, Learner


class MyLearner(Learner):
    """Stand on the side of the centre that is opposite to the latest gradient."""

    game = "convex"

    def start(self):
        # Called before round 1. self.rules.rounds is the length of the game. The problem knows
        # the domain and the loss: centre, radius, diameter, lipschitz, project and gradient.
        self.problem = ConvexProblem(self.rules)
        self.w = self.problem.centre

    def predict(self, x):
        # x is None in this game. Return a point of the domain: self.rules.size numbers.
        return self.w

    def update(self, x, y):
        # y is the adversary's vector. With the linear loss you paid y·w, and the gradient is y.
        # Where should a step start, and how should its length depend on the length of the game?
        self.w = self.problem.project(self.problem.centre - self.problem.gradient(self.w, y))

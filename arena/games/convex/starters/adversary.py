"""An adversary for the convex game. It has a flaw: find it with `arena check`, and mend it."""

from arena import Adversary, ConvexProblem


class MyAdversary(Adversary):
    """Push in one secret direction, whatever the learner does."""

    game = "convex"

    def start(self):
        # Called before round 1. self.rules.size is the number of dimensions, and
        # self.rng a NumPy generator of your own.
        self.problem = ConvexProblem(self.rules)
        self.push = self.problem.nearest_label(self.rng.standard_normal(self.rules.size))

    def reveal(self, x, shown):
        # x is None in this game, and shown is the learner's point w. Return the vector y; with
        # the linear loss the learner pays y·w, and y is at most 1 long. Regret needs a learner
        # that pays AND a point that gains. What if y is at right angles to w?
        return self.push

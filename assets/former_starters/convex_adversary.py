"""An adversary for the convex game. Edit it, and test it with `arena check`."""

from arena import Adversary, ConvexProblem


class MyAdversary(Adversary):
    """Push in random directions, with a secret lean."""

    game = "convex"

    def start(self):
        # Called before round 1. self.rules.size is the number of dimensions, and
        # self.rng a NumPy generator of your own.
        self.problem = ConvexProblem(self.rules)
        self.lean = 0.1 * self.rng.standard_normal(self.rules.size)

    def reveal(self, x, shown):
        # x is None in this game, and shown is the learner's point w. Return the vector y; with
        # the linear loss the learner pays y·w, and y is at most 1 long. Regret needs a learner
        # that pays AND a point that gains. What if y is at right angles to w?
        return self.problem.nearest_label(self.lean + self.rng.standard_normal(self.rules.size))

"""Follow the Leader, for convex losses."""

from bisect import insort

import numpy as np

from arena import ConvexProblem, Guarantee, Learner


class FollowTheLeader(Learner):
    """Play the point with the least total loss so far.

    With the linear loss, regret can be T − 1/2. With the quadratic loss the leader is the mean,
    and regret is at most D² (1 + 1/2 + ... + 1/T) / 2, where D is the domain's diameter.
    """

    game = "convex"

    def start(self):
        self.problem = ConvexProblem(self.rules)
        self.w = self.problem.centre
        self.total = np.zeros(self.rules.size)
        self.in_order = [[] for _ in range(self.rules.size)]
        self.t = 0

    def predict(self, x):
        return self.w

    def update(self, x, y):
        self.t += 1
        self.total += y
        if self.problem.loss == "linear":
            self.w = self.problem.lowest(self.total)
        elif self.problem.loss == "quadratic":
            self.w = self.total / self.t
        else:  # the absolute loss is least at each coordinate's median
            for values, value in zip(self.in_order, y, strict=True):
                insort(values, value)
            self.w = [values[(self.t - 1) // 2] for values in self.in_order]

    def guarantee(self):
        if self.problem.loss != "quadratic":
            return None
        return Guarantee(self.problem.diameter**2 * sum(1 / t for t in range(1, self.t + 1)) / 2)

"""The base class of the learners of `convex`."""

import numpy as np

from arena import ConvexProblem, Floats, LaneLearner


class PointLearner(LaneLearner):
    """Keeps a point `w` for each lane, which starts at the centre; `t` counts the rounds played."""

    game = "convex"

    def start(self) -> None:
        self.problem = ConvexProblem(self.rules)
        self.w: Floats = np.tile(self.problem.centre, (self.lanes, 1))
        self.t = 0

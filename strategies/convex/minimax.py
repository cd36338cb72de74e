"""Both sides' best play in the one convex game that is solved: linear losses on the ball."""

from math import sqrt

import numpy as np

from arena import ConvexProblem, Floats, Guarantee, LaneAdversary, Rules

from .learner import PointLearner


def is_solved(rules: Rules) -> bool:
    """Say whether these rules have linear losses on the ball."""
    problem = ConvexProblem(rules)
    return (problem.domain, problem.loss) == ("ball", "linear")


class Minimax(PointLearner):
    """The best possible learner for linear losses on the ball: its regret never exceeds sqrt(T).

    Abernethy, Bartlett, Rakhlin and Tewari (2008). With S the sum of the loss vectors so far, it
    plays −S / sqrt(‖S‖² + the rounds that remain). In two dimensions or more, `orthogonal` forces
    sqrt(T) on every learner. It needs the default `--domain` and `--loss`.

    >>> round(play_match("minimax", "orthogonal", rounds=100).regret, 6)
    10.0
    """

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return is_solved(rules)

    def start(self) -> None:
        super().start()
        self.total = np.zeros_like(self.w)

    def predict(self, x: None) -> Floats:
        remaining = self.rules.rounds - self.t
        return np.asarray(
            -self.total / np.sqrt(np.vecdot(self.total, self.total) + remaining)[:, None]
        )

    def update(self, x: None, y: Floats) -> None:
        self.total += y
        self.t += 1

    def guarantee(self) -> Guarantee:
        return Guarantee(sqrt(self.rules.rounds))


class Orthogonal(LaneAdversary):
    """Play a unit vector at right angles to the learner's point and to the sum of the past.

    Abernethy, Bartlett, Rakhlin and Tewari (2008). The learner pays nothing, while by Pythagoras
    the sum grows to length sqrt(t). So every learner's regret is exactly sqrt(t), and this
    adversary cannot tell learners apart. In two dimensions it is at right angles to the sum alone,
    and forces at least sqrt(t). It needs the default `--domain` and `--loss`.

    >>> round(play_match("follow-the-leader", "orthogonal", rounds=400).regret, 6)
    20.0
    """

    game = "convex"

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return is_solved(rules) and rules.size >= 2

    def start(self) -> None:
        self.total = np.zeros((self.lanes, self.rules.size))

    def reveal(self, x: None, shown: Floats) -> Floats:
        # Three coordinates leave room for a right angle with two vectors; the others stay 0.
        room = min(3, self.rules.size)
        rows = np.stack([self.total, shown][: room - 1], axis=1)[..., :room]
        y = np.zeros_like(self.total)
        y[:, :room] = np.linalg.svd(rows).Vh[:, -1]
        return np.where(np.vecdot(y, shown)[:, None] < -1e-12, -y, y)

    def update(self, x: None, y: Floats) -> None:
        self.total += y

"""Adversaries that choose the vector y, whatever the domain and the loss."""

import numpy as np

from arena import ConvexProblem, Floats, LaneAdversary

from ..geometry import directions, perpendicular, turned, unit
from ..parameters import between


class _ConvexAdversary(LaneAdversary):
    """Knows the problem, and a unit vector `axis` along which the domain is widest or nearly so."""

    game = "convex"

    def start(self) -> None:
        self.problem = ConvexProblem(self.rules)
        first, second = np.eye(2, self.rules.size)
        self.axis = unit(first - second) if self.problem.domain == "simplex" else first
        self.t = 0

    def update(self, x: None, y: Floats) -> None:
        self.t += 1

    def label(self, offset: Floats) -> Floats:
        """The legal y that is nearest to this offset from the middle of the legal ones."""
        middle = 0 if self.problem.loss == "linear" else self.problem.centre
        return self.problem.nearest_label(middle + offset)


class Contrarian(_ConvexAdversary):
    """Choose the y that makes this round's loss as large as it can be.

    Unlike in `binary`, that does not force linear regret on a learner that tosses no coin: on a
    convex domain it can stand between the extremes.

    >>> play_match("gradient-descent", "contrarian", game="convex", rounds=100).regret < 10
    True
    """

    def reveal(self, x: None, shown: Floats) -> Floats:
        if self.problem.loss != "linear" and self.problem.domain == "cube":
            return np.where(shown > 0, -1.0, 1.0)
        w = np.where(np.abs(shown).max(axis=1, keepdims=True) > 1e-12, shown, self.axis)
        return unit(w) if self.problem.loss == "linear" else self.problem.lowest(w)


class Alternating(_ConvexAdversary):
    """Play 1/2, −1, +1, −1 and so on along one axis, so that the leader changes in every round.

    With the linear loss on the ball or the cube, whoever follows the leader has regret T − 1/2.

    >>> play_match("follow-the-leader", "alternating", domain="cube", rounds=10).regret
    9.5
    """

    oblivious = True

    def reveal(self, x: None, shown: Floats) -> Floats:
        length = 0.5 if self.t == 0 else (-1) ** self.t
        return np.tile(self.label(length * self.axis), (self.lanes, 1))


class NoisyPoint(_ConvexAdversary):
    """Scatter y around a hidden point, with Gaussian noise of mean squared length `noise`².

    The point lies at `distance` from the middle. Whatever is not legal is moved to the nearest y
    that is. Such luck is kind to the leader.

    >>> play_match("follow-the-leader", "noisy-point", rounds=1000, repeat=10).regret < 10
    True
    """

    oblivious = True
    iid = True

    def __init__(self, noise: float = 0.5, distance: float = 0.5) -> None:
        self.noise = between("noise", noise, 0, 1e6)
        self.distance = between("distance", distance, 0, 1e6)

    def start(self) -> None:
        super().start()
        self.direction = directions(self.rng, self.lanes, self.rules.size)

    def reveal(self, x: None, shown: Floats) -> Floats:
        noise = self.rng.normal(0, self.noise / np.sqrt(self.rules.size), self.direction.shape)
        return self.label(self.distance * self.direction + noise)


class DriftingPoint(NoisyPoint):
    """A noisy point that circles the middle, by `turn` degrees over the game.

    A learner that keeps moving beats every fixed point.

    >>> play_match("adagrad", "drifting-point", rounds=1000, repeat=10).regret < 0
    True
    """

    iid = False

    def __init__(self, noise: float = 0.5, distance: float = 0.5, turn: float = 180.0) -> None:
        super().__init__(noise, distance)
        self.turn = turn

    def start(self) -> None:
        super().start()
        self.plane = self.direction, perpendicular(self.rng, self.direction)

    def update(self, x: None, y: Floats) -> None:
        super().update(x, y)
        self.direction = turned(*self.plane, self.turn * self.t / self.rules.rounds)

"""Defines three small strategies that only the story needs."""

import numpy as np

from arena.rules.arrays import Array, Floats, Ints
from arena.rules.players import LaneAdversary, LaneLearner, Learner


class Spy(LaneAdversary):
    """The contrarian, except that it answers even odds with a 1 and a 0 in turn.

    The built-in answers them all with a 0, so against a fair coin it would look like the desert.
    """

    def start(self) -> None:
        self.ties = self.zeros()

    def reveal(self, x: Ints, shown: Floats) -> Array:
        tied = np.abs(shown - 0.5) < 1e-12
        self.ties += tied
        return np.where(tied, self.ties % 2 == 1, shown < 0.5)


class Detective(Learner):
    """Predict what came after the last two labels when they last occurred, or else no change.

    The built-in pattern learners toss a coin when in doubt, and this one must never do so.
    """

    def start(self) -> None:
        self.last = (0, 0)
        self.followed: dict[tuple[int, int], int] = {}

    def predict(self, x: Ints) -> float:
        return self.followed.get(self.last, self.last[1])

    def update(self, x: Ints, y: int) -> None:
        self.followed[self.last] = y
        self.last = self.last[1], y


class BentCoin(LaneLearner):
    """Say 1 with the same chance in every round."""

    def __init__(self, chance: float = 0.5) -> None:
        self.chance = chance

    def predict(self, x: Ints) -> Floats:
        return self.zeros() + self.chance

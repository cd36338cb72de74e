"""Markets. A price relative is an asset's price at the end of a round over that at its start."""

from math import sqrt

import numpy as np

from arena import Floats, LaneAdversary

from ..parameters import between
from ..softmin import first
from .market import floor_of


class Contrarian(LaneAdversary):
    """Raise the asset that is held least and sink the others, as far apart as the floor allows.

    >>> play_match("buy-and-hold", "contrarian", size=2, rounds=100).regret > 20
    True
    """

    game = "portfolio"

    def reveal(self, x: None, shown: Floats) -> Floats:
        least_held = first(shown <= shown.min(axis=1, keepdims=True) + 1e-12)
        down = sqrt(floor_of(self.rules))
        return np.where(least_held, 1 / down, down)


class Alternating(LaneAdversary):
    """One asset doubles and halves by turns, and the others stand still.

    Cover (1991). No asset gets anywhere, yet a portfolio that keeps half its money in the
    restless one grows by 9/8 every two rounds. A `--floor` above 1/2 narrows the swing.

    >>> round(play_match("uniform-portfolio", "alternating", size=2, rounds=2).wealth, 6)
    1.125
    """

    game = "portfolio"
    oblivious = True

    def start(self) -> None:
        self.factor = max(0.5, floor_of(self.rules))

    def reveal(self, x: None, shown: Floats) -> Floats:
        self.factor = 1 / self.factor
        y = self.zeros(self.rules.size) + 1
        y[:, -1] = self.factor
        return y


class OneWinner(LaneAdversary):
    """The first asset keeps its price, and all the others halve in every round.

    A learner that does not move to the winner has linear regret. A `--floor` above 1/2 slows the
    fall.

    >>> round(play_match("buy-and-hold", "one-winner", size=2, rounds=100).regret, 2)
    0.69
    """

    game = "portfolio"
    oblivious = True
    iid = True

    def reveal(self, x: None, shown: Floats) -> Floats:
        y = self.zeros(self.rules.size) + max(0.5, floor_of(self.rules))
        y[:, 0] = 1
        return y


class RandomWalk(LaneAdversary):
    """The logarithm of each price takes independent Gaussian steps, of deviation `volatility`.

    Each asset has a trend of its own, drawn at the start from within ±`trend` a round. Steps
    that would break the floor are cut short.

    >>> play_match("uniform-portfolio", "random-walk:trend=0", repeat=10).loss < 0
    True
    """

    game = "portfolio"
    oblivious = True
    iid = True

    def __init__(self, volatility: float = 0.1, trend: float = 0.005) -> None:
        self.volatility = between("volatility", volatility, 0, 100)
        self.trend = between("trend", trend, 0, 100)

    def start(self) -> None:
        self.trends = self.rng.uniform(-self.trend, self.trend, (self.lanes, self.rules.size))

    def reveal(self, x: None, shown: Floats) -> Floats:
        down = sqrt(floor_of(self.rules))
        steps = self.rng.normal(self.trends, self.volatility)
        return np.asarray(np.exp(steps.clip(max=20))).clip(down, 1 / down)

"""Adversaries that choose the features and the labels."""

import numpy as np

from arena import Floats, Ints, LaneAdversary

from ..geometry import ball, directions, perpendicular, turned
from ..parameters import between


class Contrarian(LaneAdversary):
    """Answer -1 to a prediction of 0 or more, and +1 to any other.

    Every round costs at least 1, but so nearly does the best line's: regret can stay small.

    >>> play_match("ridge", Contrarian, rounds=50, repeat=5).loss >= 50
    True
    """

    game = "regression"

    def instance(self) -> Floats:
        return ball(self.rng, self.lanes, self.rules.size)

    def reveal(self, x: Floats, shown: Floats) -> Ints:
        return np.where(shown >= 0, -1, 1)


class NoisyLine(LaneAdversary):
    """Label random points by a hidden linear model, plus Gaussian noise.

    The model has length 1, and `noise` is the standard deviation.

    >>> round(play_match("ridge", "noisy-line:noise=0", rounds=50, repeat=5).best_loss, 9)
    0.0
    """

    game = "regression"
    oblivious = True

    def __init__(self, noise: float = 0.1) -> None:
        self.noise = between("noise", noise, 0, 1e6)

    def start(self) -> None:
        self.u = directions(self.rng, self.lanes, self.rules.size)

    def instance(self) -> Floats:
        return ball(self.rng, self.lanes, self.rules.size)

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        return np.asarray(np.vecdot(self.u, x) + self.rng.normal(0, self.noise, self.lanes))


class DriftingLine(NoisyLine):
    """A noisy line whose model turns steadily, by `turn` degrees over the game.

    Ridge regression remembers too much, and does no better than the best fixed line.

    >>> play_match("ridge", DriftingLine, rounds=500, repeat=10).regret > 0
    True
    """

    def __init__(self, noise: float = 0.1, turn: float = 180.0) -> None:
        super().__init__(noise)
        self.turn = turn

    def start(self) -> None:
        super().start()
        self.plane = self.u, perpendicular(self.rng, self.u)
        self.t = 0

    def update(self, x: Floats, y: Floats) -> None:
        self.t += 1
        self.u = turned(*self.plane, self.turn * self.t / self.rules.rounds)


class Forecasters(LaneAdversary):
    """Each column forecasts the chance of an event, some well and some badly; the label is 0 or 1.

    Play it with `--comparator column`.

    >>> play_match("aggregating", Forecasters, comparator="column", rounds=200).regret < 0.81
    True
    """

    game = "regression"
    oblivious = True

    def start(self) -> None:
        spreads = np.tile(np.linspace(0.05, 0.5, self.rules.size), (self.lanes, 1))
        self.spreads = self.rng.permuted(spreads, axis=1)

    def instance(self) -> Floats:
        self.chance = self.rng.random(self.lanes)
        return self.rng.normal(self.chance[:, None], self.spreads).clip(0, 1)

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        return (self.rng.random(self.lanes) < self.chance).astype(float)

"""Competing with every convex mix of the forecasts, as the package opera does.

The squared error is convex, so regret against any mix is at most the largest sum, over the rounds,
of r = 2 (ŷ − y)(ŷ − x) for one forecast x. The learners here are experts algorithms run on r.
"""

from abc import abstractmethod
from math import log

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..parameters import positive
from ..softmin import softmin


class _GradientTrick(LaneLearner):
    """Predicts a weighted mean of the columns, and learns from each column's linear regret."""

    game = "regression"

    @abstractmethod
    def weights(self) -> Floats:
        """Return each lane's weights on the forecasts."""

    @abstractmethod
    def learn(self, r: Floats) -> None:
        """Update the weights with r, this round's linearized regret against each forecast."""

    def predict(self, x: Floats) -> Floats:
        self.forecast = np.asarray(np.vecdot(self.weights(), x))
        return self.forecast

    def update(self, x: Floats, y: Floats) -> None:
        self.learn(2 * (self.forecast - y)[:, None] * (self.forecast[:, None] - x))

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        weights = self.weights()[0]
        return {"weights": weights} | ({} if points is None else {"scores": points @ weights})


class Mlpol(_GradientTrick):
    """Regret matching on the forecasts, with a rate of its own for each.

    Gaillard, Stoltz and van Erven (2014). A column with linear regrets r has the weight
    max(Σ r, 0) / s, where s = s0 + Σ r² + the largest r² of any column. Regret against the best
    mix (`--comparator mix`) is at most sqrt(Z max s), where Z adds up r² / s over all rounds and
    columns. The default s0, 2^20, is opera's and suits labels in the thousands; for labels near
    1, use `s0=1`.

    >>> play_match("mlpol:s0=1", "forecasters", comparator="mix", rounds=200).verdict
    'held'
    """

    def __init__(self, s0: float = 2.0**20) -> None:
        self.s0 = positive("s0", s0)

    def start(self) -> None:
        self.regrets = self.zeros(self.rules.size)
        self.squares = self.zeros(self.rules.size)
        self.largest = self.zeros(1)
        self.z = self.zeros()
        self.losses = self.zeros(self.rules.size)

    def scales(self) -> Floats:
        """Return the reciprocal of each forecast's learning rate."""
        return self.s0 + self.largest + self.squares

    def weights(self) -> Floats:
        weights = np.maximum(self.regrets, 0) / self.scales()
        weights[weights.sum(axis=1) == 0] = 1  # no regrets: trust all alike
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def update(self, x: Floats, y: Floats) -> None:
        super().update(x, y)
        self.losses += (x - y[:, None]) ** 2

    def learn(self, r: Floats) -> None:
        self.z += (r**2 / self.scales()).sum(axis=1)
        self.regrets += r
        self.squares += r**2
        self.largest = np.maximum(self.largest, (r**2).max(axis=1, keepdims=True))

    def guarantee(self) -> Guarantee:
        regret = np.sqrt(self.z) * np.sqrt(self.scales().max(axis=1))
        if self.rules.comparator in ("mix", "column"):
            return Guarantee(regret)
        return Guarantee(self.losses.min(axis=1) + regret, on="expected_loss")


class Boa(_GradientTrick):
    """Bernstein online aggregation: exponential weights that also charge a forecast's variance.

    Wintenberger (2017), with the rates of the package opera, one for each column. No constant is
    claimed for this variant, and rescaling the data changes its weights.

    >>> play_match("boa", "forecasters", comparator="mix", rounds=500, repeat=10).regret < 3
    True
    """

    def start(self) -> None:
        self.regrets = self.zeros(self.rules.size)
        self.squares = self.largest = self.eta = self.regrets + 2.0**-20

    def weights(self) -> Floats:
        return softmin(-self.eta * self.regrets - np.log(self.eta))

    def learn(self, r: Floats) -> None:
        self.largest = np.maximum(self.largest, np.abs(r))
        ceiling = 2 ** np.ceil(np.log2(self.largest))
        self.squares = self.squares + r**2
        self.eta = np.minimum(1 / ceiling, np.sqrt(log(max(self.rules.size, 2)) / self.squares))
        self.regrets += (r - self.eta * r**2 + np.where(self.eta * r > 0.5, ceiling, 0)) / 2

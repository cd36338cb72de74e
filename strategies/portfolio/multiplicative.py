"""Portfolios that multiply each asset's weight by a measure of how well it did."""

from math import log, sqrt
from typing import Literal

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..experts.hedge import tuned_rate
from ..parameters import between, positive
from ..softmin import softmin
from .market import floor_of, gains


class ExponentiatedGradient(LaneLearner):
    """Weight each asset by exp(eta * its total gain), a gain being g = y / (w·y).

    Helmbold, Schapire, Singer and Warmuth (1998). Regret is at most
    ln d / eta + eta / 8 * Σ (max g − min g)². The default rate is the customary one; `eta=tuned`
    is r sqrt(8 ln d / T), for regret sqrt(T ln d / 2) / r, where r is the `--floor`.

    >>> play_match("exponentiated-gradient:eta=tuned", "contrarian", rounds=100).verdict
    'held'
    """

    game = "portfolio"

    def __init__(self, eta: float | Literal["tuned"] = 0.05) -> None:
        self.given_eta = None if eta == "tuned" else positive("eta", eta)

    def start(self) -> None:
        rules = self.rules
        self.eta = self.given_eta or floor_of(rules) * tuned_rate(rules.size, rules.rounds)
        self.total = self.zeros(rules.size)
        self.squared_ranges = self.zeros()

    def predict(self, x: None) -> Floats:
        self.w = softmin(-self.eta * self.total)
        return self.w

    def update(self, x: None, y: Floats) -> None:
        g = gains(self.w, y)
        self.total += g
        self.squared_ranges += np.ptp(g, axis=1) ** 2

    def guarantee(self) -> Guarantee:
        return Guarantee(log(self.rules.size) / self.eta + self.eta * self.squared_ranges / 8)


class SoftBayes(LaneLearner):
    """Go a share eta of the way to where buying and holding would have left the weights.

    Orseau, Lattimore and Legg (2017). With the default rate, 1 / (1 + sqrt(T d / ln d)), regret
    is at most 2 sqrt(T d ln d) + ln d, however far an asset may fall in one round.

    >>> play_match("soft-bayes", "horse-race", rounds=100).verdict
    'held'
    """

    game = "portfolio"

    def __init__(self, eta: float | None = None) -> None:
        self.given_eta = between("eta", positive("eta", eta), 0, 0.999)

    def start(self) -> None:
        d = max(self.rules.size, 2)
        self.eta = self.given_eta or 1 / (1 + sqrt(self.rules.rounds * d / log(d)))
        self.log_weights = self.zeros(self.rules.size)
        self.t = 0

    def predict(self, x: None) -> Floats:
        self.w = softmin(-self.log_weights)
        return self.w

    def update(self, x: None, y: Floats) -> None:
        self.log_weights += np.log(1 - self.eta + self.eta * gains(self.w, y))
        self.t += 1

    def guarantee(self) -> Guarantee:
        d, eta = self.rules.size, self.eta
        return Guarantee(log(d) / eta + eta / (1 - eta) * d * self.t)

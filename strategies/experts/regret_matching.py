"""Regret matching, the strategy behind the poker solvers."""

from math import sqrt

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from .comparator import against_best_expert


class RegretMatching(LaneLearner):
    """Trust each expert in proportion to the regret for not having followed it.

    Hart and Mas-Colell (2000). Regret is at most sqrt(N t), with no horizon and no rate. With
    `plus`, a regret never falls below 0, so a recovering expert is trusted again at once; the
    bound is the same (Tammelin and colleagues, 2015).

    >>> round(play_match("regret-matching", "contrarian", rounds=200).regret, 2)
    7.11
    """

    game = "experts"

    def __init__(self, plus: bool = False) -> None:
        self.plus = plus

    def start(self) -> None:
        self.regrets = self.zeros(self.rules.size)
        self.t = 0

    def predict(self, x: None) -> Floats:
        self.weights = np.maximum(self.regrets, 0)
        self.weights += self.weights.sum(axis=1, keepdims=True) == 0  # no regrets: trust all alike
        self.weights /= self.weights.sum(axis=1, keepdims=True)
        return self.weights

    def update(self, x: None, y: Floats) -> None:
        self.regrets += (self.weights * y).sum(axis=1, keepdims=True) - y
        if self.plus:
            self.regrets = np.maximum(self.regrets, 0)
        self.t += 1

    def guarantee(self) -> Guarantee:
        return against_best_expert(self.rules, sqrt(self.rules.size * self.t))

"""Squint, which runs Hedge over the experts and the learning rates at once."""

from math import ceil, log, log2

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from .comparator import against_best_expert


class Squint(LaneLearner):
    """Trust an expert for the regret R towards it, and less for that regret's variance V.

    Koolen and van Erven (2015). The weight is the sum of eta exp(eta R − eta² V) over the J rates
    1/2, 1/4, ..., 1 / sqrt(T). With Λ = ln(N J), regret towards each expert is at most
    2.13 sqrt(V Λ) + 2Λ, for that expert's own V. So on easy costs it stops growing.

    >>> names = "squint", "hedge"
    >>> [round(play_match(name, "bernoulli:p=1", rounds=4000, repeat=1).regret) for name in names]
    [3, 19]
    """

    game = "experts"

    def start(self) -> None:
        count = max(1, ceil(log2(self.rules.rounds) / 2))
        self.rates = 0.5 ** np.arange(1, count + 1)[:, None, None]
        self.regrets = np.zeros((self.rules.size, self.lanes))
        self.variances = np.zeros_like(self.regrets)

    def predict(self, x: None) -> Floats:
        exponents = self.rates * self.regrets - self.rates**2 * self.variances
        weights = (self.rates * np.exp(exponents - exponents.max(axis=(0, 1)))).sum(axis=0)
        self.weights = np.asarray(weights / weights.sum(axis=0)).T
        return self.weights

    def update(self, x: None, y: Floats) -> None:
        r = (self.weights * y).sum(axis=1) - y.T
        self.regrets += r
        self.variances += r**2

    def guarantee(self) -> Guarantee:
        variance = self.variances[self.regrets.argmax(axis=0), np.arange(self.lanes)]
        complexity = log(self.rules.size * len(self.rates))
        return against_best_expert(
            self.rules, 2.13 * np.sqrt(variance * complexity) + 2 * complexity
        )

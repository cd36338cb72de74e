"""Hedge that tunes its own rate."""

from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..softmin import softmin


class AdaHedge(LaneLearner):
    """Follow the leader while that works, and hedge more as the costs prove hard.

    De Rooij, van Erven, Grünwald and Koolen (2014). The rate is ln N / gap, where the gap adds up
    how far the learner's loss has exceeded the mix loss. Regret is at most twice the gap, and so
    at most sqrt(t ln N) + 4/3 ln N + 2, with no horizon and no parameter.

    >>> round(play_match("adahedge", "bernoulli:p=1", rounds=1000).regret, 2)
    0.84
    """

    name = "adahedge"
    game = "experts"

    def start(self) -> None:
        self.losses = self.zeros(self.rules.size)
        self.gap = self.zeros(1)
        self.t = 0

    def predict(self, x: None) -> Floats:
        # With no gap yet the rate is infinite; a huge one picks out the leaders just as well.
        self.eta = log(max(self.rules.size, 2)) / np.maximum(self.gap, 1e-100)
        self.weights = softmin(self.eta * self.losses)
        return self.weights

    def update(self, x: None, y: Floats) -> None:
        before = self.total_mix_loss()
        self.losses += y
        mix_loss = self.total_mix_loss() - before
        loss = (self.weights * y).sum(axis=1, keepdims=True)
        self.gap += np.maximum(0, loss - mix_loss)
        self.losses -= self.losses.min(axis=1, keepdims=True)  # small totals round less
        self.t += 1

    def total_mix_loss(self) -> Floats:
        """-ln(mean of exp(-eta * total loss)) / eta, worked out from the leader's total."""
        best = self.losses.min(axis=1, keepdims=True)
        total = np.exp(self.eta * (best - self.losses)).sum(axis=1, keepdims=True)
        return np.asarray(best - np.log(total / self.rules.size) / self.eta)

    def guarantee(self) -> Guarantee:
        ln_n = log(self.rules.size)
        return Guarantee(sqrt(self.t * ln_n) + 4 / 3 * ln_n + 2)

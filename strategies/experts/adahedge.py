"""AdaHedge, a Hedge that tunes its own rate."""

from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..softmin import softmin
from .comparator import against_best_expert


def rate_for(gap: Floats, experts: int) -> Floats:
    """ln N / gap. With no gap yet that is infinite; a huge rate picks the leaders just as well."""
    return log(max(experts, 2)) / np.maximum(gap, 1e-100)


def total_mix_loss(losses: Floats, eta: Floats) -> Floats:
    """-ln(mean of exp(-eta * total loss)) / eta, worked out from the leader's total."""
    best = losses.min(axis=1, keepdims=True)
    total = np.exp(eta * (best - losses)).sum(axis=1, keepdims=True)
    return np.asarray(best - np.log(total / losses.shape[1]) / eta)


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
        self.eta = rate_for(self.gap, self.rules.size)
        self.weights = softmin(self.eta * self.losses)
        return self.weights

    def update(self, x: None, y: Floats) -> None:
        before = total_mix_loss(self.losses, self.eta)
        self.losses += y
        mix_loss = total_mix_loss(self.losses, self.eta) - before
        loss = (self.weights * y).sum(axis=1, keepdims=True)
        self.gap += np.maximum(0, loss - mix_loss)
        self.losses -= self.losses.min(axis=1, keepdims=True)  # small totals round less
        self.t += 1

    def guarantee(self) -> Guarantee:
        ln_n = log(self.rules.size)
        return against_best_expert(self.rules, sqrt(self.t * ln_n) + 4 / 3 * ln_n + 2)

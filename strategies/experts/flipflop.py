"""FlipFlop, which is as good as Follow the Leader and AdaHedge, up to a constant factor."""

from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..softmin import softmin
from .adahedge import rate_for, total_mix_loss
from .comparator import against_best_expert

PHI, ALPHA = 2.37, 1.243


class FlipFlop(LaneLearner):
    """Follow the leader and run AdaHedge by turns, each until it has cost its share.

    De Rooij, van Erven, Grünwald and Koolen (2014). Regret is at most 5.64 times that of Follow
    the Leader with split ties, plus 4.64. It is also at most 5.64 sqrt(L (T − L) ln N / T) +
    35.53 ln N + 7.78 sqrt(ln N) + 7.54, where L is the best expert's loss.

    >>> names = "flipflop", "follow-the-leader:ties=split"
    >>> [round(play_match(name, "alternating", rounds=1000).regret) for name in names]
    [35, 250]
    """

    name = "flipflop"
    game = "experts"

    def start(self) -> None:
        self.losses = self.zeros(self.rules.size)
        self.leader_gap, self.hedge_gap = self.zeros(1), self.zeros(1)
        self.hedging = np.zeros((self.lanes, 1), dtype=bool)
        self.leader_loss = self.zeros()  # what following the leader throughout would have cost
        self.t = 0

    def predict(self, x: None) -> Floats:
        self.eta = rate_for(np.where(self.hedging, self.hedge_gap, 0), self.rules.size)
        self.behind = self.losses - self.losses.min(axis=1, keepdims=True)
        self.weights = softmin(self.eta * self.behind)
        return self.weights

    def update(self, x: None, y: Floats) -> None:
        mix_loss = total_mix_loss(self.behind + y, self.eta) - total_mix_loss(self.behind, self.eta)
        gap = (self.weights * y).sum(axis=1, keepdims=True) - mix_loss
        gap[gap < 1e-13] = 0  # rounding alone must not end a turn
        self.hedge_gap += np.where(self.hedging, gap, 0)
        self.leader_gap += np.where(self.hedging, 0, gap)
        self.hedging = np.where(
            self.hedging,
            self.hedge_gap <= ALPHA * self.leader_gap,
            self.leader_gap > PHI / ALPHA * self.hedge_gap,
        )
        leaders = self.behind == 0
        self.leader_loss += (leaders * y).sum(axis=1) / leaders.sum(axis=1)
        self.losses += y
        self.t += 1

    def guarantee(self) -> Guarantee:
        best, ln_n = self.losses.min(axis=1), log(self.rules.size)
        variance = best * np.maximum(self.t - best, 0) / max(self.t, 1)
        as_hedge = 5.64 * np.sqrt(variance * ln_n) + 35.53 * ln_n + 7.78 * sqrt(ln_n) + 7.54
        as_leader = 5.64 * (self.leader_loss - best) + 4.64
        return against_best_expert(self.rules, np.minimum(as_hedge, as_leader))

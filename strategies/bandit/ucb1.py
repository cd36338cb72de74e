"""UCB1, which is optimistic in the face of uncertainty."""

from math import log, pi, sqrt

import numpy as np

from arena import Floats, Guarantee

from .arms import ArmCounter


class Ucb1(ArmCounter):
    """Pull the arm whose mean cost could still be the lowest.

    Auer, Cesa-Bianchi and Fischer (2002). On i.i.d. costs, an arm that is worse by Δ is pulled
    at most 8 ln T / Δ² + 1 + π²/3 times on average. Whatever the gaps, pseudo-regret is then at
    most sqrt((K − 1) T (8 ln T + 1 + π²/3)). It never tosses a coin, so the contrarian beats it:

    >>> result = play_match(Ucb1, "contrarian", game="bandit", size=5, rounds=100)
    >>> result.regret, result.verdict
    (80.0, 'void')
    """

    def predict(self, x: None) -> Floats:
        if self.t < self.rules.size:
            return self.pull(self.t)
        hope = self.costs / self.pulls - np.sqrt(2 * log(self.t) / self.pulls)
        return self.pull(hope.argmin(axis=1))

    def guarantee(self) -> Guarantee:
        per_arm = 8 * log(max(1, self.t)) + 1 + pi**2 / 3
        bound = sqrt((self.rules.size - 1) * self.t * per_arm)
        return Guarantee(bound, on="pseudo_regret", on_average=True, needs_iid=True)

"""Tsallis-INF, which follows the regularized leader with Tsallis entropy as the regularizer."""

from math import sqrt

import numpy as np

from arena import Floats, Guarantee, Ints, LaneLearner


def tsallis_odds(estimates: Floats, t: int) -> Floats:
    """Odds t / (estimate − least estimate + z)², for the z that makes them sum to 1."""
    distance = (estimates - estimates.min(axis=1, keepdims=True)) / sqrt(t) + 1
    while True:
        odds = 1 / distance**2
        total = odds.sum(axis=1, keepdims=True)
        if total.max() < 1 + 1e-12:
            return np.asarray(odds / total)
        # Newton's step on total ** -1/2, which is nearly linear in z and never overshoots.
        distance += total * (np.sqrt(total) - 1) / (odds / distance).sum(axis=1, keepdims=True)


class TsallisInf(LaneLearner):
    """Let an arm's odds fall with the square of its estimated cost, not exponentially.

    Zimmert and Seldin (2021). It needs no horizon, and pseudo-regret is at most 4 sqrt(K t) + 1.

    >>> round(play_match(TsallisInf, "contrarian", game="bandit", size=4, rounds=100).bound)
    81
    """

    game = "bandit"

    def start(self) -> None:
        self.estimates = self.zeros(self.rules.size)
        self.rows = np.arange(self.lanes)
        self.t = 0

    def predict(self, x: None) -> Floats:
        self.odds = tsallis_odds(self.estimates, self.t + 1)
        return self.odds

    def update(self, x: None, y: tuple[Ints, Floats]) -> None:
        arm, cost = y
        self.estimates[self.rows, arm] += cost / self.odds[self.rows, arm]
        self.t += 1

    def guarantee(self) -> Guarantee:
        bound = 4 * sqrt(self.rules.size * self.t) + 1
        return Guarantee(bound, on="pseudo_regret", on_average=True)

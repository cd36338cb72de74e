"""Online Newton Step, which gets logarithmic regret from the curvature of the loss."""

from math import log

import numpy as np

from arena import Floats, Guarantee, LaneLearner, minimize_on_simplex

from ..parameters import positive
from .market import floor_of, gains


class OnlineNewtonStep(LaneLearner):
    """Follow the leader of parabolas that fit the past losses.

    Agarwal, Hazan, Kale and Schapire (2006). With gains g = y / (w·y), A = I + Σ g gᵀ and
    b = (1 + 1 / beta) Σ g, it minimizes wᵀAw / 2 − delta b·w. For delta = 1 and beta at most the
    `--floor` r, its default, regret is at most beta / 2 + d ln(1 + T / r²) / (2 beta).

    The customary `delta=0.125,beta=1` has no guarantee: it buys past losers, which happens to
    pay on some stock markets, and costs nearly T ln 2 when one asset keeps doubling on the other.

    >>> names = "online-newton-step", "online-newton-step:delta=0.125,beta=1"
    >>> [round(play_match(name, "one-winner", size=2, rounds=100).regret) for name in names]
    [0, 69]
    """

    slowness = 2  # This learner is slow, so the worst-case search plays fewer games.

    game = "portfolio"

    def __init__(self, delta: float = 1.0, beta: float | None = None) -> None:
        self.delta = positive("delta", delta)
        self.given_beta = positive("beta", beta)

    def start(self) -> None:
        d = self.rules.size
        self.beta = self.given_beta or floor_of(self.rules)
        self.a = np.tile(np.eye(d), (self.lanes, 1, 1))
        self.b = np.zeros((self.lanes, d))
        self.w = np.full((self.lanes, d), 1 / d)
        self.t = 0

    def predict(self, x: None) -> Floats:
        # Projecting the unconstrained minimum in the ordinary way would give another point.
        self.w = minimize_on_simplex(self.a, self.delta * self.b, self.w)
        return self.w

    def update(self, x: None, y: Floats) -> None:
        g = gains(self.w, y)
        self.a += g[:, :, None] * g[:, None, :]
        self.b += (1 + 1 / self.beta) * g
        self.t += 1

    def guarantee(self) -> Guarantee:
        r, beta = floor_of(self.rules), self.beta
        return Guarantee(
            beta / 2 + self.rules.size / (2 * beta) * log(1 + self.t / r**2),
            void=self.delta != 1 or beta > r,
            void_because=f"the theorem needs delta = 1 and a beta of at most the floor, {r:.6g}",
        )

"""Fixed Share, which tracks a best expert that changes over time."""

from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..parameters import between, positive, probability
from ..softmin import softmin
from .comparator import switches_of


class FixedShare(LaneLearner):
    """Hedge that hands a share alpha of its trust back to everyone, so it can follow a change.

    Herbster and Warmuth (1998). Its loss exceeds that of the best sequence of experts with at
    most m `switches` by at most A / eta + eta T / 8, where
    A = (m + 1) ln N + m ln(1 / alpha) + (T - 1 - m) ln(1 / (1 - alpha)).
    The defaults, alpha = m / (T - 1) and eta = sqrt(8 A / T), make that sqrt(T A / 2). Unless it
    is given, m is the game's `--switches`, or else 2.

    >>> play_match("fixed-share", "switching:p=1", rounds=1000).regret < -400
    True
    """

    game = "experts"

    def __init__(
        self, switches: int | None = None, eta: float | None = None, alpha: float | None = None
    ) -> None:
        self.switches = between("switches", switches, 0, 1_000)
        self.given_eta = positive("eta", eta)
        self.given_alpha = probability("alpha", alpha)

    def start(self) -> None:
        n, rounds = self.rules.size, self.rules.rounds
        wanted = next(m for m in (self.switches, switches_of(self.rules), 2) if m is not None)
        m = min(wanted, max(rounds - 2, 0))  # any more, and alpha would reach 1
        self.alpha = m / max(rounds - 1, 1) if self.given_alpha is None else self.given_alpha
        self.share = self.alpha / n
        self.m = m if self.share else 0  # without sharing, it can follow no switch
        self.eta = self.given_eta or sqrt(8 * self.complexity(rounds) / rounds)
        self.weights = self.zeros(n) + 1 / n
        self.penalties = self.zeros(n)  # -ln(weights), but for a constant; it cannot underflow
        self.best = self.zeros(n, self.m + 1)
        self.t = 0

    def predict(self, x: None) -> Floats:
        return self.weights

    def update(self, x: None, y: Floats) -> None:
        self.penalties += self.eta * y
        self.weights = (1 - self.alpha) * softmin(self.penalties) + self.share
        if self.share:
            self.penalties = -np.log(self.weights)
        self.extend_best_sequences(y)
        self.t += 1

    def extend_best_sequences(self, y: Floats) -> None:
        """The comparator: `best[lane, i, j]` ends at expert i, after at most j switches."""
        stay, switch = self.best[:, :, 1:], self.best[:, :, :-1].min(axis=1, keepdims=True)
        np.minimum(stay, switch, out=stay)
        self.best += y[:, :, None]

    def complexity(self, t: int) -> float:
        """A: minus the log of the prior weight of a sequence of t experts with m switches."""
        n, steps = max(self.rules.size, 2), max(t - 1, 0)
        m = min(self.m, steps)
        switch = log(n) - log(self.alpha) if m else 0.0
        stay = -log(max(1 - self.alpha, self.alpha / n))  # an expert's own share stays with it too
        return log(n) + m * switch + (steps - m) * stay

    def guarantee(self) -> Guarantee:
        regret = self.complexity(self.t) / self.eta + self.eta * self.t / 8
        if self.m == switches_of(self.rules):  # the match has the theorem's own comparator
            return Guarantee(regret)
        return Guarantee(self.best[:, :, -1].min(axis=1) + regret, on="expected_loss")

"""Exponential weights, and two ways to do without knowing the horizon."""

from math import log, sqrt

from arena import Floats, Guarantee, LaneLearner

from ..parameters import positive
from ..softmin import softmin


def tuned_rate(experts: int, rounds: int) -> float:
    """The eta that minimizes ln N / eta + eta T / 8. A lone expert is tuned as two."""
    return sqrt(8 * log(max(experts, 2)) / rounds)


class Hedge(LaneLearner):
    """Trust each expert in proportion to exp(-eta * its total loss).

    Freund and Schapire (1997). Regret is at most ln N / eta + eta T / 8, which the default rate
    makes sqrt(T ln N / 2).

    >>> match = play_match("hedge", "contrarian", rounds=100)
    >>> round(match.regret, 2), round(match.bound, 2)
    (2.93, 5.89)
    """

    game = "experts"
    counts_only = True

    def __init__(self, eta: float | None = None) -> None:
        self.given_eta = positive("eta", eta)

    def start(self) -> None:
        self.eta = self.given_eta or tuned_rate(self.rules.size, self.rules.rounds)
        self.losses = self.zeros(self.rules.size)
        self.t = 0

    def predict(self, x: None) -> Floats:
        return softmin(self.eta * self.losses)

    def update(self, x: None, y: Floats) -> None:
        self.losses += y
        self.t += 1

    def guarantee(self) -> Guarantee:
        return Guarantee(log(self.rules.size) / self.eta + self.eta * self.t / 8)


class AnytimeHedge(LaneLearner):
    """Hedge with a rate that falls as 1 / sqrt(t), so that it needs no horizon.

    With eta = sqrt(4 ln N / t), regret is at most sqrt(t ln N) in every round (Chernov and
    Zhdanov, 2010). Today's rate must multiply the whole total: charging each loss at the rate of
    its own round gives linear regret.

    >>> round(play_match("anytime-hedge", "contrarian", rounds=100).regret, 2)
    3.68
    """

    game = "experts"
    counts_only = True

    def start(self) -> None:
        self.losses = self.zeros(self.rules.size)
        self.t = 0

    def predict(self, x: None) -> Floats:
        eta = sqrt(4 * log(self.rules.size) / (self.t + 1))
        return softmin(eta * self.losses)

    def update(self, x: None, y: Floats) -> None:
        self.losses += y
        self.t += 1

    def guarantee(self) -> Guarantee:
        return Guarantee(sqrt(self.t * log(self.rules.size)))


class DoublingHedge(LaneLearner):
    """Restart Hedge in rounds 1, 2, 4, 8 and so on, tuned for twice as long each time.

    The doubling trick (Cesa-Bianchi and Lugosi, 2006, section 2.3). The epochs' bounds form a
    geometric series, so regret is at most (2 + sqrt 2) sqrt(t ln N / 2) in every round.

    >>> round(play_match("doubling-hedge", "contrarian", rounds=100).bound, 2)
    20.1
    """

    game = "experts"

    def start(self) -> None:
        self.losses = self.zeros(self.rules.size)
        self.epoch = 1  # its first round, and also its length
        self.t = 0

    def predict(self, x: None) -> Floats:
        return softmin(tuned_rate(self.rules.size, self.epoch) * self.losses)

    def update(self, x: None, y: Floats) -> None:
        self.losses += y
        self.t += 1
        if self.t + 1 == 2 * self.epoch:
            self.epoch *= 2
            self.losses[:] = 0

    def guarantee(self) -> Guarantee:
        return Guarantee((2 + sqrt(2)) * sqrt(self.t * log(self.rules.size) / 2))

"""Exponential weights, with optimism, and two ways to do without knowing the horizon."""

from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..parameters import one_each, positive
from ..softmin import softmin
from .comparator import against_best_expert


def tuned_rate(experts: int, rounds: int) -> float:
    """The eta that minimizes ln N / eta + eta T / 8. A lone expert is tuned as two."""
    return sqrt(8 * log(max(experts, 2)) / rounds)


class Hedge(LaneLearner):
    """Trust each expert in proportion to exp(-eta * its total loss).

    Freund and Schapire (1997). Regret is at most ln N / eta + eta T / 8, which the default rate
    makes sqrt(T ln N / 2). A `prior`, such as `prior=0.75,0.25`, multiplies the weights; ln N
    then becomes ln(1 / its least share).

    >>> match = play_match("hedge", "contrarian", rounds=100)
    >>> round(match.regret, 2), round(match.bound, 2)
    (2.93, 5.89)
    """

    game = "experts"
    counts_only = True  # The order of past labels does not matter, so the search can be exact.

    def __init__(self, eta: float | None = None, prior: tuple[float, ...] | None = None) -> None:
        self.given_eta = positive("eta", eta)
        self.prior = prior and tuple(positive("prior", weight) for weight in prior)

    def preferred_options(self) -> dict[str, int]:
        return {"size": len(self.prior)} if self.prior else {}

    def start(self) -> None:
        self.eta = self.given_eta or tuned_rate(self.rules.size, self.rules.rounds)
        self.losses = self.zeros(self.rules.size)
        self.surprise = log(self.rules.size)  # at the expert with the least share of the prior
        if self.prior:
            # A small prior weight acts as a loss that the expert starts with.
            self.losses -= np.log(one_each("prior", self.prior, self.rules.size)) / self.eta
            self.surprise = log(sum(self.prior) / min(self.prior))
        self.t = 0

    def predict(self, x: None) -> Floats:
        return softmin(self.eta * self.losses)

    def update(self, x: None, y: Floats) -> None:
        self.losses += y
        self.t += 1

    def guarantee(self) -> Guarantee:
        return against_best_expert(self.rules, self.surprise / self.eta + self.eta * self.t / 8)


class OptimisticHedge(Hedge):
    """Hedge that expects the last costs to come again, and so counts them twice.

    Rakhlin and Sridharan (2013). If both sides of a matrix game use it with one eta of at most
    1/2, their regrets add up to at most ln(m n) / eta + eta / 2, however long they play. Against
    others, regret is only known to be at most ln N / eta + eta T / 2.

    >>> round(play_match("optimistic-hedge", "bernoulli:p=1", rounds=1000).regret, 2)
    1.27
    """

    counts_only = False

    def __init__(self, eta: float = 0.5, prior: tuple[float, ...] | None = None) -> None:
        super().__init__(eta, prior)

    def start(self) -> None:
        super().start()
        self.last = self.zeros(self.rules.size)

    def predict(self, x: None) -> Floats:
        return softmin(self.eta * (self.losses + self.last))

    def update(self, x: None, y: Floats) -> None:
        super().update(x, y)
        self.last = y

    def guarantee(self) -> Guarantee:
        return against_best_expert(self.rules, self.surprise / self.eta + self.eta * self.t / 2)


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
        return against_best_expert(self.rules, sqrt(self.t * log(self.rules.size)))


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
        return against_best_expert(
            self.rules, (2 + sqrt(2)) * sqrt(self.t * log(self.rules.size) / 2)
        )

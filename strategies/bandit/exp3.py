"""Exp3, which runs Hedge on unbiased estimates of the arms' costs."""

from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee, Ints, LaneLearner

from ..parameters import positive
from ..softmin import softmin


class Exp3(LaneLearner):
    """Run Hedge on estimates: the cost that was seen, divided by the odds of seeing it.

    Auer, Cesa-Bianchi, Freund and Schapire (2002). With the default rate, pseudo-regret is at
    most sqrt(2 T K ln K). That is a promise about the mean of many games, not about each.

    >>> play_match(Exp3, "contrarian", game="bandit", rounds=200).verdict
    'held'
    """

    game = "bandit"
    gamma = 0.0

    def __init__(self, eta: float | None = None) -> None:
        self.given_eta = positive("eta", eta)

    def start(self) -> None:
        arms = max(2, self.rules.size)
        self.eta = self.given_eta or sqrt(2 * log(arms) / (self.rules.rounds * arms))
        self.estimates = self.zeros(self.rules.size)
        self.rows = np.arange(self.lanes)
        self.t = 0

    def predict(self, x: None) -> Floats:
        self.odds = softmin(self.eta * self.estimates)
        return self.odds

    def update(self, x: None, y: tuple[Ints, Floats]) -> None:
        arm, cost = y
        self.estimates[self.rows, arm] += cost / (self.odds[self.rows, arm] + self.gamma)
        self.t += 1

    def guarantee(self) -> Guarantee:
        arms = self.rules.size
        bound = log(arms) / self.eta + self.eta * arms * self.t / 2
        return Guarantee(bound, on="pseudo_regret", on_average=True)


class Exp3IX(Exp3):
    """Exp3 with gamma added to the odds in its estimates, which tames their variance.

    Neu (2015). With the default rate and gamma = eta / 2, the mean regret against each game's
    own best arm is at most 2 sqrt(2 T K ln K). Exp3 promises that only for one arm in all games.

    >>> play_match(Exp3IX, "contrarian", game="bandit", rounds=200).bound_on
    'sampled_regret'
    """

    def __init__(self, eta: float | None = None, gamma: float | None = None) -> None:
        super().__init__(eta)
        self.given_gamma = positive("gamma", gamma)

    def start(self) -> None:
        super().start()
        self.gamma = self.given_gamma or self.eta / 2

    def guarantee(self) -> Guarantee:
        arms, eta, gamma = self.rules.size, self.eta, self.gamma
        bound = log(arms) * (1 / eta + 1 / (2 * gamma)) + (eta / 2 + gamma) * arms * self.t
        return Guarantee(bound, on="sampled_regret", on_average=True)

"""Cover's mixture of all the constant-rebalanced portfolios."""

from math import lgamma, log

import numpy as np

from arena import Floats, Guarantee, LaneLearner, Rules

from ..parameters import between
from ..softmin import softmin
from .market import floor_of
from .mixture import LONGEST_BLOCK, Mixture, node_count


class UniversalPortfolio(LaneLearner):
    """Give a little money to every constant-rebalanced portfolio, and let each keep what it makes.

    Cover (1991). The money is shared out by a Dirichlet(a) prior. With two assets the mixture is
    worked out, and in a game of any length regret is at most ln(T + 1), or with `a=0.5`,
    ln(T + 1) / 2 + ln 2 (Cover and Ordentlich, 1996). With more, it holds `samples` portfolios
    drawn from the prior, and promises only to lose at most ln(samples) more than the best of those.

    >>> match = play_match("universal-portfolio", "horse-race", rounds=99)
    >>> round(match.bound, 2), match.verdict
    (4.61, 'held')
    """

    game = "portfolio"

    def __init__(self, a: float = 1.0, samples: int = 300) -> None:
        self.a = between("a", a, 0.01, 1_000)
        self.samples = between("samples", samples, 1, 100_000)

    def footprint(self, rules: Rules) -> int:
        if rules.size == 2:
            return 4 * node_count(self.a, rules.rounds) + LONGEST_BLOCK**2 // 2
        return 4 * self.samples

    def start(self) -> None:
        self.exact = self.rules.size == 2
        self.t = 0
        if self.exact:
            self.mixture = Mixture(self.a, self.rules.rounds, self.lanes, floor_of(self.rules))
        else:
            self.portfolios = self.rng.dirichlet(np.full(self.rules.size, self.a), self.samples)
            self.losses = np.zeros((self.lanes, self.samples))

    def predict(self, x: None) -> Floats:
        if not self.exact:
            return np.asarray(softmin(self.losses) @ self.portfolios)
        return self.mixture.portfolio()

    def update(self, x: None, y: Floats) -> None:
        if self.exact:
            self.mixture.grow(y)
        else:
            self.losses -= np.log(y @ self.portfolios.T)
        self.t += 1

    def guarantee(self) -> Guarantee:
        if not self.exact:
            return Guarantee(self.losses.min(axis=1) + log(self.samples), on="expected_loss")
        if self.a == 0.5:
            return Guarantee(log(self.t + 1) / 2 + log(2))
        return Guarantee(max(map(self.regret_in_race, range(self.t // 2 + 1))))

    def regret_in_race(self, k: int) -> float:
        """The worst markets are horse races; this is the regret when one asset wins k times."""
        a, n = self.a, self.t
        best = sum(wins * log(wins / n) for wins in (k, n - k) if wins)
        own = lgamma(k + a) + lgamma(n - k + a) - lgamma(n + 2 * a) + lgamma(2 * a) - 2 * lgamma(a)
        return best - own

"""The two portfolios that learn nothing."""

from math import log

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..softmin import softmin


class BuyAndHold(LaneLearner):
    """Buy equal amounts of every asset, and never trade.

    It ends with at least 1/d of the best single asset's wealth. Its regret is linear all the
    same, because a portfolio that rebalances can grow while no asset does.

    >>> match = play_match("buy-and-hold", "alternating", size=2, rounds=100)
    >>> round(match.loss, 9) == 0, round(match.regret, 2)
    (True, 5.89)
    """

    game = "portfolio"

    def start(self) -> None:
        self.losses = self.zeros(self.rules.size)

    def predict(self, x: None) -> Floats:
        return softmin(self.losses)

    def update(self, x: None, y: Floats) -> None:
        self.losses -= np.log(y)

    def guarantee(self) -> Guarantee:
        return Guarantee(self.losses.min(axis=1) + log(self.rules.size), on="expected_loss")


class UniformPortfolio(LaneLearner):
    """Trade back to equal amounts of every asset after each round.

    It profits when prices swing, and has linear regret when one asset keeps winning.

    >>> round(play_match("uniform-portfolio", "one-winner", size=2, rounds=100).regret, 2)
    28.77
    """

    game = "portfolio"

    def predict(self, x: None) -> Floats:
        return self.zeros(self.rules.size) + 1 / self.rules.size

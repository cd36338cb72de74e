"""Buy equal amounts of every asset, and never trade."""

from math import log

import numpy as np

from arena import Guarantee, Learner


class BuyAndHold(Learner):
    """Each asset's share is in proportion to the product of its price relatives.

    The loss is at most the best single asset's plus ln d. Regret can still be linear, because a
    portfolio that rebalances can grow while no asset does.
    """

    game = "portfolio"

    def start(self):
        self.log_prices = np.zeros(self.rules.size)

    def predict(self, x):
        held = np.exp(self.log_prices - self.log_prices.max())
        return held / held.sum()

    def update(self, x, y):
        self.log_prices += np.log(y)

    def guarantee(self):
        return Guarantee(log(self.rules.size) - self.log_prices.max(), on="expected_loss")

"""Self-organizing lists. They toss no coin, so they promise a ratio and not small regret."""

import numpy as np

from arena import Guarantee, Ints

from .clicks import ClickCounter


class MoveToFront(ClickCounter):
    """Put the clicked document first.

    Bentley and McGeoch (1985). Its loss is at most 2 L* − T + n (n − 1) / 2, where L* is that of
    the best fixed order. The contrarian shows that the factor 2 is needed:

    >>> result = play_match(MoveToFront, "contrarian", size=5, rounds=100, repeat=1)
    >>> result.loss, result.best_loss
    (500.0, 300.0)
    """

    def start(self) -> None:
        super().start()
        self.last_click = np.zeros_like(self.clicks)

    def predict(self, x: Ints) -> Ints:
        return (-self.last_click[self.rows, x]).argsort(axis=1, kind="stable")

    def update(self, x: Ints, y: Ints) -> None:
        super().update(x, y)
        self.last_click[self.rows, x, y] = self.t

    def guarantee(self) -> Guarantee:
        return self.twice_the_best()


class FrequencyCount(ClickCounter):
    """Sort the documents by their clicks so far: the ranker that follows the leader.

    Bentley and McGeoch (1985). Its loss is at most 2 L* − T + n (n − 1) / 2.

    >>> play_match(FrequencyCount, "contrarian", size=5, rounds=100, repeat=1).regret
    200.0
    """

    def predict(self, x: Ints) -> Ints:
        return (-self.clicks[self.rows, x]).argsort(axis=1, kind="stable")

    def guarantee(self) -> Guarantee:
        return self.twice_the_best()

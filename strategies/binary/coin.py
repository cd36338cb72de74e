"""The fair coin, a baseline that learns nothing."""

from arena import Floats, Ints, LaneLearner


class Coin(LaneLearner):
    """Toss a fair coin, and learn nothing.

    No adversary that sees only the odds can make it err in more than half of the rounds. Still,
    its regret is T / 2 when some hypothesis is perfect: to be unpredictable is not enough.

    >>> play_match("coin", "bernoulli:p=1", rounds=100).regret
    50.0
    """

    counts_only = True

    def predict(self, x: Ints) -> Floats:
        return self.zeros() + 0.5

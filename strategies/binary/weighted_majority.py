"""Weighted Majority, which adapts Halving to labels that no hypothesis fits."""

from math import log, log1p

from arena import Floats, Guarantee, Ints, LaneLearner

from ..softmin import softmin


class WeightedMajority(LaneLearner):
    """Follow a weighted vote, and multiply the weight of each wrong hypothesis by beta.

    Littlestone and Warmuth (1994). If the best hypothesis errs L times, it errs at most
    (ln N + L ln(1 / beta)) / ln(2 / (1 + beta)) times, whatever the adversary sees. The factor on
    L is always above 2, so this is not a bound of no regret. A tied vote gives 1.

    >>> match = play_match("weighted-majority", "contrarian", rounds=100)
    >>> match.mistakes, round(match.bound, 1)
    (100.0, 122.9)
    """

    counts_only = True

    def __init__(self, beta: float = 0.5) -> None:
        if not 0 < beta < 1:
            raise ValueError(f"beta must be above 0 and below 1, not {beta}")
        self.beta = beta

    def start(self) -> None:
        self.errors = self.zeros(self.rules.size)

    def weights(self) -> Floats:
        """Return weights in proportion to beta ** errors."""
        return softmin(-log(self.beta) * self.errors)

    def predict(self, x: Ints) -> Floats:
        vote: Floats = (self.weights() * x).sum(axis=1)
        return (vote >= 0.5 - 1e-15).astype(float)  # rounding must not break a tie

    def update(self, x: Ints, y: Ints) -> None:
        self.errors += x != y[:, None]

    def guarantee(self) -> Guarantee:
        best = self.errors.min(axis=1)
        shrinkage = -log1p((self.beta - 1) / 2)  # ln(2 / (1 + beta))
        return Guarantee((log(self.rules.size) - best * log(self.beta)) / shrinkage, on="mistakes")

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        return {"weights": self.weights()[0]}

"""Combining forecasts: each feature is one expert's guess at the label."""

from abc import abstractmethod
from dataclasses import replace
from math import log

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..parameters import positive, probability
from ..softmin import softmin


class _Combiner(LaneLearner):
    """Trusts each column in proportion to exp(-eta * its total squared error)."""

    game = "regression"
    eta: float

    def start(self) -> None:
        self.losses = self.zeros(self.rules.size)

    @abstractmethod
    def combine(self, x: Floats, losses: Floats) -> Floats:
        """One forecast from each row of x."""

    def predict(self, x: Floats) -> Floats:
        return self.combine(x, self.losses)

    def against_best_column(self, regret: Floats | float) -> Guarantee:
        """A bound on regret; or on the loss, if the match measures regret in another way."""
        if self.rules.comparator == "column":
            return Guarantee(regret)
        return Guarantee(self.losses.min(axis=1) + regret, on="expected_loss")

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        mind = {"weights": softmin(self.eta * self.losses[:1])[0]}
        if points is not None:
            mind["scores"] = self.combine(points, self.losses[:1])
        return mind


class WeightedAverage(_Combiner):
    """Average the columns, weighting each by exp(-eta * its total squared error).

    Kivinen and Warmuth (1999). Regret against the best column is at most ln N / eta while no
    squared error is above 1 / (2 eta), as with the default rate in [0, 1]. Any other round adds
    eta / 8 times the squared range of its errors.

    With `alpha`, that share of the weight is spread evenly after each round (Herbster and
    Warmuth, 1998). The comparator is then a sequence of columns, which pays ln(N / alpha) / eta
    for a switch and -ln(1 − alpha + alpha / N) / eta for staying.

    >>> result = play_match(WeightedAverage, "forecasters", comparator="column", rounds=200)
    >>> round(result.bound, 2), result.verdict
    (3.22, 'held')
    """

    def __init__(self, eta: float = 0.5, alpha: float = 0.0) -> None:
        self.eta = positive("eta", eta)
        self.alpha = probability("alpha", alpha)

    def start(self) -> None:
        super().start()
        self.paths = self.zeros(self.rules.size)  # the cheapest sequence that ends in each column
        self.surcharge = self.zeros()

    def combine(self, x: Floats, losses: Floats) -> Floats:
        return np.asarray(np.vecdot(softmin(self.eta * losses), x))

    def update(self, x: Floats, y: Floats) -> None:
        errors = (x - y[:, None]) ** 2
        self.losses += errors
        worst = errors.max(axis=1)
        spread = worst - errors.min(axis=1)
        self.surcharge += (2 * self.eta * worst > 1) * self.eta * spread**2 / 8
        if self.alpha:
            share = self.alpha / self.rules.size
            weights = share + (1 - self.alpha) * softmin(self.eta * self.losses)
            self.losses = -np.log(weights) / self.eta
            paths = self.paths + errors
            stay, switch = -log(1 - self.alpha + share) / self.eta, -log(share) / self.eta
            self.paths = np.minimum(paths + stay, paths.min(axis=1, keepdims=True) + switch)

    def guarantee(self) -> Guarantee:
        regret = log(self.rules.size) / self.eta + self.surcharge
        if self.alpha:
            return Guarantee(self.paths.min(axis=1) + regret, on="expected_loss")
        return self.against_best_column(regret)


class Aggregating(_Combiner):
    """Mix the columns' errors rather than their forecasts, which allows four times the rate.

    Vovk (1990). For labels between `low` and `high`, eta = 2 / (high − low)², and regret against
    the best column is at most ln N / eta: ln N / 2 in [0, 1], however long the game.

    >>> result = play_match(Aggregating, "forecasters", comparator="column", rounds=200)
    >>> round(result.bound, 2), result.verdict
    (0.8, 'held')
    """

    def __init__(self, low: float = 0.0, high: float = 1.0) -> None:
        self.low, self.high = low, high
        self.eta = 2 / positive("high - low", high - low) ** 2

    def start(self) -> None:
        super().start()
        self.least, self.most = self.zeros() + np.inf, self.zeros() - np.inf  # the labels' range

    def combine(self, x: Floats, losses: Floats) -> Floats:
        behind = losses - losses.min(axis=1, keepdims=True)

        def g(y: float) -> Floats:
            """The mixture's loss if the label is y, up to a constant."""
            exponents = -self.eta * (behind + (x - y) ** 2)
            return np.asarray(-np.logaddexp.reduce(exponents, axis=1) / self.eta)

        low, high = self.low, self.high
        forecast: Floats = (low + high) / 2 + (g(low) - g(high)) / (2 * (high - low))
        return forecast.clip(low, high)

    def update(self, x: Floats, y: Floats) -> None:
        self.losses += (x - y[:, None]) ** 2
        self.least, self.most = np.minimum(self.least, y), np.maximum(self.most, y)

    def guarantee(self) -> Guarantee:
        return replace(
            self.against_best_column(log(self.rules.size) / self.eta),
            void=(self.least < self.low) | (self.most > self.high),
            void_because=f"labels lie outside low={self.low:g} and high={self.high:g}; name "
            f"their range, as in aggregating:low={np.floor(self.least.min()):.15g},"
            f"high={np.ceil(self.most.max()):.15g}",
        )

"""How to give any forecaster a regret bound, at almost no cost while its forecasts are good."""

from abc import abstractmethod
from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee, Ints, LaneLearner

from ..softmin import softmin

DOUBT = 0.002
"""The prior weight that the hypotheses share; the forecaster has the rest."""


class HedgedForecaster(LaneLearner):
    """Anytime Hedge over the hypotheses and one more expert: the forecaster's likelier label.

    With rates c / sqrt(t), regret against an expert of prior weight w is at most
    (ln(1 / w) / c + c / 4) sqrt(t) (Chernov and Zhdanov, 2010). Here c is tuned for the
    hypotheses, each of weight DOUBT / N, which gives sqrt(t ln(N / DOUBT)).
    """

    def start(self) -> None:
        n = self.rules.size
        self.complexity = log(n / DOUBT)
        self.log_prior = np.log([*[DOUBT / n] * n, 1 - DOUBT])
        self.advice, self.losses = self.zeros(n + 1), self.zeros(n + 1)
        self.t = 0

    @abstractmethod
    def forecast(self) -> Floats:
        """Return the chance that the next label is 1."""

    @abstractmethod
    def learn(self, y: Ints) -> None:
        """Update the forecaster with the label y."""

    def predict(self, x: Ints) -> Floats:
        self.advice[:, :-1] = x
        # To play a forecast of 70% as odds would err 42% of the time; to round it errs 30%.
        self.advice[:, -1] = 0.5 + np.sign((self.forecast() - 0.5).round(12)) / 2
        eta = sqrt(4 * self.complexity / (self.t + 1))
        weights = softmin(eta * self.losses - self.log_prior)
        return np.asarray((weights * self.advice).sum(axis=1))

    def update(self, x: Ints, y: Ints) -> None:
        self.losses += np.abs(self.advice - y[:, None])
        self.learn(y)
        self.t += 1

    def guarantee(self) -> Guarantee:
        return Guarantee(sqrt(self.t * self.complexity))

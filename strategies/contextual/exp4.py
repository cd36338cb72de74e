"""Exp4, which runs Exp3 over policies instead of arms."""

from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee, Ints, LaneLearner

from ..parameters import positive
from ..softmin import softmin


class Exp4(LaneLearner):
    """Run Hedge over the policies, and charge each for the pulled arm as far as it advised it.

    Auer, Cesa-Bianchi, Freund and Schapire (2002). With N policies, K arms and the default rate,
    pseudo-regret against the best policy is at most sqrt(2 T K ln N).

    Where the context is features instead of advice, its policies are all the decision stumps:
    "arm a if feature j is above its mean so far, and else arm b". It then claims nothing.

    >>> play_match("exp4", "noisy-policies", rounds=200).verdict
    'held'
    """

    game = "contextual"

    def __init__(self, eta: float | None = None) -> None:
        self.given_eta = positive("eta", eta)

    def start(self) -> None:
        arms, options = self.rules.size, self.rules.options
        self.policies: _Advisers | _Stumps
        if options["context"] == "advice":
            self.policies = _Advisers(self.lanes, options["policies"])
        else:
            self.policies = _Stumps(self.lanes, options["features"], arms)
        ln_n = log(max(2, self.policies.count))
        self.eta = self.given_eta or sqrt(2 * ln_n / (self.rules.rounds * arms))
        self.rows = np.arange(self.lanes)
        self.t = 0

    def predict(self, x: Floats) -> Floats:
        self.odds = self.policies.mix(x, self.eta)
        return self.odds

    def update(self, x: Floats, y: tuple[Ints, Floats]) -> None:
        arm, cost = y
        self.policies.charge(x, arm, cost / self.odds[self.rows, arm])
        self.t += 1

    def guarantee(self) -> Guarantee | None:
        if isinstance(self.policies, _Stumps):
            return None
        bound = log(self.policies.count) / self.eta + self.eta * self.rules.size * self.t / 2
        return Guarantee(bound, on="pseudo_regret", on_average=True)


class _Advisers:
    """The policies whose odds the context lists, as x[lane, policy, arm]."""

    def __init__(self, lanes: int, count: int) -> None:
        self.count = count
        self.estimates = np.zeros((lanes, count))

    def mix(self, x: Floats, eta: float) -> Floats:
        """Return the odds on the arms: the policies' advice, averaged with Hedge's weights."""
        return np.asarray(np.einsum("lj,lja->la", softmin(eta * self.estimates), x))

    def charge(self, x: Floats, arm: Ints, estimate: Floats) -> None:
        """Charge each policy the pulled arm's estimated cost, as far as it advised that arm."""
        self.estimates += x[np.arange(len(x)), :, arm] * estimate[:, None]


class _Stumps:
    """All d K² stumps at the price of 2 d K: a stump's estimate is the sum of its two sides'."""

    def __init__(self, lanes: int, features: int, arms: int) -> None:
        self.count = features * arms**2
        self.estimates = np.zeros((lanes, features, 2, arms))
        self.cells = np.arange(lanes)[:, None], np.arange(features)
        self.mean = np.zeros((lanes, features))
        self.seen = 0

    def mix(self, x: Floats, eta: float) -> Floats:
        least = self.estimates.min(axis=3, keepdims=True)
        weights = np.exp(eta * (least - self.estimates))
        totals = weights.sum(axis=3, keepdims=True)
        by_feature = softmin((eta * least - np.log(totals)).sum(axis=(2, 3)))
        advice = (weights / totals)[*self.cells, self.sides(x)]
        return np.asarray(np.einsum("lj,lja->la", by_feature, advice))

    def charge(self, x: Floats, arm: Ints, estimate: Floats) -> None:
        self.estimates[*self.cells, self.sides(x), arm[:, None]] += estimate[:, None]
        self.seen += 1
        self.mean += (x - self.mean) / self.seen

    def sides(self, x: Floats) -> Ints:
        """Return 1 for each feature that is above its mean so far, and otherwise 0."""
        return (x > self.mean).astype(np.int64)

"""Adversaries that give a context, and then say what each arm costs."""

import numpy as np

from arena import Floats, Ints, LaneAdversary, Rules

from ..geometry import unit
from ..parameters import between
from ..softmin import first


def linear_models(rng: np.random.Generator, lanes: int, rules: Rules) -> Floats:
    """θ[lane, arm]: unit vectors without negative entries, so that every θ·x lies in [0, 1]."""
    return unit(rng.exponential(size=(lanes, rules.size, rules.options["features"])) ** 2)


class Contrarian(LaneAdversary):
    """Charge 1 to the arm most likely to be pulled, and 0 to the rest.

    With `--context linear` no adversary may do that, since the costs follow a fixed model.

    >>> play_match("linucb", "contrarian", context="features", rounds=100, repeat=2).loss
    100.0
    """

    game = "contextual"

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return bool(rules.options["context"] != "linear")

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        return first(shown >= shown.max(axis=1, keepdims=True) - 1e-12).astype(float)


class NoisyPolicies(LaneAdversary):
    """Each policy names a random arm, and the arm that a secret one names is cheaper by `gap`.

    Costs are 0 or 1, with a mean of 1/2 for the other arms. No fixed arm is any good, so only a
    learner that heeds the context can gain. It needs `--context advice`.

    >>> play_match("exp4", "noisy-policies:gap=0.5", rounds=100).best_loss
    0.0
    """

    game = "contextual"
    oblivious = True

    def __init__(self, gap: float = 0.3) -> None:
        self.gap = between("gap", gap, 0, 0.5)

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return bool(rules.options["context"] == "advice")

    def start(self) -> None:
        self.secret: Ints = self.rng.integers(self.rules.options["policies"], size=self.lanes)

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        means = 0.5 - self.gap * x[np.arange(self.lanes), self.secret]
        return (self.rng.random(means.shape) < means).astype(float)


class LinearCosts(LaneAdversary):
    """Give each arm a secret linear model of its mean cost, and show random features.

    It needs `--context linear`, under which it names the models and the referee draws the costs.

    >>> play_match("linucb", "linear-costs", rounds=100).verdict
    'held'
    """

    game = "contextual"
    oblivious = True

    def preferred_options(self) -> dict[str, str]:
        return {"context": "linear"}

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return bool(rules.options["context"] == "linear")

    def start(self) -> None:
        self.theta = linear_models(self.rng, self.lanes, self.rules)

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        return self.theta

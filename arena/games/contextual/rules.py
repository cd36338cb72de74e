"""The rules of `contextual`: a bandit that sees advice or features before it pulls an arm."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from arena.games.experts.rules import Experts
from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.errors import UsageError
from arena.rules.game import running_totals
from arena.rules.legality import SLACK, Answer
from arena.rules.options import SIZE, Option
from arena.rules.traits import Traits
from arena.rules.values import Rules

MOST_CELLS = 20_000_000


class Contextual(Experts):
    """The learner sees a context, gives odds over K arms, and is told the drawn arm's cost.

    With `--context linear`, the adversary reveals each arm's model θ, and the referee draws the
    costs. The label that is played is then the K costs, followed by their K means. This way, no
    adversary can misstate the means that regret is measured by.
    """

    name = "contextual"
    order = 8
    unit = "arms"
    max_size = 1_000
    options = {
        "size": SIZE,
        "context": Option(
            "What the learner sees: policies' advice, features in which the mean costs are "
            "linear, or features with any costs. A labelled table gives features.",
            "advice",
            choices=("advice", "linear", "features"),
        ),
        "policies": Option("How many policies give advice.", 8, low=1, high=10_000),
        "features": Option("How many features a context has.", 3, low=1, high=2_000),
    }
    references = {"learner": "exp4", "adversary": "contrarian"}

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes)
        arms, self.context = rules.size, rules.options["context"]
        self.has_pseudo_regret = self.context == "advice"
        if self.context == "advice":
            n = rules.options["policies"]
            wanted = f"{n} rows, one for each policy, of {arms} probabilities that sum to 1"
            self.instances = Answer("instance", lanes, (n, arms), wanted)
        else:
            d = rules.options["features"]
            wanted = f"{d} features, a vector of length at most 1"
            self.instances = Answer("instance", lanes, (d,), wanted)
            wanted = f"the models: {arms} rows, one for each arm, of {d} numbers"
            self.models = Answer("reveal", lanes, (arms, d), wanted)
        self.theta: Floats | None = None

    @classmethod
    def configure(cls, rules: Rules, options: Mapping[str, Any]) -> Rules:
        unused = "features" if options["context"] == "advice" else "policies"
        if options.get(unused, cls.options[unused].default) != cls.options[unused].default:
            needed = "linear or features" if unused == "features" else "advice"
            raise UsageError(f"--{unused} needs --context {needed}")
        rules = super().configure(rules, {n: v for n, v in options.items() if n != unused})
        if cls.footprint(rules) > MOST_CELLS:
            used = "policies" if unused == "features" else "features"
            cells = "arms × policies" if used == "policies" else "arms × features²"
            raise UsageError(
                f"in contextual, {cells} may be at most {MOST_CELLS:,}, "
                f"not {cls.footprint(rules):,}; use fewer arms (--size) or {used} (--{used})"
            )
        return rules

    @classmethod
    def traits(cls, rules: Rules) -> Traits:
        """Declare no regret under `--context features`, where no comparator can be computed."""
        if rules.options.get("context") == "features":
            return replace(super().traits(rules), has_regret=False, ranked_by="loss")
        return super().traits(rules)

    @classmethod
    def footprint(cls, rules: Rules) -> int:
        options = rules.options
        advice = options["context"] == "advice"
        return rules.size * int(options["policies"] if advice else options["features"] ** 2)

    def random_instance(self, rng: np.random.Generator) -> Floats:
        """Draw policies that each name a random arm, or a unit vector without negative entries."""
        arms, count = self.rules.size, self.instances.shape[0]
        if self.context == "advice":
            return np.asarray(rng.integers(arms, size=(self.lanes, count, 1)) == range(arms), float)
        x = rng.exponential(size=(self.lanes, count))
        return np.asarray(x / np.linalg.norm(x, axis=1, keepdims=True))

    def check_instance(self, instance: Any) -> Floats:
        if self.context == "advice":
            odds = self.instances.unit_interval(instance)
            totals = np.einsum("lja->lj", odds)[..., None]
            self.instances.require(np.abs(totals - 1) <= SLACK, odds)
            return frozen(odds / totals)
        self.features = _in_ball(self.instances, self.instances.bounded(instance))
        return self.features

    def draw(self, move: Floats, rng: np.random.Generator) -> Ints:
        if self.context == "linear":
            self.coins = rng.random(move.shape)
        return super().draw(move, rng)

    def check_label(self, label: Any) -> Floats:
        if self.context != "linear":
            return super().check_label(label)

        def demand(wanted: str) -> Answer:
            return replace(self.models, wanted=wanted)

        theta = self.models.bounded(label)
        if self.theta is None:
            _in_ball(demand("a model of length at most 1 for each arm"), theta)
            self.theta = theta
        elif not np.array_equal(theta, self.theta):
            demand("the same models in every round").require(theta == self.theta, theta)
        means = np.einsum("lai,li->la", theta, self.features)
        if not (legal := np.abs(means - 0.5) <= 0.5 + SLACK).all():
            demand("models whose mean costs, θ·x, lie between 0 and 1").require(legal, theta)
        return frozen(np.concatenate([self.coins < means, means.clip(0, 1)], axis=1))

    def feedback(self, draw: Array, y: Array) -> tuple[Ints, Floats]:
        return draw, frozen(y[np.arange(self.lanes), draw])

    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        """Take the expected loss from the label's last K entries, which `linear` fills
        with means.
        """
        sampled = np.take_along_axis(y, draw[..., None], axis=-1)[..., 0]
        return sampled, np.einsum("tli,tli->tl", move, y[..., -self.rules.size :])

    def comparator_losses(self, instance: Any, y: Array, marks: Ints) -> Floats | None:
        if self.context == "features":
            return None
        if self.context == "advice":
            costs = np.einsum("tlja,tla->tlj", instance, y)
        else:
            costs = y[..., self.rules.size :].min(axis=2, keepdims=True)
        totals = running_totals(self.totals, costs, marks)
        self.totals = totals[-1]
        return totals


def _in_ball(answer: Answer, vectors: Floats) -> Floats:
    """Refuse vectors that are longer than 1, and shorten those that are so only by rounding."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    answer.require(lengths <= 1 + SLACK, vectors)
    return frozen(vectors / np.maximum(lengths, 1))

"""The search's tactics for `contextual`. In `reveal`, `shown` is the learner's odds on each arm."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from math import sqrt
from typing import Any

import numpy as np

from arena.games.bandit.tactics import BanditTactics
from arena.games.experts.tactics import CostLedger, CostTactic
from arena.rules.arrays import Array, Floats
from arena.rules.values import Rules
from arena.search.generic_tactics import GenericTactics
from arena.search.parameters import Cycle, Index, Number, Seed, Vector
from arena.search.spaces import Space, Span
from arena.search.tactics import Ledger, Phase, Script, Step, Tactic, Tactics
from arena.search.words import listed


def policies(rules: Rules) -> int:
    """Return the number of policies that give advice."""
    return int(rules.options["policies"])


def features(rules: Rules) -> int:
    """Return the number of features in a context."""
    return int(rules.options["features"])


class TrustLedger(CostLedger):
    """Keeps each arm's total cost, and how far the learner has lately agreed with each policy."""

    def __init__(self, tactics: Tactics, lanes: int) -> None:
        super().__init__(tactics, lanes)
        self.agreement = np.zeros((lanes, policies(self.rules)))

    def record(self, instance: None, x: Array | None, shown: Floats, y: Array) -> None:
        self.totals += y
        self.agreement += 0.1 * (np.einsum("lja,la->lj", np.asarray(x), shown) - self.agreement)


class Votes(Tactic):
    """The base of tactics in which each policy names one arm."""

    reacts = False

    def naming(self, arms: Array) -> Floats:
        """Turn the arm that each policy names into odds that put everything on that arm."""
        return np.asarray(arms[..., None] == np.arange(self.rules.size), dtype=float)


class FixedVotes(Votes):
    """Lets each policy name the same arm in every round."""

    name = "votes"
    arms = Vector(Index(), policies)

    def instance(self) -> Floats:
        return self.naming(self.arms % self.rules.size)

    def describe(self) -> str:
        return f"the policies name the arms {listed(self.arms)}"


class RandomVotes(Votes):
    """Lets each policy name a random arm."""

    name = "random-votes"
    toss = Seed()

    def instance(self) -> Floats:
        return self.naming(
            np.floor(self.uniform(self.toss + 1_000, policies(self.rules)) * self.rules.size)
        )

    def describe(self) -> str:
        return "each policy names a random arm"


class SparePolicy(CostTactic):
    """Gives one cost to the arm that a fixed policy names, and another to the other arms."""

    name = "spare-policy"
    reacts = False
    policy = Index(policies)
    own = Number()
    others = Number()

    def reveal(self, x: Floats, shown: Floats) -> Array:
        named = x[self.every, self.policy]
        return np.asarray(named * self.own[:, None] + (1 - named) * self.others[:, None])

    def describe(self) -> str:
        return f"the arm of policy {self.policy} pays {self.own:g} and the others {self.others:g}"


class SpareNeglected(CostTactic):
    """Spares the arms of the policy that the learner followed least when the phase began."""

    name = "spare-neglected"
    cost = Number()

    def start(self) -> None:
        super().start()
        self.chosen = np.zeros(self.lanes, dtype=np.int64)

    def reveal(self, x: Floats, shown: Floats) -> Array:
        self.chosen = np.where(self.age == 0, self.ledger.agreement.argmin(axis=1), self.chosen)
        return np.asarray((1 - x[self.every, self.chosen]) * self.cost[:, None])

    def describe(self) -> str:
        return self.spared("the arm of the policy least followed as this phase begins", self.cost)


class AdviceTactics(BanditTactics):
    """The tactics where the context is policies' advice: those of `bandit`, and two more."""

    shows = (FixedVotes, RandomVotes)
    ledger = TrustLedger
    plays: Any = (*BanditTactics.plays, SparePolicy, SpareNeglected)
    more_plays = ()

    def space(self) -> Space:
        def distributions(advice: Floats) -> Floats:
            odds = advice.clip(0, 1)
            odds[..., 0] += odds.sum(axis=-1) == 0
            return np.asarray(odds / odds.sum(axis=-1, keepdims=True))

        advice = Span(0, 1, (policies(self.rules), self.rules.size), nearest=distributions)
        return super().space()._replace(instance=advice)

    def footprint(self) -> int:
        """Count each policy's odds three times, since a round makes, checks and scores them."""
        return 3 * super().footprint()

    def openings(self) -> Iterator[Script]:
        n, rounds, script = policies(self.rules), self.rules.rounds, self.script
        # With votes that never change, this is a bandit whose arms have unequal backing.
        steady = FixedVotes.step(arms=[min(j, self.rules.size - 1) for j in reversed(range(n))])
        random, ambush = RandomVotes.step(toss=0), SpareNeglected.step(cost=1.0)

        def spare(own: float, others: float, policy: int = n - 1) -> Step:
            return SparePolicy.step(policy=policy, own=own, others=others)

        own = [
            script(random, spare(0.0, 1.0)),
            script(random, spare(1.0, 1.0), 0.6 * rounds, random, ambush),
            script(random, spare(0.0, 0.2)),
            script(random, spare(1.0, 0.0), 0.2 * rounds, random, spare(0.0, 1.0)),
            script(random, spare(0.0, 1.0, 0), 0.3 * rounds, random, ambush),
            script(random, spare(0.7, 1.0)),
        ]
        as_bandit = [
            tuple(Phase(phase.rounds, (steady, *phase.steps)) for phase in opening)
            for opening in super().openings()
        ]
        return (opening for pair in zip_longest(own, as_bandit) for opening in pair if opening)


class ModelLedger(Ledger):
    """Keeps the arms' models of round 1, which hold for the whole game."""

    theta: Floats | None = None

    def settle(self, x: Floats, label: Array) -> Floats:
        if self.theta is None:
            self.theta = label / np.maximum(1, np.linalg.norm(label, axis=2, keepdims=True))
        return self.theta


class FeatureAxes(Tactic):
    """Shows the axes of a list in turn, at a fixed scale."""

    name = "axes"
    reacts = False
    axes = Cycle(features)
    scale = Number()

    def instance(self) -> Floats:
        axis = self.turn(self.axes)[:, None] == np.arange(features(self.rules))
        return np.asarray(axis * self.scale[:, None])

    def describe(self) -> str:
        if len(set(self.axes)) == 1:
            return f"feature {self.axes[0]} is {self.scale:g} and the others 0"
        return f"the features {listed(self.axes)} take turns to be {self.scale:g} and the others 0"


class FeaturePoint(Tactic):
    """Shows the same features in every round."""

    name = "point"
    reacts = False
    point = Vector(length=features)

    def instance(self) -> Floats:
        length = np.linalg.norm(self.point, axis=1, keepdims=True)
        return np.asarray(self.point / np.maximum(1, length))

    def describe(self) -> str:
        long = sum(entry**2 for entry in self.point) > 1
        return f"the features are ({listed(self.point)}){', shortened to length 1' if long else ''}"


class FeatureMix(Tactic):
    """Shows a random unit vector that leans towards the given weights."""

    name = "mix"
    reacts = False
    weights = Vector(length=features)
    seed = Seed()

    def instance(self) -> Floats:
        x = self.weights * self.uniform(self.seed, features(self.rules)) + 1e-12
        return np.asarray(x / np.linalg.norm(x, axis=1, keepdims=True))

    def describe(self) -> str:
        return f"the features are a random unit vector, leaning towards ({listed(self.weights)})"


class Models(Tactic):
    """Gives each arm's linear model θ."""

    name = "models"
    reacts = False
    theta = Vector(length=lambda rules: rules.size * features(rules))

    def reveal(self, x: Floats, shown: Floats) -> Array:
        return np.asarray(self.theta).reshape(self.lanes, self.rules.size, -1)

    def describe(self) -> str:
        d = features(self.rules)
        rows = [f"({listed(self.theta[i : i + d])})" for i in range(0, len(self.theta), d)]
        return f"the arms' models are {', '.join(rows[:8])}{', …' if len(rows) > 8 else ''}"


class LinearTactics(Tactics):
    """The tactics where each arm's mean cost is linear in the features."""

    shows = (FeatureAxes, FeaturePoint, FeatureMix)
    plays = (Models,)
    ledger = ModelLedger

    def space(self) -> Space:
        return Space(least_size=2)

    def promise(self) -> str:
        return "The first models hold throughout, and any that is longer than 1 is shortened."

    def tidy(self, script: Script) -> Script:
        return tuple(Phase(p.rounds, (p.steps[0], script[0].steps[-1])) for p in script)

    def openings(self) -> Iterator[Script]:
        arms, d, rounds = self.rules.size, features(self.rules), self.rules.rounds
        level = round(1 / sqrt(d), 3)
        in_turn = FeatureAxes.step(axes=range(d), scale=1.0)
        first, mixed = (
            FeatureAxes.step(axes=[0], scale=1.0),
            FeatureMix.step(weights=[1.0] * d, seed=0),
        )
        if d > 1:
            # The last arm is dear for the first feature alone, but both are blamed for that.
            both = FeaturePoint.step(point=[float(i < 2) for i in range(d)])
            second, unused = FeatureAxes.step(axes=[1], scale=1.0), [0.0] * (d - 2)
            for usual in (0.35, 0.25):
                models = Models.step(theta=[0.5, usual, *unused] * (arms - 1) + [1.0, 0.0, *unused])
                yield self.script(both, models, 0.1 * rounds, second, models)
        for share in (1, 0.5, 0.25, 0.1):
            # Each feature has a best arm of its own, which is cheaper by this share.
            cheap = round(level * (1 - share), 3)
            theta = [
                cheap if a == (-1 - i) % arms else level for a in range(arms) for i in range(d)
            ]
            models = Models.step(theta=theta)
            yield self.script(in_turn, models)
            yield self.script(first, models, 0.5 * rounds, in_turn, models)
            yield self.script(mixed, models)
            alone = [
                (1 - share * (a == arms - 1)) * (i == 0) for a in range(arms) for i in range(d)
            ]
            yield self.script(first, Models.step(theta=[round(float(v), 3) for v in alone]))


def contextual_tactics(rules: Rules, agreed: Mapping[str, float]) -> Tactics:
    """Return the tactics that suit the kind of context in these rules."""
    kinds = {"advice": AdviceTactics, "linear": LinearTactics, "features": GenericTactics}
    return kinds[rules.options["context"]](rules, agreed)


TACTICS = contextual_tactics

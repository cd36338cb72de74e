"""The search's tactics for `classification`.

Without a promise, contradicting the learner makes it err in every round. So every script keeps
to points in the unit ball that a unit vector u separates with the agreed margin. That vector
spreads evenly over the first k axes, and each of its signs stays open until a point depends on it.
"""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from arena.rules.arrays import Array, Floats
from arena.search.parameters import Number, Seed, Whole, size
from arena.search.spaces import Space, Span
from arena.search.tactics import Ledger, Script, Tactic, Tactics
from arena.search.words import percent


class SeparatorLedger(Ledger):
    """Keeps the separator u, and gives every point the label that u gives it."""

    def __init__(self, tactics: Tactics, lanes: int) -> None:
        super().__init__(tactics, lanes)
        self.margin = tactics.agreed["margin"]
        self.axes = open_axes(tactics)
        self.u = np.zeros((lanes, self.rules.size))
        self.u[:, : self.axes] = 1 / sqrt(self.axes)
        self.open = self.u > 0
        self.mistakes = np.zeros(self.u.shape)
        """The sum of y x over the learner's mistakes: a guess at where its weights point."""
        self.erred = np.zeros(lanes, dtype=bool)
        self.last = self.u.copy()

    def settle(self, x: Floats, label: Array) -> Array:
        touched = x != 0
        free = touched & self.open & (touched.sum(axis=1, keepdims=True) == 1)
        self.u = np.where(free, np.copysign(self.u, label[:, None] * x), self.u)
        self.open &= ~touched
        return np.where(np.vecdot(self.u, x) > 0, 1, -1)

    def record(self, instance: Floats, x: Floats, shown: Floats, y: Array) -> None:
        self.erred, self.last = (shown >= 0) != (y > 0), x
        self.mistakes += (y * self.erred)[:, None] * x

    def across(self, vectors: Floats) -> Floats:
        """Return the part of each vector that is at a right angle to u."""
        return np.asarray(vectors - np.vecdot(vectors, self.u)[:, None] * self.u)


def open_axes(tactics: Tactics) -> int:
    """Return the most axes that u can spread over. On k axes, the margin is 1 / sqrt(k)."""
    margin = tactics.agreed["margin"]
    return int(min(tactics.rules.size, 1 / max(margin**2, 1e-12) + 1e-9))


def _unit(vectors: Floats) -> Floats:
    """Scale each vector to length 1. A vector that is only rounding error becomes 0."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))
    return np.asarray(vectors * ((lengths > 1e-6) / np.maximum(lengths, 1e-6))[:, None])


class Separated(Tactic):
    """The base of tactics that contradict the learner, as far as the separator u allows."""

    def reveal(self, x: Floats, shown: Floats) -> Array:
        return np.where(shown >= 0, -1, 1)


class FreshAxes(Separated):
    """Shows the first `among` axes in turn. The label of each new axis is still open."""

    name = "axes"
    among = Whole(size)

    def instance(self) -> Floats:
        axis = self.age % np.minimum(self.among, self.ledger.axes)
        return np.asarray(np.arange(self.rules.size) == axis[:, None], dtype=float)

    def describe(self) -> str:
        axes = min(self.among, open_axes(self.tactics))
        if axes == 1:
            return "only the first axis is shown, which tells the learner nothing of the others"
        return f"the first {axes} axes are shown in turn, each new one labelled against the learner"


class OnMargin(Separated):
    """Shows ±(margin u + reach sqrt(1 − margin²) v), where v is orthogonal to u and |v| ≤ 1."""

    reach = Number()
    positive = Number()
    seed = Seed()

    def instance(self) -> Floats:
        margin = self.ledger.margin
        aside = self.reach[:, None] * sqrt(1 - margin**2) * self.direction()
        signs = np.where(self.evenly(self.positive), 1, -1)
        return np.asarray(signs[:, None] * (margin * self.ledger.u + aside))

    def direction(self) -> Floats:
        """Return each lane's v. By default, it is random."""
        return _unit(self.ledger.across(self.uniform(self.seed, self.rules.size) - 0.5))

    def detail(self) -> str:
        """Describe the parameters, in brackets."""
        near = "" if self.reach == 1 else f"at {percent(self.reach)} of the furthest reach, "
        return f"({near}{percent(self.positive)} of them positive)"


class RandomOnMargin(OnMargin):
    """Shows random points that lie on the margin."""

    name = "random"

    def describe(self) -> str:
        return f"random points on the margin are shown {self.detail()}"


class RepeatOnMargin(OnMargin):
    """Shows a random point on the margin again and again, until the learner gets it right."""

    name = "repeat"

    def instance(self) -> Floats:
        return np.where(self.ledger.erred[:, None], self.ledger.last, super().instance())

    def describe(self) -> str:
        return (
            f"random points on the margin {self.detail()} are each shown until the learner is right"
        )


class Zigzag(OnMargin):
    """Shows points at two opposite ends of the margin in turn."""

    name = "zigzag"

    def direction(self) -> Floats:
        line = np.cos(np.arange(1, self.rules.size + 1) * (1.0 + self.seed[:, None]))
        return np.asarray(_unit(self.ledger.across(line)) * (1 - 2 * (self.age % 2))[:, None])

    def describe(self) -> str:
        return f"points at two opposite ends of the margin are shown in turn {self.detail()}"


class BlindSpot(OnMargin):
    """Shows a point on the margin that the sum of the earlier mistakes just misclassifies."""

    name = "blind-spot"
    depth = Number()

    def direction(self) -> Floats:
        ledger, margin = self.ledger, self.ledger.margin
        tilt = ledger.across(ledger.mistakes)
        against, random = -_unit(tilt), super().direction()
        aside = _unit(random - np.vecdot(random, against)[:, None] * against)
        room = -np.vecdot(against, tilt) * self.reach * sqrt(1 - margin**2)
        needed = margin * np.vecdot(ledger.mistakes, ledger.u) / np.maximum(room, 1e-9)
        lean = np.minimum(1, needed + self.depth**2 + 1e-6)[:, None]
        return np.asarray(lean * against + np.sqrt(1 - lean**2) * aside)

    def describe(self) -> str:
        where = "that the learner's earlier mistakes would teach it to get wrong"
        return f"points on the margin are shown {where} {self.detail()}"


class ClassificationTactics(Tactics):
    """The tactics of `classification`, all of which keep the agreed `margin`."""

    plays = (FreshAxes, RandomOnMargin, RepeatOnMargin, Zigzag, BlindSpot)
    ledger = SeparatorLedger
    terms = {"margin": 0.2}

    def space(self) -> Space:
        features = Span(-1, 1, (self.rules.size,), unbounded=True)
        return Space(features, Span(-1, 1, step=2), 1 if self.rules.source is None else None)

    def promise(self) -> str:
        separated = f"a unit vector separates them with margin {self.agreed['margin']:g}"
        return f"All points lie in the unit ball, and {separated}."

    def openings(self) -> Iterator[Script]:
        rounds, script, axes = self.rules.rounds, self.script, open_axes(self)
        usual = {"reach": 1.0, "positive": 0.5, "seed": 0}
        fresh, blind = FreshAxes.step(among=axes), BlindSpot.step(depth=0.0, **usual)
        random, repeat = RandomOnMargin.step(**usual), RepeatOnMargin.step(**usual)
        still = RandomOnMargin.step(reach=0.0, positive=1.0, seed=0)
        yield from map(script, (fresh, blind, random, repeat, Zigzag.step(**usual)))
        stall = FreshAxes.step(among=1)
        yield from (script(stall, 0.8 * rounds, later) for later in (fresh, repeat))
        yield script(stall, 0.4 * rounds, fresh)
        yield from (script(fresh, axes, later) for later in (blind, random, repeat))
        yield script(still, 0.7 * rounds, random)
        yield script(BlindSpot.step(depth=1.0, **usual))
        yield script(RandomOnMargin.step(reach=1.0, positive=0.0, seed=0))
        for depth in (0.1, 0.3):
            for positive in (0.0, 0.5, 1.0):
                yield script(BlindSpot.step(depth=depth, **usual | {"positive": positive}))


TACTICS = ClassificationTactics

"""The search's tactics for `convex`. In `reveal`, `shown` is the learner's point."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from arena.rules.arrays import Array, Floats
from arena.rules.convex_problem import ConvexProblem
from arena.rules.text import counted
from arena.search.parameters import Index, Number, Period, Seed, Vector
from arena.search.spaces import Space, Span
from arena.search.tactics import Ledger, Script, Step, Tactic, Tactics
from arena.search.words import listed

TINY = 1e-12


class PointLedger(Ledger):
    """Keeps the sum of the vectors so far, and moves each new one to the nearest that is legal."""

    def __init__(self, tactics: Tactics, lanes: int) -> None:
        super().__init__(tactics, lanes)
        self.problem = ConvexProblem(self.rules)
        self.total = np.zeros((lanes, self.rules.size))
        self.t = 0

    def settle(self, x: None, label: Array) -> Floats:
        return self.problem.nearest_label(label)

    def record(self, instance: None, x: None, shown: Floats, y: Array) -> None:
        self.total += y
        self.t += 1

    def best(self) -> Floats:
        """Return the best point so far. For the absolute loss, the mean stands in for
        the median.
        """
        if self.problem.loss == "linear":
            return self.problem.lowest(self.total)
        return self.total / max(self.t, 1)

    def against(self, direction: Floats) -> Floats:
        """Return the y that most punishes a point for lying in this direction. Ties
        break one way.
        """
        direction = direction + TINY * self.problem.lowest(-np.ones(self.rules.size))
        return _unit(direction) if self.problem.loss == "linear" else self.problem.lowest(direction)


class FixedVector(Tactic):
    """Gives the same y in every round."""

    name = "fixed"
    reacts = False
    y = Vector(Number(-1, 1))

    def reveal(self, x: None, shown: Floats) -> Array:
        return np.asarray(self.y)

    def describe(self) -> str:
        return f"y is ({listed(self.y)})"


class AlternateVectors(Tactic):
    """Switches between two vectors every `period` rounds."""

    name = "alternate"
    reacts = False
    first = Vector(Number(-1, 1))
    second = Vector(Number(-1, 1))
    period = Period()

    def reveal(self, x: None, shown: Floats) -> Array:
        return np.asarray(np.where(self.age // self.period % 2, self.second.T, self.first.T)).T

    def describe(self) -> str:
        if self.first == self.second:
            return f"y is ({listed(self.first)})"
        spell = counted(self.period, "round")
        return f"y is ({listed(self.first)}) and ({listed(self.second)}) by turns of {spell}"


class RandomSigns(Tactic):
    """Makes each entry of y 1 with a chance of its own, and otherwise -1."""

    name = "coins"
    reacts = False
    chances = Vector()
    seed = Seed()

    def reveal(self, x: None, shown: Floats) -> Array:
        return np.where(self.uniform(self.seed, self.rules.size) < self.chances, 1.0, -1.0)

    def describe(self) -> str:
        means = listed([round(2 * chance - 1, 3) for chance in self.chances])
        if set(self.chances) <= {0, 1}:
            return f"y is ({means})"
        return f"each entry of y is 1 or -1 at random, so that on average y is ({means})"


class SeesawVectors(Tactic):
    """Picks one of two vectors, by whether one of the learner's coordinates is above a
    threshold.
    """

    name = "seesaw"
    watch = Index()
    threshold = Number(-1, 1)
    above = Vector(Number(-1, 1))
    below = Vector(Number(-1, 1))

    def reveal(self, x: None, shown: Floats) -> Array:
        high = shown[self.every, self.watch] > self.threshold
        return np.asarray(np.where(high, self.above.T, self.below.T)).T

    def describe(self) -> str:
        test = f"the learner's coordinate {self.watch} is above {self.threshold:g}"
        return f"y is ({listed(self.above)}) if {test}, and otherwise ({listed(self.below)})"


class Oppose(Tactic):
    """Picks the y that makes the learner's point look worst beside a rival point.

    The rival is the centre if `best` is 0, and the best point so far if `best` is 1.
    """

    name = "oppose"
    best = Number(-1, 1)
    period = Period()

    def start(self) -> None:
        self.chosen = np.zeros((self.lanes, self.rules.size))

    def reveal(self, x: None, shown: Floats) -> Array:
        centre = self.ledger.problem.centre
        rival = centre + self.best[:, None] * (self.ledger.best() - centre)
        anew = self.age % self.period == 0
        self.chosen = np.where(anew[:, None], self.ledger.against(shown - rival), self.chosen)
        return self.chosen

    def describe(self) -> str:
        rival = "the centre" if self.best == 0 else "a point near the centre"
        if self.best > 0.5:
            rival = "the best point so far" if self.best == 1 else "a point near the best so far"
        elif self.best < -0.5:
            rival = "a point across the centre from the best so far"
        spell = f", and is kept for {self.period:,} rounds at a time" if self.period > 1 else ""
        return f"y is chosen to make the learner's point look worst beside {rival}{spell}"


class Sideways(Tactic):
    """Gives a unit vector whose cosine with the sum so far is `along`.

    At a right angle, the sum grows to length √t while the learner gains nothing.
    """

    name = "sideways"
    along = Number(-1, 1)

    def reveal(self, x: None, shown: Floats) -> Array:
        ahead, along = _unit(self.ledger.total), self.along[:, None]
        aside = shown - np.vecdot(shown, ahead)[:, None] * ahead
        # If the learner is in line with the sum, the axis that is least so gives a right angle.
        axis = np.arange(self.rules.size) == np.abs(ahead).argmin(axis=1)[:, None]
        spare = axis - np.vecdot(axis, ahead)[:, None] * ahead
        aside = np.where(np.vecdot(aside, aside)[:, None] > TINY, aside, spare)
        return np.asarray(along * ahead + np.sqrt(1 - along**2) * _unit(aside))

    def describe(self) -> str:
        if abs(self.along) == 1:
            way = "along" if self.along > 0 else "against"
            return f"y is a unit vector that points {way} the sum so far"
        angle = np.degrees(np.arccos(self.along))
        return f"y is a unit vector at {angle:.0f}° to the sum so far, on the learner's side"


def _unit(v: Floats) -> Floats:
    return np.asarray(v / np.maximum(np.sqrt(np.vecdot(v, v)), 1e-100)[:, None])


class ConvexTactics(Tactics):
    """The tactics of `convex`."""

    plays = (FixedVector, AlternateVectors, RandomSigns, SeesawVectors, Oppose, Sideways)
    ledger = PointLedger

    def space(self) -> Space:
        problem = ConvexProblem(self.rules)
        low = 0 if problem.labels == "simplex" else -1
        vectors = Span(low, 1, (self.rules.size,), nearest=problem.nearest_label)
        return Space(label=vectors, least_size=2 if problem.domain == "simplex" else 1)

    def promise(self) -> str:
        return f"A y outside the {ConvexProblem(self.rules).labels} is moved to the nearest inside."

    def openings(self) -> Iterator[Script]:
        problem, rounds, script = ConvexProblem(self.rules), self.rules.rounds, self.script
        d, root = self.rules.size, sqrt(rounds)
        # In each domain, this vector points along a diameter.
        widest = {"ball": [1.0] + [0.0] * d, "cube": [1.0] * d, "simplex": [1.0, -1.0] + [0.0] * d}

        def along(length: float) -> list[float]:
            return [length * entry + 0.0 for entry in widest[problem.domain][:d]]

        def fixed(length: float) -> Step:
            return FixedVector.step(y=along(length))

        def oppose(best: float, period: int = 1) -> Step:
            return Oppose.step(best=best, period=period)

        sideways, ambush = Sideways.step(along=0.0), oppose(0.0, max(1, rounds // 2))
        swing = AlternateVectors.step(first=along(-1), second=along(1), period=1)
        yield script(sideways)
        yield script(oppose(0.0))
        yield script(oppose(1.0))
        yield script(fixed(1))
        yield script(fixed(0.1), 1, swing)
        yield script(oppose(0.0), -1.5 * root, ambush)
        yield script(fixed(1), 0.3 * rounds, fixed(-1))
        yield script(fixed(0.1))
        yield script(oppose(0.0), 0.6 * rounds, ambush)
        yield script(fixed(0.1), 0.8 * rounds, fixed(-1))
        yield script(oppose(1.0, max(1, round(root))))
        yield script(RandomSigns.step(chances=[0.75] * d, seed=0))
        for tail in (0.5, 1, 3):
            for stall in (oppose(0.0), oppose(1.0), swing, sideways):
                yield script(stall, -tail * root, ambush)
                yield script(stall, -tail * root, Sideways.step(along=1.0))
            yield script(fixed(1), tail * root, oppose(1.0))


TACTICS = ConvexTactics

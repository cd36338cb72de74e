"""Tactics that choose a point or advice, and label it, in `binary` with a class of hypotheses."""

from math import sqrt

import numpy as np

from arena.rules.arrays import Array, Floats, Ints
from arena.rules.text import counted
from arena.rules.values import Rules
from arena.search.parameters import Cycle, Index, Number, Period, Seed, Vector, Whole, size
from arena.search.tactics import Ledger, Tactic, Tactics
from arena.search.words import listed, percent, spread

REMEMBERED = 20
"""The ledger keeps this many of a game's first instances."""


def points(rules: Rules) -> int:
    """Return the number of points in the class's truth table, or 0 if the adversary
    gives advice.
    """
    return 0 if rules.hypotheses is None else rules.hypotheses.shape[1]


class ErrorLedger(Ledger):
    """Counts each hypothesis's errors, and notes each point's last showing and the loss there."""

    def __init__(self, tactics: Tactics, lanes: int) -> None:
        super().__init__(tactics, lanes)
        self.errors = np.zeros((lanes, self.rules.size))
        self.missed = np.ones((lanes, points(self.rules)))
        self.seen = np.zeros(self.missed.shape)
        self.every = np.arange(lanes)
        shape = () if points(self.rules) else (self.rules.size,)
        self.opening = np.zeros((REMEMBERED, lanes, *shape), dtype=np.int64)

    def settle(self, x: Ints, label: Array) -> Array:
        """In realizable play a script tells no lie, so the referee never has to overrule it."""
        if not self.rules.realizable:
            return label
        allowed = ((self.errors == 0) & (x == label[:, None])).any(axis=1)
        return np.asarray(label == allowed)

    def record(self, instance: Ints, x: Ints, shown: Floats, y: Array) -> None:
        self.errors += x != y[:, None]
        if self.round < REMEMBERED:
            self.opening[self.round] = instance
        if points(self.rules):
            self.missed[self.every, instance] = np.abs(shown - y)
            self.seen[self.every, instance] = self.round + 1


class Points(Tactic):
    """Shows the points of a list in turn."""

    name = "points"
    points = Cycle(points)

    def instance(self) -> Ints:
        return self.turn(self.points)

    def describe(self) -> str:
        if len(self.points) == 1:
            return f"point {self.points[0]} is shown"
        return f"the points {listed(self.points)} are shown in turn"


class RandomPoints(Tactic):
    """Shows a random point."""

    name = "random"
    seed = Seed()

    def instance(self) -> Ints:
        return (self.uniform(self.seed)[:, 0] * points(self.rules)).astype(np.int64)

    def describe(self) -> str:
        return "a random point is shown"


class SplittingPoint(Tactic):
    """Shows the point that about the share `share` of the best hypotheses label 1."""

    name = "split"
    share = Number()
    softness = Number()
    """A hypothesis that is `softness` × sqrt(T) errors behind the best has the weight 1 / e."""

    def instance(self) -> Ints:
        behind = self.ledger.errors - self.ledger.errors.min(axis=1, keepdims=True)
        reach = self.softness[:, None] * sqrt(self.rules.rounds) + 0.05
        weights = np.exp(np.maximum(-behind / reach, -30))
        ones = weights @ self.tactics.table / weights.sum(axis=1, keepdims=True)
        settled = np.minimum(ones, 1 - ones) < 1e-7
        miss = np.abs(ones - self.share[:, None])
        # Where the best hypotheses agree on every point, take the points in turn.
        return np.asarray(np.where(settled, 2 + self.ledger.seen, miss).argmin(axis=1))

    def describe(self) -> str:
        best = "the best hypotheses so far"
        if self.share == 0.5:
            return f"the point shown is the one that splits {best} most evenly"
        return (
            f"the point shown is a disputed one that about {percent(self.share)} of {best} label 1"
        )


class WeakestPoint(Tactic):
    """Shows the point where the learner last did worst. `curiosity` favours points long unseen."""

    name = "weakest"
    curiosity = Number()

    def instance(self) -> Ints:
        ledger = self.ledger
        unseen = (ledger.round - ledger.seen) / points(self.rules)
        return np.asarray((ledger.missed + self.curiosity[:, None] ** 3 * unseen).argmax(axis=1))

    def describe(self) -> str:
        return "the point shown is one on which the learner was badly wrong, or has not been tried"


class FixedAdvice(Tactic):
    """Gives the same advice in every round."""

    name = "advice"
    advice = Vector(Index(2))

    def instance(self) -> Ints:
        return np.asarray(self.advice)

    def describe(self) -> str:
        return spread(self.advice, "adviser", "say")


class RandomAdvice(Tactic):
    """Gives random advice."""

    name = "random"
    seed = Seed()

    def instance(self) -> Array:
        return self.uniform(self.seed, self.rules.size) < 0.5

    def describe(self) -> str:
        return "the advice is random"


class AdviceInTurn(Tactic):
    """Lets the first `among` advisers take turns to be the only one that says 1."""

    name = "in-turn"
    among = Whole(size)

    def instance(self) -> Array:
        return np.asarray(np.arange(self.rules.size) == (self.age % self.among)[:, None])

    def describe(self) -> str:
        if self.among == 1:
            return "only adviser 0 says 1"
        return f"the first {self.among} advisers take turns to be alone in saying 1"


class BestApart(Tactic):
    """Lets only the `best` advisers with the fewest errors say 1."""

    name = "best-apart"
    best = Whole(size)

    def instance(self) -> Array:
        return np.asarray(_standing(self.ledger.errors) < self.best[:, None])

    def describe(self) -> str:
        if self.best == 1:
            return "only the best adviser so far says 1"
        return f"only the {self.best} best advisers so far say 1"


class SplitAdvice(Tactic):
    """Lets the advisers, from the best to the worst, say 1 and 0 in turn."""

    name = "split"

    def instance(self) -> Array:
        return np.asarray(_standing(self.ledger.errors) % 2 == 0)

    def describe(self) -> str:
        return "the advisers, from the best to the worst, say 1 and 0 in turn"


class BalancedAdvice(Tactic):
    """Splits the advisers into two camps, as in the lower bounds for a weighted vote."""

    name = "balanced"
    beta = Number()
    share = Number()

    def instance(self) -> Array:
        errors, rows = self.ledger.errors, self.every
        weights = self.beta[:, None] ** (errors - errors.min(axis=1, keepdims=True))
        room = self.share * weights.sum(axis=1) * (1 - 1e-9)
        advice = np.zeros(errors.shape, dtype=bool)
        for adviser in errors.argsort(axis=1, kind="stable").T:
            advice[rows, adviser] = fits = weights[rows, adviser] < room
            room = room - fits * weights[rows, adviser]
        return advice

    def describe(self) -> str:
        weight = f"the weight, which each error multiplies by {self.beta:g}"
        return f"the advisers that say 1 hold just under {percent(self.share)} of {weight}"


def _standing(errors: Floats) -> Ints:
    """Return each adviser's rank, counting from 0 for the fewest errors."""
    return errors.argsort(axis=1, kind="stable").argsort(axis=1)


class Recall(Tactic):
    """Shows the game's first instances again now and then, which traps a learner that forgets."""

    name = "recall"
    first = Whole(REMEMBERED)
    period = Period()

    def instance(self) -> Array:
        number = np.maximum(0, self.age % self.period - (self.period - self.first))
        return np.asarray(self.ledger.opening[number, self.every])

    def describe(self) -> str:
        again = f"the game's first {counted(self.first, 'instance')} every {self.period:,} rounds"
        return f"the first instance is shown again and again, with a reprise of {again}"


class ByHypothesis(Tactic):
    """Labels each instance as one fixed hypothesis does."""

    name = "hypothesis"
    hypothesis = Index()

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        return np.asarray(x[self.every, self.hypothesis])

    def describe(self) -> str:
        return f"{noun(self.rules)} {self.hypothesis} is right"


class ByLeader(Tactic):
    """Labels each instance as the hypothesis with the fewest errors does."""

    name = "leader"

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        return np.asarray(x[self.every, self.ledger.errors.argmin(axis=1)])

    def describe(self) -> str:
        return f"the best {noun(self.rules)} so far is right"


def noun(rules: Rules) -> str:
    """Return what a description calls one of the hypotheses under these rules."""
    return "hypothesis" if points(rules) else "adviser"

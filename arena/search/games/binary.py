"""Tactics for `binary` with a class of hypotheses or with advice, realizable or not."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import ceil, log, sqrt
from typing import Any

import numpy as np

from arena.referee.scoring import Moves
from arena.rules.arrays import Array, Floats, Ints
from arena.rules.values import Rules
from arena.search.games.bits import BITS, Contradict, Labels, Proportion, Swing
from arena.search.games.constants import ConstantsTactics
from arena.search.games.generic import borrowed
from arena.search.parameters import Cycle, Index, Number, Period, Seed, Vector, Whole, size
from arena.search.recorded import rows_of
from arena.search.tactics import Ledger, Script, Step, Tactic, Tactics
from arena.search.trials import Trials
from arena.search.words import counted, listed, percent, spread

REMEMBERED = 20
"""How many of the first instances a ledger keeps."""


def points(rules: Rules) -> int:
    return 0 if rules.hypotheses is None else rules.hypotheses.shape[1]


class ErrorLedger(Ledger):
    """Each hypothesis's errors, and for each point, when and how badly the learner last erred."""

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
    name = "points"
    points = Cycle(points)

    def instance(self) -> Ints:
        return self.turn(self.points)

    def describe(self) -> str:
        if len(self.points) == 1:
            return f"point {self.points[0]} is shown"
        return f"the points {listed(self.points)} are shown in turn"


class RandomPoints(Tactic):
    name = "random"
    seed = Seed()

    def instance(self) -> Ints:
        return (self.uniform(self.seed)[:, 0] * points(self.rules)).astype(np.int64)

    def describe(self) -> str:
        return "a random point is shown"


class SplittingPoint(Tactic):
    name = "split"
    share = Number()
    softness = Number()
    """A hypothesis that is this many times sqrt(T) errors behind the best counts for 1 / e."""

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
    name = "weakest"
    curiosity = Number()

    def instance(self) -> Ints:
        ledger = self.ledger
        unseen = (ledger.round - ledger.seen) / points(self.rules)
        return np.asarray((ledger.missed + self.curiosity[:, None] ** 3 * unseen).argmax(axis=1))

    def describe(self) -> str:
        return "the point shown is one on which the learner was badly wrong, or has not been tried"


class FixedAdvice(Tactic):
    name = "advice"
    advice = Vector(Index(2))

    def instance(self) -> Ints:
        return np.asarray(self.advice)

    def describe(self) -> str:
        return spread(self.advice, "adviser", "say")


class RandomAdvice(Tactic):
    name = "random"
    seed = Seed()

    def instance(self) -> Array:
        return self.uniform(self.seed, self.rules.size) < 0.5

    def describe(self) -> str:
        return "the advice is random"


class AdviceInTurn(Tactic):
    name = "in-turn"
    among = Whole(size)

    def instance(self) -> Array:
        return np.asarray(np.arange(self.rules.size) == (self.age % self.among)[:, None])

    def describe(self) -> str:
        if self.among == 1:
            return "only adviser 0 says 1"
        return f"the first {self.among} advisers take turns to be alone in saying 1"


class BestApart(Tactic):
    name = "best-apart"
    best = Whole(size)

    def instance(self) -> Array:
        return np.asarray(_standing(self.ledger.errors) < self.best[:, None])

    def describe(self) -> str:
        if self.best == 1:
            return "only the best adviser so far says 1"
        return f"only the {self.best} best advisers so far say 1"


class SplitAdvice(Tactic):
    name = "split"

    def instance(self) -> Array:
        return np.asarray(_standing(self.ledger.errors) % 2 == 0)

    def describe(self) -> str:
        return "the advisers, from the best to the worst, say 1 and 0 in turn"


def _standing(errors: Floats) -> Ints:
    return errors.argsort(axis=1, kind="stable").argsort(axis=1)


class Recall(Tactic):
    """A learner that forgets falls for the opening again."""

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
    name = "hypothesis"
    hypothesis = Index()

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        return np.asarray(x[self.every, self.hypothesis])

    def describe(self) -> str:
        return f"{_noun(self.rules)} {self.hypothesis} is right"


class ByLeader(Tactic):
    name = "leader"

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        return np.asarray(x[self.every, self.ledger.errors.argmin(axis=1)])

    def describe(self) -> str:
        return f"the best {_noun(self.rules)} so far is right"


def _noun(rules: Rules) -> str:
    return "hypothesis" if points(rules) else "adviser"


class HypothesisTactics(Tactics):
    plays = (*BITS, ByHypothesis, ByLeader)
    ledger = ErrorLedger

    def start(self) -> None:
        if points(self.rules):
            self.shows = (Points, RandomPoints, SplittingPoint, WeakestPoint)
        else:
            self.shows = (FixedAdvice, RandomAdvice, AdviceInTurn, BestApart, SplitAdvice)
        if self.rules.realizable:
            self.shows = (*self.shows, Recall)
            self.edits_games = points(self.rules) > 0

    @cached_property
    def table(self) -> Floats:
        return np.asarray(self.rules.hypotheses, dtype=float)

    def footprint(self) -> int:
        return self.rules.size + points(self.rules) * (1 + self.rules.size // 32)

    def promise(self) -> str:
        if self.rules.realizable:
            return f"A label that would leave no {_noun(self.rules)} perfect is reversed."
        return ""

    def transcribe(self, instances: Any, labels: Array) -> Script | None:
        if not self.edits_games:
            return None
        target = int((self.table[:, instances] != labels).sum(axis=1).argmin())
        return self.script(
            Points.step(points=instances.tolist()), ByHypothesis.step(hypothesis=target)
        )

    def suggest(self, trials: Trials, games: int) -> Iterator[Script]:
        """With truthful labels the first rounds decide most, so search those point by point."""
        if not self.edits_games:
            return
        contrarian, rounds = Contradict.step(threshold=0.5), self.rules.rounds
        for path in (*self._bisected(trials), *self._best_paths(trials, min(256, games // 4))):
            opening = Points.step(points=path)
            for later in (WeakestPoint.step(curiosity=0.3), Points.step(points=path[-2:])):
                yield self.script(opening, contrarian, min(rounds, len(path)), later, contrarian)

    def _bisected(self, trials: Trials) -> list[tuple[int, ...]]:
        """The points that the bisector shows first, which follow Littlestone's deepest tree."""
        bisectors = [kind for kind in borrowed(self.rules) if kind.name == "bisector"]
        with trials.stopping(min(self.rules.rounds, REMEMBERED)):
            games = trials.games(self, [self.script(kind.step()) for kind in bisectors])
        return [rows_of(instances) for instances, _ in games]

    def _best_paths(self, trials: Trials, lanes: int) -> list[tuple[int, ...]]:
        """A beam search. A path is worth its mistakes, and one more for each halving left."""
        count, contrarian = points(self.rules), Contradict.step(threshold=0.5)
        worth: dict[tuple[int, ...], float] = {(): 0.0}
        alive: dict[tuple[int, ...], Array] = {(): np.ones(self.rules.size, dtype=bool)}
        for depth in range(1, min(self.rules.rounds, REMEMBERED) + 1):
            kept = sorted(worth, key=lambda path: -worth[path])[: max(1, lanes // min(count, 32))]
            paths = [(*p, point) for p in kept for point in self._promising(p, alive[p])]
            labels = np.zeros((depth, len(paths)), dtype=np.int64)

            def watch(block: Moves, rows: slice, part: slice, labels: Ints = labels) -> None:
                labels[rows, part] = block.label

            with trials.stopping(depth):
                scripts = [self.script(Points.step(points=path), contrarian) for path in paths]
                figures = trials.figures(self, scripts, watch)
            if len(figures) < len(paths):
                return []
            told = zip(paths, labels.T, strict=True)
            alive = {p: (self.table[:, p] == own).all(axis=1) for p, own in told}
            worth = {p: f + log(alive[p].sum(), 2) for p, f in zip(paths, figures, strict=True)}
        return sorted(worth, key=lambda path: -worth[path])[:3]

    def _promising(self, path: tuple[int, ...], alive: Array) -> list[int]:
        """Up to 32 points: the latest again, and those that split the survivors most evenly."""
        uneven = np.abs(self.table[alive].mean(axis=0) - 0.5)
        return list(dict.fromkeys([*path[::-1][:12], *uneven.argsort(kind="stable").tolist()]))[:32]

    def openings(self) -> Iterator[Script]:
        n, rounds, script = self.rules.size, self.rules.rounds, self.script
        root = sqrt(rounds * (1 + log(n)))
        zero, one = Labels.step(labels=[0]), Labels.step(labels=[1])
        contrarian, leader = Contradict.step(threshold=0.5), ByLeader.step()
        lone, even, peel, other = self._classic_shows()
        if self.rules.realizable:
            probe = WeakestPoint.step(curiosity=0.3) if points(self.rules) else other
            halvings = min(REMEMBERED, ceil(log(n + 1, 2)))
            yield script(even, contrarian, halvings, probe, contrarian)
            yield script(lone, zero, 0.7 * rounds, probe, contrarian)
            for spells in (8, 3):
                recall = Recall.step(first=halvings, period=max(1, (rounds - halvings) // spells))
                yield script(even, contrarian, halvings, recall, contrarian)
            yield from (script(show, contrarian) for show in (even, peel, probe, other))
            yield from (script(peel, label) for label in (zero, one))
            yield script(lone, zero, 0.7 * rounds, even, contrarian)
            yield script(lone, zero, 0.7 * rounds, peel, contrarian)
            yield from (script(probe, label) for label in (zero, one))
            for target in sorted({round(i * (n - 1) / 8) for i in range(9)}):
                for show in (probe, peel, other):
                    yield script(show, ByHypothesis.step(hypothesis=target))
        yield script(lone, contrarian, -1.5 * root, lone, one)
        yield script(even, contrarian)
        yield script(lone, zero, 0.25 * rounds, lone, one)
        yield script(lone, contrarian)
        yield script(lone, one)
        yield script(lone, Proportion.step(ones=0.7))
        yield script(lone, one, 0.45 * rounds, lone, zero)
        yield script(other, contrarian, 0.7 * rounds, peel, leader)
        yield script(lone, contrarian, 0.7 * rounds, lone, one)
        yield script(
            other,
            ByHypothesis.step(hypothesis=0),
            0.3 * rounds,
            other,
            ByHypothesis.step(hypothesis=n - 1),
        )
        yield script(lone, Swing.step(low=0.2, high=0.8))
        yield script(other, leader)
        for tail in (0.5, 1, 3):
            for show in (lone, even, peel, other):
                yield script(show, contrarian, -tail * root, peel, leader)
                yield script(show, contrarian, -tail * root, show, leader)
            yield script(lone, zero, tail * root, lone, one)

    def _classic_shows(self) -> tuple[Step, Step, Step, Step]:
        """Few against many, an even split of the best, the best alone, and random instances."""
        if not points(self.rules):
            first = FixedAdvice.step(advice=[int(i == 0) for i in range(self.rules.size)])
            return first, SplitAdvice.step(), BestApart.step(best=1), RandomAdvice.step(seed=0)
        ones = self.table.sum(axis=0)
        fewest = int(np.where(ones > 0, ones, np.inf).argmin())
        softness = 0.0 if self.rules.realizable else 0.3
        even, peel = (SplittingPoint.step(share=share, softness=softness) for share in (0.5, 0.0))
        return Points.step(points=[fewest]), even, peel, RandomPoints.step(seed=0)


def binary_tactics(rules: Rules, agreed: Mapping[str, float]) -> Tactics:
    solved = rules.constants and not rules.realizable
    return (ConstantsTactics if solved else HypothesisTactics)(rules, agreed)


TACTICS = binary_tactics

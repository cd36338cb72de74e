"""The search's tactics for `binary` with a class of hypotheses or with advice."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product
from math import ceil, log, sqrt
from typing import Any

import numpy as np

from arena.games.binary.constants_tactics import ConstantsTactics
from arena.games.binary.hypothesis_tactics import (
    REMEMBERED,
    AdviceInTurn,
    BalancedAdvice,
    BestApart,
    ByHypothesis,
    ByLeader,
    ErrorLedger,
    FixedAdvice,
    Points,
    RandomAdvice,
    RandomPoints,
    Recall,
    SplitAdvice,
    SplittingPoint,
    WeakestPoint,
    noun,
    points,
)
from arena.games.binary.label_tactics import BITS, Contradict, Labels, Proportion, Swing
from arena.referee.scoring import Moves
from arena.rules.arrays import Array, Floats, Ints
from arena.rules.values import Rules
from arena.search.generic_tactics import borrowed
from arena.search.recorded import rows_of
from arena.search.spaces import Space, Span
from arena.search.tactics import Script, Step, Tactics
from arena.search.trials import Trials


class HypothesisTactics(Tactics):
    """The tactics where the adversary chooses the points or the advice, and not only the labels."""

    plays = (*BITS, ByHypothesis, ByLeader)
    ledger = ErrorLedger

    def start(self) -> None:
        if points(self.rules):
            self.shows = (Points, RandomPoints, SplittingPoint, WeakestPoint)
        else:
            self.shows = (FixedAdvice, RandomAdvice, AdviceInTurn, BestApart, SplitAdvice)
            self.more_shows = (BalancedAdvice,)
        if self.rules.realizable:
            self.shows = (*self.shows, Recall)
            self.edits_games = points(self.rules) > 0

    @cached_property
    def table(self) -> Floats:
        """The class's truth table `[hypothesis, point]`."""
        return np.asarray(self.rules.hypotheses, dtype=float)

    def space(self) -> Space:
        label = Span(0, 1, step=1)
        if count := points(self.rules):
            return Space(Span(0, count - 1, step=1), label)
        return Space(Span(0, 1, (self.rules.size,), step=1), label, least_size=1)

    def footprint(self) -> int:
        return self.rules.size + points(self.rules) * (1 + self.rules.size // 32)

    def promise(self) -> str:
        if self.rules.realizable:
            return f"A label that would leave no {noun(self.rules)} perfect is reversed."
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
        """Return the points that the bisector shows first, which follow Littlestone's
        deepest tree.
        """
        bisectors = [kind for kind in borrowed(self.rules) if kind.name == "bisector"]
        with trials.stopping(min(self.rules.rounds, REMEMBERED)):
            games = trials.games(self, [self.script(kind.step()) for kind in bisectors])
        return [rows_of(instances) for instances, _ in games]

    def _best_paths(self, trials: Trials, lanes: int) -> list[tuple[int, ...]]:
        """Find good sequences of first points by a beam search.

        A sequence is worth the mistakes that it forces, plus log2 of the hypotheses that are left.
        """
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
        """Return up to 32 points to try next: recent ones, and those that best split
        the survivors.
        """
        uneven = np.abs(self.table[alive].mean(axis=0) - 0.5)
        return list(dict.fromkeys([*path[::-1][:12], *uneven.argsort(kind="stable").tolist()]))[:32]

    def openings(self) -> Iterator[Script]:
        n, rounds, script = self.rules.size, self.rules.rounds, self.script
        root = sqrt(rounds * (1 + log(n)))
        zero, one = Labels.step(labels=[0]), Labels.step(labels=[1])
        contrarian, leader = Contradict.step(threshold=0.5), ByLeader.step()
        lone, even, peel, other = self._classic_shows()
        if BalancedAdvice in self.shows:
            # A vote is at its worst near a tie, which the learner may break either way.
            for beta, share in product((0.5, 0.25, 0.75, 0.9), (0.5, 0.51)):
                yield script(BalancedAdvice.step(beta=beta, share=share), contrarian)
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
        """Return four ways to choose instances.

        They set few hypotheses against many, split the best ones evenly, single out the best one,
        and choose at random.
        """
        if not points(self.rules):
            first = FixedAdvice.step(advice=[int(i == 0) for i in range(self.rules.size)])
            return first, SplitAdvice.step(), BestApart.step(best=1), RandomAdvice.step(seed=0)
        ones = self.table.sum(axis=0)
        fewest = int(np.where(ones > 0, ones, np.inf).argmin())
        softness = 0.0 if self.rules.realizable else 0.3
        even, peel = (SplittingPoint.step(share=share, softness=softness) for share in (0.5, 0.0))
        return Points.step(points=[fewest]), even, peel, RandomPoints.step(seed=0)


def binary_tactics(rules: Rules, agreed: Mapping[str, float]) -> Tactics:
    """Return the tactics for these rules. Cover's game on two constants has its own."""
    solved = rules.constants and not rules.realizable
    return (ConstantsTactics if solved else HypothesisTactics)(rules, agreed)


TACTICS = binary_tactics

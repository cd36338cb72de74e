"""The Littlestone dimension, the learner that it bounds, and the adversary that forces it."""

from functools import cache, lru_cache

import numpy as np

from arena import Adversary, Floats, Guarantee, Ints, Learner, Rules

from .version_space import NOT_REALIZABLE

LARGEST_TABLE = 256
"""The most hypotheses, and the most points. Finding the dimension takes exponential time."""


class Littlestone:
    """The dimension of any subset of one class. A subset is an int with a bit per hypothesis."""

    def __init__(self, table: Ints) -> None:
        self.everyone = (1 << len(table)) - 1
        self.columns = [subset(column) for column in table.T]
        self.distinct = sum(1 << int(h) for h in np.unique(table, axis=0, return_index=True)[1])
        self.known: dict[tuple[int, int], bool] = {}
        # Every lane asks the same few questions.
        self.dimension = cache(self._dimension)
        self.hardest_point = cache(self._hardest_point)

    def _dimension(self, alive: int) -> int:
        """The depth of the deepest tree of points whose every path some survivor labels."""
        depth = -1
        while self._shatters(alive & self.distinct, depth + 1, self.columns):
            depth += 1
        return depth

    def _hardest_point(self, alive: int) -> int:
        """A point where either label lowers the dimension by only 1; if none splits, point 0."""
        depth, alive = self.dimension(alive) - 1, alive & self.distinct
        for point, ones in enumerate(self.columns if depth >= 0 else ()):
            sides = sorted((alive & ones, alive & ~ones), key=int.bit_count)
            if all(self._shatters(side, depth, self.columns) for side in sides):
                return point
        return 0

    def _shatters(self, alive: int, depth: int, columns: list[int]) -> bool:
        if alive.bit_count() < 2**depth:  # each path needs a hypothesis of its own
            return False
        if depth <= 1:  # two distinct hypotheses differ somewhere
            return True
        if (alive, depth) not in self.known:
            smaller = {min(alive & c, alive & ~c, key=int.bit_count) for c in columns} - {0}
            splits = sorted(smaller, key=int.bit_count, reverse=True)  # the most even first
            self.known[alive, depth] = any(
                self._shatters(side, depth - 1, splits)
                and self._shatters(alive ^ side, depth - 1, splits)
                for side in splits
            )
        return self.known[alive, depth]


def subset(answers: Ints) -> int:
    """Return the set of hypotheses that say 1."""
    return _subset(answers.tobytes())


@lru_cache(maxsize=4 * LARGEST_TABLE)
def _subset(answers: bytes) -> int:
    return sum(1 << int(h) for h in np.frombuffer(answers, dtype=np.int64).nonzero()[0])


@lru_cache(maxsize=2)
def littlestone(rules: Rules) -> Littlestone:
    """Return the solver for these rules. All the games of a match share its memory."""
    assert rules.hypotheses is not None
    return Littlestone(rules.hypotheses)


def is_small(rules: Rules) -> bool:
    """Say whether the class is small enough for its dimension to be worked out."""
    return rules.hypotheses is not None and max(rules.hypotheses.shape) <= LARGEST_TABLE


class SOA(Learner):
    """Predict the label that leaves the surviving hypotheses the larger Littlestone dimension.

    The Standard Optimal Algorithm (Littlestone, 1988). Each mistake lowers the dimension, so on
    realizable labels there are at most Ldim(H), and no deterministic learner can promise fewer.
    It takes classes of up to 256 hypotheses and 256 points.

    >>> match = play_match("soa", "one-by-one", hypotheses="singletons:31", realizable=True)
    >>> match.mistakes, match.bound
    (1.0, 1.0)
    """

    slowness = 2  # This learner is slow, so the worst-case search plays fewer games.

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return is_small(rules)

    def start(self) -> None:
        self.hypotheses = littlestone(self.rules)
        self.alive = self.hypotheses.everyone
        self.emptied = False

    def predict(self, x: Ints) -> float:
        ones = self.alive & subset(x)
        self.left_by = zeros, ones = self.alive ^ ones, ones
        return float(self.hypotheses.dimension(ones) >= self.hypotheses.dimension(zeros))

    def update(self, x: Ints, y: int) -> None:
        self.alive = self.left_by[y]
        if not self.alive:  # the labels were not realizable: start again
            self.alive, self.emptied = self.hypotheses.everyone, True

    def guarantee(self) -> Guarantee:
        ldim = self.hypotheses.dimension(self.hypotheses.everyone)
        return Guarantee(ldim, on="mistakes", void=self.emptied, void_because=NOT_REALIZABLE)

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        alive = np.array([self.alive >> h & 1 for h in range(self.rules.size)])
        return {"weights": alive / alive.sum()}


class Bisector(Adversary):
    """Show the point that keeps the most doubt alive, and contradict the learner on it.

    Littlestone (1988). With realizable labels it forces Ldim(H) mistakes on any deterministic
    learner, and half as many, in expectation, on any other. On thresholds it is binary search.
    It takes classes of up to 256 hypotheses and 256 points.

    >>> play_match("soa", "bisector", hypotheses="all:4", realizable=True, rounds=10).mistakes
    4.0
    """

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return rules.realizable and is_small(rules)

    def start(self) -> None:
        self.hypotheses = littlestone(self.rules)
        self.alive = self.hypotheses.everyone

    def instance(self) -> int:
        self.point = self.hypotheses.hardest_point(self.alive)
        return self.point

    def reveal(self, x: Ints, shown: float) -> int:
        ones = self.alive & self.hypotheses.columns[self.point]
        zeros = self.alive ^ ones
        label = shown < 0.5 if ones and zeros else bool(ones)
        self.alive = ones if label else zeros
        return int(label)

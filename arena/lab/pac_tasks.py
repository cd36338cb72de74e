"""What there is to learn: a class, a target in it, and a distribution of examples."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from arena.lab import pac_formulas as formulas
from arena.rules.arrays import Bools, Floats, Ints, exceeds
from arena.rules.errors import UsageError


class Task(ABC):
    """Hypotheses are numbered from 0. One is bad if its risk is epsilon or more."""

    name: str
    epsilon: float
    target: int
    risks: Floats
    table: Ints | None = None
    """The truth table `[hypothesis, point]`, where examples are numbered points."""

    @property
    def size(self) -> int:
        return len(self.risks)

    @cached_property
    def bad(self) -> Bools:
        return np.asarray(~exceeds(self.epsilon, self.risks) & (self.risks > 0))

    @abstractmethod
    def mistakes(self, rng: np.random.Generator, m: int, runs: Ints, hypotheses: Ints) -> Bools:
        """Draw m examples for each run: does `hypotheses[i]` err on them in `runs[i]`? `[m, i]`"""

    @abstractmethod
    def exact(self, m: int) -> float | None:
        """The chance that a bad hypothesis fits m examples, where a closed form is known."""

    def instances(self, rng: np.random.Generator, lanes: int) -> Ints:
        """One example for each lane, as the binary game takes it: every hypothesis's answer."""
        runs, hypotheses = np.indices((lanes, self.size)).reshape(2, -1)
        return self.mistakes(rng, 1, runs, hypotheses).reshape(lanes, -1).astype(np.int64)


class Rivals(Task):
    """N − 1 rivals, each of risk exactly epsilon, and last the target, which always says 0."""

    def __init__(self, size: int, epsilon: float) -> None:
        self.epsilon, self.target = epsilon, size - 1
        self.risks = np.append(np.full(size - 1, epsilon), 0.0)


class Independent(Rivals):
    """An example is a bit for each rival, 1 with chance epsilon; rival j answers with bit j."""

    name = "independent"

    def mistakes(self, rng: np.random.Generator, m: int, runs: Ints, hypotheses: Ints) -> Bools:
        # Nobody else reads a rival's bit, so only those asked about need be drawn.
        return rng.random((m, len(runs))) < self.risks[hypotheses]

    def exact(self, m: int) -> float:
        return formulas.independent_failure(self.size - 1, self.epsilon, m)


class Disjoint(Rivals):
    """An example is a number in [0, 1); rival j says 1 on the j-th stretch of length epsilon."""

    name = "disjoint"

    def __init__(self, size: int, epsilon: float) -> None:
        if size > (most := self.most(epsilon)):
            raise UsageError(
                f"--size {size}: the disjoint class has room for {most:,} hypotheses "
                f"at --epsilon {epsilon:g}; lower one of the two"
            )
        super().__init__(size, epsilon)

    @staticmethod
    def most(epsilon: float) -> int:
        return int(1 / epsilon + 1e-9) + 1

    def mistakes(self, rng: np.random.Generator, m: int, runs: Ints, hypotheses: Ints) -> Bools:
        stretches = (rng.random((m, runs.max() + 1)) / self.epsilon).astype(np.int64)
        return np.asarray((stretches[:, runs] == hypotheses) & (hypotheses != self.target))

    def exact(self, m: int) -> float:
        return formulas.disjoint_failure(self.size - 1, self.epsilon, m)


class Tabled(Task):
    """A class of the binary game, with every point equally likely."""

    table: Ints

    def __init__(self, name: str, table: Ints, target: int | None, epsilon: float) -> None:
        self.name, self.table, self.epsilon = name, table, epsilon
        # Not the middle one, which a majority vote would know before the first example.
        self.target = (len(table) + 1) // 3 if target is None else target
        if not 0 <= self.target < len(table):
            raise UsageError(f"--target {target}: {name} has hypotheses 0 to {len(table) - 1}")
        self.labels: Ints = table[self.target]
        self.points = len(self.labels)
        self.wrong: Bools = table != self.labels
        self.risks = self.wrong.mean(axis=1)

    def mistakes(self, rng: np.random.Generator, m: int, runs: Ints, hypotheses: Ints) -> Bools:
        return self.wrong[hypotheses, rng.integers(self.points, size=(m, runs.max() + 1))[:, runs]]

    def instances(self, rng: np.random.Generator, lanes: int) -> Ints:
        return rng.integers(self.points, size=lanes)

    def exact(self, m: int) -> float | None:
        if not self.bad.any():
            return 0.0
        if self.points <= formulas.MOST_POINTS:
            return min(1.0, float(formulas.distinct_points(self.points, m) @ self._fooled_shares))
        if self._disjoint_rivals is None:
            return None
        return formulas.disjoint_failure(*self._disjoint_rivals, m)

    @cached_property
    def _fooled_shares(self) -> Floats:
        return formulas.fooled_shares(self.wrong[self.bad])

    @cached_property
    def _disjoint_rivals(self) -> tuple[int, float] | None:
        """The number and risk of the least bad hypotheses, if the disjoint formula fits them.

        It does if they never err together, and every bad hypothesis makes all the errors of one
        of them, and so cannot outlive them. Thresholds are like that.
        """
        risk = float(self.risks[self.bad].min())
        least = np.unique(self.wrong[self.risks == risk], axis=0)
        if least.sum(axis=0).max() > 1:
            return None
        regions = self.wrong[self.bad][:, np.nonzero(least)[1].reshape(len(least), -1)]
        covered = np.any(np.all(regions, axis=2), axis=1)
        return (len(least), risk) if covered.all() else None


RIVALS: dict[str, type[Rivals]] = {task.name: task for task in (Independent, Disjoint)}

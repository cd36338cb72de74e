"""The tasks to learn. Each is a class, a target in it, and a distribution of examples."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from arena.lab.pac import formulas
from arena.rules.arrays import Bools, Floats, Ints, exceeds
from arena.rules.errors import UsageError


def failing_risk(epsilon: float, strict: bool) -> str:
    """Put the risk that counts as a failure into words.

    >>> failing_risk(0.1, strict=False), failing_risk(0.1, strict=True)
    ('0.1 or more', 'above 0.1')
    """
    return f"above {epsilon:g}" if strict else f"{epsilon:g} or more"


class Task(ABC):
    """A class of hypotheses, numbered from 0, with each one's risk under a distribution of
    examples.

    A hypothesis is bad if its risk is epsilon or more.
    """

    name: str
    epsilon: float
    strict: bool
    """True if only a risk above epsilon is bad."""
    target: int
    risks: Floats
    table: Ints | None = None
    """The truth table `[hypothesis, point]`, where examples are numbered points."""

    @property
    def size(self) -> int:
        """The number of hypotheses."""
        return len(self.risks)

    @property
    def failure(self) -> str:
        """The risk that counts as a failure, in words."""
        return failing_risk(self.epsilon, self.strict)

    @cached_property
    def bad(self) -> Bools:
        """For each hypothesis, whether returning it is a failure."""
        if self.strict:
            return np.asarray(exceeds(self.risks, self.epsilon))
        return np.asarray(~exceeds(self.epsilon, self.risks) & (self.risks > 0))

    @abstractmethod
    def mistakes(self, rng: np.random.Generator, m: int, runs: Ints, hypotheses: Ints) -> Bools:
        """Draw m examples for each run, and return where hypotheses err on them.

        Element `[j, i]` is true if `hypotheses[i]` errs on example j of run `runs[i]`.
        """

    @abstractmethod
    def exact(self, m: int) -> float | None:
        """Return the chance that a bad hypothesis fits m examples, or None if no
        formula is known.
        """

    def instances(self, rng: np.random.Generator, lanes: int) -> Ints:
        """Draw one example for each lane, as the binary game takes it: every
        hypothesis's answer.
        """
        runs, hypotheses = np.indices((lanes, self.size)).reshape(2, -1)
        return self.mistakes(rng, 1, runs, hypotheses).reshape(lanes, -1).astype(np.int64)


class Rivals(Task):
    """N − 1 rivals, each of risk exactly epsilon, and last the target, which always says 0."""

    def __init__(self, size: int, epsilon: float, strict: bool = False) -> None:
        self.epsilon, self.strict, self.target = epsilon, strict, size - 1
        self.risks = np.append(np.full(size - 1, epsilon), 0.0)


class Independent(Rivals):
    """An example is a bit for each rival, 1 with chance epsilon; rival j answers with bit j."""

    name = "independent"

    def mistakes(self, rng: np.random.Generator, m: int, runs: Ints, hypotheses: Ints) -> Bools:
        # Nobody else reads a rival's bit, so only those asked about need be drawn.
        return rng.random((m, len(runs))) < self.risks[hypotheses]

    def exact(self, m: int) -> float:
        return formulas.independent_failure(int(self.bad.sum()), self.epsilon, m)


class Disjoint(Rivals):
    """An example is a number in [0, 1); rival j says 1 on the j-th stretch of length epsilon."""

    name = "disjoint"

    def __init__(self, size: int, epsilon: float, strict: bool = False) -> None:
        if size > (most := self.most(epsilon)):
            raise UsageError(
                f"--size {size}: the disjoint class has room for {most:,} hypotheses "
                f"at --epsilon {epsilon:g}; lower one of the two"
            )
        super().__init__(size, epsilon, strict)

    @staticmethod
    def most(epsilon: float) -> int:
        """Return the most hypotheses that fit: a rival for each stretch of length epsilon, and the
        target.
        """
        return int(1 / epsilon + 1e-9) + 1

    def mistakes(self, rng: np.random.Generator, m: int, runs: Ints, hypotheses: Ints) -> Bools:
        stretches = (rng.random((m, runs.max() + 1)) / self.epsilon).astype(np.int64)
        return np.asarray((stretches[:, runs] == hypotheses) & (hypotheses != self.target))

    def exact(self, m: int) -> float:
        return formulas.disjoint_failure(int(self.bad.sum()), self.epsilon, m)


class Tabled(Task):
    """A class that is given by its truth table, `[hypothesis, point]`.

    Without `weights`, every point is equally likely.
    """

    table: Ints

    def __init__(
        self,
        name: str,
        table: Ints,
        target: int | None,
        epsilon: float,
        strict: bool = False,
        weights: Floats | None = None,
    ) -> None:
        self.name, self.table, self.epsilon, self.strict = name, table, epsilon, strict
        # The default is not the middle hypothesis, which a majority vote would know from the start.
        self.target = (len(table) + 1) // 3 if target is None else target
        if not 0 <= self.target < len(table):
            raise UsageError(f"--target {target}: {name} has hypotheses 0 to {len(table) - 1}")
        self.labels: Ints = table[self.target]
        self.points = len(self.labels)
        self.wrong: Bools = table != self.labels
        self.weights = weights
        mass = np.ones(self.points) if weights is None else weights
        self.chances: Floats = mass / mass.sum()
        self.risks = np.minimum(np.einsum("hp,p->h", self.wrong, mass) / mass.sum(), 1)

    def sample(self, rng: np.random.Generator, *shape: int) -> Ints:
        """Draw points independently, and return their numbers in an array of this shape."""
        if self.weights is None:
            return rng.integers(self.points, size=shape)
        return rng.choice(self.points, size=shape, p=self.chances)

    def mistakes(self, rng: np.random.Generator, m: int, runs: Ints, hypotheses: Ints) -> Bools:
        return self.wrong[hypotheses, self.sample(rng, m, runs.max() + 1)[:, runs]]

    def instances(self, rng: np.random.Generator, lanes: int) -> Ints:
        return self.sample(rng, lanes)

    def exact(self, m: int) -> float | None:
        if not self.bad.any():
            return 0.0
        if self._hiding_terms is not None:
            counts, chances = self._hiding_terms
            return float(np.clip(counts @ chances**m, 0, 1))
        if (risks := self._disjoint_risks) is None or exceeds(risks.max() / risks.min(), 1):
            return None
        return formulas.disjoint_failure(len(risks), float(risks[0]), m)

    @cached_property
    def _hiding_terms(self) -> tuple[Floats, Floats] | None:
        """The terms of the chance of failure, if there are few points or few disjoint rivals."""
        possible = self.chances > 0
        if possible.sum() <= formulas.MOST_POINTS:
            return formulas.hiding_terms(self.wrong[self.bad][:, possible], self.chances[possible])
        if (risks := self._disjoint_risks) is None or len(risks) >= formulas.MOST_POINTS:
            return None
        # Each rival's errors count as one point, and all the other points as one more.
        regions = np.eye(len(risks), len(risks) + 1, dtype=bool)
        return formulas.hiding_terms(regions, np.append(risks, max(0, 1 - risks.sum())))

    @cached_property
    def _disjoint_risks(self) -> Floats | None:
        """The risks of the least bad hypotheses, if no two of them err together.

        Every other bad hypothesis makes all the errors of one of them, and so cannot outlive
        them. Thresholds are like that.
        """
        wrong, risks = self.wrong & (self.chances > 0), []
        left, taken = self.bad.copy(), np.zeros(self.points, dtype=bool)
        while left.any():
            least = np.where(left, self.risks, 2).argmin()
            if (taken & wrong[least]).any():
                return None
            taken |= wrong[least]
            left &= ~wrong[:, wrong[least]].all(axis=1)
            risks.append(self.risks[least])
        return np.array(risks)


RIVALS: dict[str, type[Rivals]] = {task.name: task for task in (Independent, Disjoint)}

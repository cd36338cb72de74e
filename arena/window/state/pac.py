"""The experiment behind the PAC screen: one training set is shown slowly, while many more are
drawn.
"""

from dataclasses import dataclass, field

import numpy as np

from arena.lab.pac.experiment import Experiment
from arena.lab.pac.formulas import enough_examples, failure_bound
from arena.lab.pac.sampling import checks_per_run, examples_needed, first_mistakes
from arena.lab.pac.tasks import RIVALS, Disjoint, Tabled, Task
from arena.play.history import ChartLine
from arena.rules.arrays import Bools, Ints
from arena.rules.errors import UsageError
from arena.rules.hypotheses import named_class

CLASSES = (*RIVALS, "thresholds")
MOST_HYPOTHESES, LEAST_EPSILON = 1_024, 0.01
MOST_RUNS = 20_000
CHECKS_A_FRAME = 200_000
ARRIVAL, VERDICT = 4.0, 1.4
"""The seconds that a training set takes to arrive, and for which its result stays on show."""


@dataclass(frozen=True, eq=False)
class Dials:
    """The settings of the PAC screen."""

    hypotheses: str = "independent"
    size: int = 36
    epsilon: float = 0.1
    delta: float = 0.1
    m: int | None = None
    """The size of a training set. With None, it is the size that the bound says is enough."""
    seed: int | None = None
    tables: dict[str, Tabled] = field(default_factory=dict)
    """A hypothesis class from the command line, under its name. `size` does not apply to it."""
    strict: bool = False

    def __post_init__(self) -> None:
        if self.size > MOST_HYPOTHESES or self.epsilon < LEAST_EPSILON:
            raise UsageError(
                f"the window shows at most {MOST_HYPOTHESES:,} hypotheses, with an --epsilon of "
                f"{LEAST_EPSILON} or more; leave out --watch"
            )

    @classmethod
    def of(cls, experiment: Experiment) -> "Dials":
        """Take the settings of an experiment from the command line."""
        task, m, seed = experiment.task, experiment.m, experiment.seed
        tables = {task.name: task} if isinstance(task, Tabled) else {}
        return cls(
            task.name, task.size, task.epsilon, experiment.delta, m, seed, tables, task.strict
        )

    def task(self) -> Task:
        """Make the learning task that these settings describe."""
        if own := self.tables.get(self.hypotheses):
            return Tabled(own.name, own.table, own.target, self.epsilon, self.strict, own.weights)
        if self.hypotheses == Disjoint.name:
            return Disjoint(min(self.size, Disjoint.most(self.epsilon)), self.epsilon, self.strict)
        if self.hypotheses in RIVALS:
            return RIVALS[self.hypotheses](self.size, self.epsilon, self.strict)
        table, _ = named_class(f"{self.hypotheses}:{max(1, self.size - 1)}")
        assert table is not None
        return Tabled(self.hypotheses, table, None, self.epsilon, self.strict)


class Laboratory:
    """The runs of the experiment for one setting of the dials. The set on show counts as a run."""

    def __init__(self, dials: Dials) -> None:
        self.dials, self.task = dials, dials.task()
        self.enough = enough_examples(self.task.size, dials.epsilon, dials.delta)
        self.m = dials.m or self.enough
        self.bound = failure_bound(self.task.size, dials.epsilon, self.m)
        self.exact = self.task.exact(self.m)
        self.rng = np.random.default_rng(dials.seed)
        self.runs = self.failures = 0
        self.rates = ChartLine()
        self.owed = 0.0
        self.most_at_once = max(1, int(CHECKS_A_FRAME // checks_per_run(self.task, self.m)))
        self.failed: Ints | None = None
        """The latest of the crowd's training sets on which ERM failed."""
        self.show(self._draw(1)[0])

    def show(self, first: Ints) -> None:
        """Start to show a training set, in which `first[h]` is the first example that h
        gets wrong.
        """
        self.first, self.clock = first, 0.0

    def show_failure(self) -> None:
        """Show the latest training set on which ERM failed, if there has been one."""
        if self.failed is not None:
            self.show(self.failed)

    @property
    def arrived(self) -> int:
        """How many examples are on show. They come slowly at first, while most hypotheses fall."""
        return int(self.m * min(1.0, self.clock / ARRIVAL) ** 1.6)

    @property
    def alive(self) -> Bools:
        """For each hypothesis, whether it fits all of the examples on show."""
        return self.first > self.arrived

    @property
    def choice(self) -> int:
        """The hypothesis that the worst ERM would return now."""
        return int(np.where(self.alive, self.task.risks, -1).argmax())

    def advance(self, dt: float) -> None:
        """Let `dt` seconds pass: show more examples, and draw more training sets."""
        self.clock += dt
        if self.clock > ARRIVAL + VERDICT:
            self.show(self._draw(1)[0])
        # The runs speed up, so that the failure rate is seen both to jitter and to settle.
        self.owed = min(self.owed + dt * (12 + 0.6 * self.runs), self.most_at_once)
        if (runs := min(int(self.owed), MOST_RUNS - self.runs)) > 0:
            self.owed -= runs
            self._draw(runs)

    def _draw(self, runs: int) -> Ints:
        first = first_mistakes(self.task, self.rng, runs, self.m)
        failed = np.flatnonzero(examples_needed(self.task, first) > self.m)
        if len(failed):
            self.failed = first[failed[-1]].copy()
        self.runs, self.failures = self.runs + runs, self.failures + len(failed)
        self.rates.append(self.runs, self.failures / self.runs)
        return first

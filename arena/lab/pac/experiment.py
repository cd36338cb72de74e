"""Runs the PAC experiment: how often does ERM fail when examples are drawn, and not chosen?"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from arena.lab.pac import formulas
from arena.lab.pac.online import Conversion, convert
from arena.lab.pac.sampling import Progress, Risks, memorizer, worst_erm
from arena.lab.pac.tasks import Tabled, Task
from arena.players.spec import PlayerSpec
from arena.referee.intervals import Z, interval
from arena.referee.seeds import derive
from arena.results.records import Interval, Verdict
from arena.rules.arrays import Array, Floats, Ints
from arena.rules.errors import Status
from arena.sandbox.limits import Limits


class BatchRow(Struct, frozen=True, kw_only=True):
    """A way to learn from m examples, and the mean risk of what it learns."""

    name: str
    status: Status = "ok"
    error: str | None = None
    risk: float | None = None
    risk_ci95: Interval | None = None
    exact_risk: float | None = None
    risk_bound: float | None = None
    verdict: Verdict = "none"


class PacRecord(Struct, frozen=True, kw_only=True):
    """What `arena pac` measured. The fields are the keys of its JSON."""

    hypotheses: str
    size: int
    target: int
    epsilon: float
    delta: float
    m: int
    repeat: int
    seed: int
    bound: float
    failure_rate: float
    failure_ci95: Interval
    exact: float | None
    erm: BatchRow
    memorizer: BatchRow | None
    learners: list[BatchRow]
    strict: bool = False
    distribution: str | None = None
    """The name of the file that weights the points."""
    bad_hypotheses: int = 0
    """How many hypotheses have a risk that counts as a failure."""


@dataclass(frozen=True, eq=False)
class Experiment:
    """A checked request to learn a task from m examples, `repeat` times over.

    `delta` is the chance of failure that is allowed, and `learners` are online learners to convert.
    """

    task: Task
    delta: float
    m: int
    repeat: int
    seed: int = 0
    learners: Sequence[PlayerSpec] = ()
    limits: Limits = field(default_factory=Limits)
    distribution: str | None = None

    @property
    def horizon(self) -> int:
        """The largest sample drawn, which is past both m and the size at which the
        bound is delta.
        """
        enough = formulas.enough_examples(self.task.size, self.task.epsilon, self.delta)
        return max(self.m, enough) * 5 // 4 + 1

    @property
    def runs(self) -> int:
        """The number of runs that will be reported as progress."""
        return self.repeat * (1 + isinstance(self.task, Tabled) + len(self.learners))


@dataclass(frozen=True, eq=False)
class Findings:
    """The record of an experiment, with the curves that its plot draws."""

    record: PacRecord
    task: Task
    sizes: Ints
    failure_rates: Floats
    """The share of runs in which ERM failed, at each sample size in `sizes`."""
    risks: list[tuple[BatchRow, Risks]]


def run_experiment(experiment: Experiment, progress: Progress = lambda runs: None) -> Findings:
    """Draw the samples, and measure the worst ERM, the memorizer and each converted learner."""
    task, m, repeat, seed = experiment.task, experiment.m, experiment.repeat, experiment.seed
    sizes = np.union1d(np.linspace(0, experiment.horizon, 200).astype(np.int64), [m])

    rng = np.random.default_rng(derive(seed, "erm"))
    needed, of_erm = worst_erm(task, rng, repeat, m, sizes, progress)
    erm = _row("worst ERM", of_erm)
    risks = [(erm, of_erm)]

    remembered = None
    if isinstance(task, Tabled):
        rng = np.random.default_rng(derive(seed, "memorizer"))
        of_memorizer = memorizer(task, rng, repeat, m, sizes, progress)
        exact = formulas.memorizer_risk(task.chances, task.labels, m)
        remembered = replace(_row("memorizer", of_memorizer), exact_risk=exact)
        risks.append((remembered, of_memorizer))

    converted = []
    for learner in experiment.learners:
        conversion = convert(learner, task, m, repeat, seed, experiment.limits)
        converted.append(_converted_row(conversion))
        if conversion.risks:
            risks.append((converted[-1], conversion.risks))
        progress(repeat)

    rate = float((needed > m).mean())
    low, high = wilson(rate, repeat)
    record = PacRecord(
        hypotheses=task.name,
        size=task.size,
        target=task.target,
        epsilon=task.epsilon,
        delta=experiment.delta,
        m=m,
        repeat=repeat,
        seed=seed,
        bound=formulas.failure_bound(task.size, task.epsilon, m),
        failure_rate=rate,
        failure_ci95=(float(low), float(high)),
        exact=task.exact(m),
        erm=erm,
        memorizer=remembered,
        learners=converted,
        strict=task.strict,
        distribution=experiment.distribution,
        bad_hypotheses=int(task.bad.sum()),
    )
    failures = repeat - np.sort(needed).searchsorted(sizes, side="right")
    return Findings(record, task, sizes, failures / repeat, risks)


def wilson(rate: float | Floats, runs: int | Array) -> tuple[Floats, Floats]:
    """Return Wilson's 95% interval for a rate. The textbook's would be [0, 0] when nothing fails.

    >>> round(float(wilson(0.0, 100)[1]), 3)
    0.037
    """
    prior = Z**2 / runs
    centre = (rate + prior / 2) / (1 + prior)
    margin = np.sqrt(prior * rate * (1 - rate) + prior**2 / 4) / (1 + prior)
    return np.clip(centre - margin, 0, rate), np.clip(centre + margin, rate, 1)


def _row(name: str, risks: Risks) -> BatchRow:
    span = interval(risks.at_m)
    within = span and (max(0.0, span[0]), min(1.0, span[1]))
    return BatchRow(name=name, risk=float(risks.at_m.mean()), risk_ci95=within)


def _converted_row(conversion: Conversion) -> BatchRow:
    match = conversion.match
    if conversion.risks is None:
        return BatchRow(name=match.learner, status=match.status, error=match.error)
    row = _row(match.learner, conversion.risks)
    return replace(row, risk_bound=conversion.risk_bound, verdict=match.verdict)

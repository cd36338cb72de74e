"""Checks the options of `arena pac`, and turns them into an experiment."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from arena.data.options import ReadOptions
from arena.lab.pac.distribution import read_distribution
from arena.lab.pac.experiment import Experiment
from arena.lab.pac.formulas import enough_examples
from arena.lab.pac.online import rules_of
from arena.lab.pac.sampling import checks_per_run
from arena.lab.pac.tasks import RIVALS, Tabled, Task
from arena.players.spec import PlayerSpec
from arena.rules.errors import UsageError, unknown
from arena.rules.hypotheses import FAMILIES
from arena.rules.options import whole_number
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.sandbox.limits import Limits
from arena.tournament.lineup import Entry, Ineligible, named
from arena.tournament.settings import Settings, make_rules, settings_from

SIZE, EPSILON, DELTA, REPEAT = 10, 0.1, 0.05, 2_000
LEAST_EPSILON, LEAST_DELTA = 1e-5, 1e-30
MOST_HYPOTHESES = 2**21
MOST_EXAMPLES = 10_000_000
MOST_CHECKS = 2 * 10**10
"""The most times that all runs together may try a hypothesis on an example: a few minutes' work."""


def plan_pac(
    hypotheses: str | None = None,
    size: int | None = None,
    target: int | None = None,
    epsilon: float = EPSILON,
    delta: float = DELTA,
    m: int | None = None,
    repeat: int = REPEAT,
    learners: Sequence[Any] = (),
    distribution: str | Path | None = None,
    strict: bool = False,
    **options: Any,
) -> Experiment:
    """Return the experiment that these options describe, or raise a `UsageError`.

    Args:
        hypotheses: The name of a class, or the path of a truth table. The default is "independent".
        size: The number of hypotheses, in the classes "independent" and "disjoint".
        target: The number of the true hypothesis, in any other class.
        epsilon: The risk that counts as a failure.
        delta: The chance of failure that is allowed.
        m: The size of a sample. By default, it is the size at which the bound reaches delta.
        repeat: The number of samples.
        learners: Online learners to convert to batch learners.
        distribution: A file with a weight for each point.
        strict: If true, only a risk above epsilon is a failure.
        **options: The seed, and the limits on plugins.
    """
    for name, value, least in (("epsilon", epsilon, LEAST_EPSILON), ("delta", delta, LEAST_DELTA)):
        if not least <= value < 1:
            raise UsageError(
                f"--{name} must be at least {least:g} and below 1, not {value:g}; 5% is 0.05"
            )
    settings = settings_from({**options, "repeat": repeat})
    file = None if distribution is None else Path(distribution).expanduser()
    task = _task(hypotheses or "independent", size, target, epsilon, strict, file)
    if m is None:
        m = enough_examples(task.size, epsilon, delta)
    m = whole_number("examples", m, 1, MOST_EXAMPLES)
    most_hypotheses = GAMES["binary"].max_size
    if learners and task.size > most_hypotheses:
        raise UsageError(f"a learner takes at most {most_hypotheses:,} hypotheses; lower --size")
    entries = named(learners, "learner", settings.limits)
    fitted = [_fitted(entry, rules_of(task, m), settings.limits) for entry in entries]
    file_name = None if file is None else file.name
    experiment = Experiment(
        task, delta, m, repeat, settings.seed, fitted, settings.limits, file_name
    )
    _check_work(experiment)
    return experiment


def _task(
    hypotheses: str,
    size: int | None,
    target: int | None,
    epsilon: float,
    strict: bool,
    distribution: Path | None,
) -> Task:
    if rivals := RIVALS.get(hypotheses.lower()):
        if target is not None:
            raise UsageError(
                f"--target needs a class such as --hypotheses thresholds:7; "
                f"the target of {rivals.name} always says 0"
            )
        if distribution is not None:
            raise UsageError(
                "--distribution weights the points of a class such as --hypotheses thresholds:7; "
                f"{rivals.name} has a distribution of its own"
            )
        count = whole_number("size", SIZE if size is None else size, 1, MOST_HYPOTHESES)
        return rivals(count, epsilon, strict)
    names = [*RIVALS, "constants", *(name for name, (build, _) in FAMILIES.items() if build)]
    if not Path(hypotheses).suffix and hypotheses.lower().partition(":")[0] not in names:
        raise unknown("class to sample from", hypotheses, names)
    table = make_rules(Settings(hypotheses=hypotheses), "binary").hypotheses
    assert table is not None
    if size not in (None, len(table)):
        raise UsageError(f"--size {size}: {hypotheses} has {len(table):,} hypotheses; leave it out")
    own_file = Path(hypotheses).expanduser() if Path(hypotheses).suffix else None
    weights = None
    if distribution is not None:
        weights = read_distribution(distribution, table.shape[1], own_file)
    return Tabled(Path(hypotheses).name, table, target, epsilon, strict, weights)


def _fitted(entry: Entry, rules: Rules, limits: Limits) -> PlayerSpec:
    learner = entry.player.for_game(rules.game, ReadOptions())
    if rules.game not in learner.games:
        cause = f"{learner.name} plays {learner.games[0]}; only a learner of binary is converted"
    elif not learner.supports(rules, limits):
        cause = f"{learner.name} does not support this class; choose another with --hypotheses"
    else:
        return learner
    if entry.misfit == "refuse":
        raise UsageError(cause)
    return Ineligible(learner.name, learner.role, cause)


def _check_work(experiment: Experiment) -> None:
    task = experiment.task
    checks = checks_per_run(task, experiment.horizon)
    if experiment.learners:
        checks = max(checks, experiment.m * task.size)
    if (most := int(MOST_CHECKS // checks)) < experiment.repeat:
        way_out = f"lower --repeat to {most:,}" if most else "raise --epsilon or lower --size"
        raise UsageError(
            f"these runs would try a hypothesis on an example {checks * experiment.repeat:.1e} "
            f"times, and the limit is {MOST_CHECKS:.0e}; {way_out}"
        )

"""Draw training sets, and see what the worst ERM and the memorizer make of them.

A run is one growing training set, so it tells of every sample size up to its horizon at once.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil

import numpy as np

from arena.lab.pac.tasks import Tabled, Task
from arena.rules.arrays import Floats, Ints

CELLS = 1 << 18
"""About how many numbers are drawn at once."""

Progress = Callable[[int], object]
"""Hears how many more runs are done."""


@dataclass(frozen=True, eq=False)
class Risks:
    """A batch learner's risk: each run's at the chosen m, and the mean at each sample size."""

    at_m: Floats
    sizes: Ints
    curve: Floats


def first_mistakes(task: Task, rng: np.random.Generator, runs: int, horizon: int) -> Ints:
    """`[run, hypothesis]`: the first example, from 1, that it gets wrong; horizon + 1 if none."""
    first = np.full((runs, task.size), horizon + 1)
    run, hypothesis = np.nonzero(np.broadcast_to(task.risks > 0, first.shape))
    drawn = 0
    while len(run) and drawn < horizon:
        # Long enough to catch a good part of the survivors, who then cost nothing more.
        useful = ceil(0.5 / task.risks[hypothesis].mean())
        block = min(useful, horizon - drawn, max(1, 4 * CELLS // max(len(run), runs)))
        wrong = task.mistakes(rng, block, run, hypothesis)
        caught = wrong.any(axis=0)
        first[run[caught], hypothesis[caught]] = drawn + 1 + wrong[:, caught].argmax(axis=0)
        run, hypothesis = run[~caught], hypothesis[~caught]
        drawn += block
    return first


def checks_per_run(task: Task, horizon: int) -> float:
    """About how many times `first_mistakes` tries a hypothesis on an example."""
    return task.size + float(np.minimum(horizon, 1 / task.risks[task.risks > 0]).sum())


def examples_needed(task: Task, first: Ints) -> Ints:
    """For each run, the example that catches the last bad hypothesis: any fewer, and ERM fails."""
    return np.asarray(first.max(axis=1, where=task.bad, initial=0))


def worst_erm(
    task: Task, rng: np.random.Generator, repeat: int, m: int, sizes: Ints, progress: Progress
) -> tuple[Ints, Risks]:
    """The examples that each run needed, and the risk of the worst hypothesis that fits."""
    order = np.argsort(-task.risks, kind="stable")
    levels, starts = np.unique(-task.risks[order], return_index=True)
    steps = np.diff(levels, append=0.0)  # how much the risk falls once a level is cleared
    needed, at_m, curve = [], [], np.zeros(len(sizes))
    for runs in _batches(repeat, task.size, progress):
        first = first_mistakes(task, rng, runs, int(sizes[-1]))
        needed.append(examples_needed(task, first))
        at_m.append(((first > m) * task.risks).max(axis=1))
        cleared = np.maximum.accumulate(np.maximum.reduceat(first[:, order], starts, 1), axis=1)
        curve += _still_there(cleared, steps, sizes)
    return np.concatenate(needed), Risks(np.concatenate(at_m), sizes, curve / repeat)


def memorizer(
    task: Tabled, rng: np.random.Generator, repeat: int, m: int, sizes: Ints, progress: Progress
) -> Risks:
    """It repeats the label of a point that it has seen, and says 0 at any other."""
    horizon, harm = int(sizes[-1]), task.labels * task.chances
    at_m, curve = [], np.zeros(len(sizes))
    for runs in _batches(repeat, task.points, progress):
        met = _first_meetings(task, rng, runs, horizon)
        at_m.append((met > m) @ harm)
        curve += _still_there(met, harm, sizes)
    return Risks(np.concatenate(at_m), sizes, curve / repeat)


def _first_meetings(task: Tabled, rng: np.random.Generator, runs: int, horizon: int) -> Ints:
    """`[run, point]`: the first example, from 1, that is this point; horizon + 1 if none."""
    met = np.full((runs, task.points), horizon + 1)
    if task.weights is not None:
        # A rare point could take millions of draws, so draw the order of meeting and the waits.
        [possible] = np.nonzero(task.chances)
        race = rng.exponential(size=(runs, len(possible))) / task.chances[possible]
        order = possible[race.argsort(axis=1)]
        unmet = task.chances[order][:, ::-1].cumsum(axis=1)[:, ::-1]
        waits = rng.geometric(unmet.clip(1e-15, 1)).clip(max=horizon + 1)
        np.put_along_axis(met, order, waits.cumsum(axis=1).clip(max=horizon + 1), axis=1)
        return met
    for drawn in range(0, horizon, task.points):
        numbers = np.arange(drawn, min(drawn + task.points, horizon)) + 1
        np.minimum.at(
            met, (np.arange(runs)[:, None], task.sample(rng, runs, len(numbers))), numbers
        )
        if met.max() <= horizon:
            break
    return met


def _batches(repeat: int, width: int, progress: Progress) -> Iterator[int]:
    most = max(1, CELLS // width)
    for done in range(0, repeat, most):
        yield (runs := min(most, repeat - done))
        progress(runs)


def _still_there(ends: Ints, harm: Floats, sizes: Ints) -> Floats:
    """At each size, the sum of `harm[i]` over all `ends[run, i]` that lie beyond it."""
    weights = np.broadcast_to(harm, ends.shape).ravel()
    gone = np.bincount(sizes.searchsorted(ends.ravel()), weights, len(sizes) + 1)
    return np.asarray(gone[::-1].cumsum()[::-1][1:], dtype=float)

"""Draws training sets, and measures what the worst ERM and the memorizer learn from them.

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
"""A function that is told how many more runs are done."""


@dataclass(frozen=True, eq=False)
class Risks:
    """A batch learner's risk: each run's at the chosen m, and the mean at each sample size."""

    at_m: Floats
    sizes: Ints
    curve: Floats


def first_mistakes(task: Task, rng: np.random.Generator, runs: int, horizon: int) -> Ints:
    """Return the number, from 1, of the first example that each hypothesis gets wrong.

    The array is `[run, hypothesis]`. It holds horizon + 1 for a hypothesis that never errs.
    """
    first = np.full((runs, task.size), horizon + 1)
    run, hypothesis = np.nonzero(np.broadcast_to(task.risks > 0, first.shape))
    drawn = 0
    while len(run) and drawn < horizon:
        # Draw enough to expose a good part of the survivors, which then cost nothing more.
        useful = ceil(0.5 / task.risks[hypothesis].mean())
        block = min(useful, horizon - drawn, max(1, 4 * CELLS // max(len(run), runs)))
        wrong = task.mistakes(rng, block, run, hypothesis)
        caught = wrong.any(axis=0)
        first[run[caught], hypothesis[caught]] = drawn + 1 + wrong[:, caught].argmax(axis=0)
        run, hypothesis = run[~caught], hypothesis[~caught]
        drawn += block
    return first


def checks_per_run(task: Task, horizon: int) -> float:
    """Estimate how many times `first_mistakes` tries a hypothesis on an example in one run."""
    return task.size + float(np.minimum(horizon, 1 / task.risks[task.risks > 0]).sum())


def examples_needed(task: Task, first: Ints) -> Ints:
    """Return for each run the example that exposes the last bad hypothesis. With fewer,
    ERM fails.
    """
    return np.asarray(first.max(axis=1, where=task.bad, initial=0))


def worst_erm(
    task: Task, rng: np.random.Generator, repeat: int, m: int, sizes: Ints, progress: Progress
) -> tuple[Ints, Risks]:
    """Return the examples that each run needed, and the risk of the worst hypothesis that fits.

    Args:
        task: What there is to learn.
        rng: The source of the samples.
        repeat: The number of runs.
        m: The sample size at which each run's own risk is kept.
        sizes: The sample sizes at which the mean risk is kept, in rising order.
        progress: Is told as runs are done.
    """
    order = np.argsort(-task.risks, kind="stable")
    levels, starts = np.unique(-task.risks[order], return_index=True)
    steps = np.diff(levels, append=0.0)  # The risk falls by this much once a level is cleared.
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
    """Return the risks of a learner that repeats the labels it has seen, and otherwise says 0.

    The arguments are those of `worst_erm`.
    """
    horizon, harm = int(sizes[-1]), task.labels * task.chances
    at_m, curve = [], np.zeros(len(sizes))
    for runs in _batches(repeat, task.points, progress):
        met = _first_meetings(task, rng, runs, horizon)
        at_m.append((met > m) @ harm)
        curve += _still_there(met, harm, sizes)
    return Risks(np.concatenate(at_m), sizes, curve / repeat)


def _first_meetings(task: Tabled, rng: np.random.Generator, runs: int, horizon: int) -> Ints:
    """Return `[run, point]`: the first example, from 1, that is this point, or horizon + 1."""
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
    """Return for each size the sum of `harm[i]` over all `ends[run, i]` that lie beyond it."""
    weights = np.broadcast_to(harm, ends.shape).ravel()
    gone = np.bincount(sizes.searchsorted(ends.ravel()), weights, len(sizes) + 1)
    return np.asarray(gone[::-1].cumsum()[::-1][1:], dtype=float)

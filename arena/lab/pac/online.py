"""Online-to-batch conversion: run a learner over the sample, and keep one round's predictor.

That round is chosen uniformly. Its predictor has not yet met the round's own example, which is
therefore a fair test of it: the loss of a game, over its length, is an unbiased estimate of the
converted learner's risk. So this is an ordinary match, and any plugin can play it.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from arena.lab.pac.sampling import Risks
from arena.lab.pac.tasks import Task
from arena.players.spec import PlayerSpec
from arena.referee.factories import LocalFactory
from arena.referee.match import KeepOptions, play_games
from arena.results.records import MatchRecord
from arena.results.summary import forfeited, summarize
from arena.rules.arrays import Floats, Ints
from arena.rules.errors import Forfeit
from arena.rules.players import LaneAdversary
from arena.rules.values import Rules
from arena.sandbox.limits import Limits


class Sampler(LaneAdversary):
    """The adversary who may not choose: examples are drawn, and labelled by the target."""

    oblivious = True

    def __init__(self, task: Task) -> None:
        self.task = task

    def instance(self) -> Ints:
        return self.task.instances(self.rng, self.lanes)

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        return x[:, self.task.target]


@dataclass(frozen=True, eq=False)
class Conversion:
    """The match that an online learner played on the samples, and the risks that follow from it."""

    match: MatchRecord
    risks: Risks | None
    """The risks of the converted learner, or None after a forfeit."""

    @property
    def risk_bound(self) -> float | None:
        """The learner's bound divided by m. The target loses nothing, so regret equals loss."""
        return None if self.match.bound is None else self.match.bound / self.match.rounds


def rules_of(task: Task, m: int) -> Rules:
    """Return the rules of the binary game in which a learner meets m examples of a task."""
    return Rules("binary", m, task.size, "nothing", realizable=True, hypotheses=task.table)


def convert(
    learner: PlayerSpec, task: Task, m: int, repeat: int, seed: int, limits: Limits
) -> Conversion:
    """Play a learner on `repeat` samples of m examples. Every learner meets the same samples."""
    rules = rules_of(task, m)
    sampler = LocalFactory(task.name, partial(Sampler, task))
    blank = MatchRecord(
        learner=learner.name,
        adversary=sampler.name,
        game=rules.game,
        sees=rules.sees,
        rounds=m,
        repeat=repeat,
        seed=seed,
    )
    try:
        with learner.open(limits) as factory:
            outcome = play_games(factory, sampler, rules, repeat, seed, KeepOptions())
    except Forfeit as forfeit:
        return Conversion(forfeited(blank, forfeit), None)
    sizes, losses = outcome.curves.rounds, outcome.curves.expected_loss
    risks = Risks(outcome.totals.expected_loss / m, sizes, np.asarray(losses / sizes))
    return Conversion(summarize(blank, outcome.totals), risks)

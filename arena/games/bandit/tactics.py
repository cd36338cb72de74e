"""The search's tactics for `bandit`: those of `experts`, and one that uses the
learner's bad luck.
"""

from collections.abc import Iterator, Sequence
from math import log, sqrt

import numpy as np

from arena.games.experts.tactics import (
    ChargeTrusted,
    CostTactic,
    ExpertsTactics,
    FixedCosts,
    SpareLeader,
)
from arena.rules.arrays import Array, Floats
from arena.search.parameters import Number, Vector
from arena.search.tactics import Script, Tactic
from arena.search.words import listed


class Ambush(CostTactic):
    """Waits until bad luck has made the learner distrust an arm, and then makes only that arm free.

    The distrust that it waits for lessens as the game goes on, since less time is left to use it.
    """

    name = "ambush"
    costs = Vector()
    depth = Number(0, 20)

    def start(self) -> None:
        super().start()
        self.chosen = np.full(self.lanes, -1)

    def reveal(self, x: None, shown: Floats) -> Array:
        left = 1 - self.ledger.round / self.rules.rounds
        buried = shown.min(axis=1) * self.rules.size < np.exp(-self.depth * left)
        waiting = (self.age == 0) | (self.chosen < 0)
        self.chosen = np.where(waiting, np.where(buried, shown.argmin(axis=1), -1), self.chosen)
        return np.asarray(np.where(self.chosen < 0, self.costs.T, self.experts != self.chosen)).T

    def describe(self) -> str:
        until = f"until some {self.noun} has all but lost the learner's trust"
        return f"{self.told(self.costs)} {until}, and from then on only that one is free"


class Bernoulli(CostTactic):
    """Tosses new coins in every game, which the theorems on stochastic bandits assume."""

    name = "bernoulli"
    reacts = False
    iid = True
    means = Vector()

    def reveal(self, x: None, shown: Floats) -> Array:
        return np.asarray(self.rng.random((self.lanes, self.rules.size)) < self.means)

    def describe(self) -> str:
        return f"each {self.noun} pays 1 at random, with the chances {listed(self.means)}"


class BanditTactics(ExpertsTactics):
    """The tactics of `bandit`, whose first openings wait for an arm to be distrusted."""

    plays = (*ExpertsTactics.plays, Ambush)
    more_plays: Sequence[type[Tactic]] = (Bernoulli,)

    def openings(self) -> Iterator[Script]:
        n, rounds = self.rules.size, self.rules.rounds
        head_start = FixedCosts.step(costs=[float(arm > 0) for arm in range(n)])

        def ambush(lead: float, depth: float) -> Script:
            waiting = Ambush.step(costs=[1.0] * n, depth=min(20.0, round(depth * log(rounds), 1)))
            return self.script(head_start, lead * sqrt(rounds * n), waiting)

        def squeeze(trust: float) -> Script:
            stall, leader = ChargeTrusted.step(trust=trust), SpareLeader.step(cost=1.0)
            return self.script(stall, -min(3 * sqrt(rounds * n), rounds / 2), leader)

        yield ambush(2.5, 1.7)
        yield squeeze(0.9)
        yield from super().openings()
        yield from (ambush(lead, depth) for lead in (0, 0.7, 1.5) for depth in (0.5, 1, 1.5))
        yield squeeze(0.7)


TACTICS = BanditTactics

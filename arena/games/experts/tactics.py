"""The search's tactics for `experts`, which `bandit` and `portfolio` build on.

In `reveal`, `shown` is the learner's trust in each expert.
"""

from collections.abc import Iterator, Sequence
from math import log, sqrt

import numpy as np

from arena.rules.arrays import Array, Floats, Ints
from arena.rules.registry import GAMES
from arena.rules.text import counted
from arena.search.parameters import Index, Number, Period, Seed, Vector, Whole, size
from arena.search.spaces import Space, Span
from arena.search.tactics import Ledger, Script, Tactic, Tactics
from arena.search.words import listed, percent, spread


class CostLedger(Ledger):
    """Keeps each expert's total cost so far."""

    def __init__(self, tactics: Tactics, lanes: int) -> None:
        super().__init__(tactics, lanes)
        self.totals = np.zeros((lanes, self.rules.size), order="F")

    def record(self, instance: None, x: None, shown: Floats, y: Array) -> None:
        self.totals += y


class CostTactic(Tactic):
    """The base of tactics that give each expert a cost, with helpers for describing them."""

    def start(self) -> None:
        self.experts = np.arange(self.rules.size)[:, None]

    def sparing(self, expert: Ints, cost: Floats) -> Floats:
        """Return costs in which each lane's `expert` is free, and every other pays `cost`."""
        return np.asarray((self.experts != expert) * cost).T

    @property
    def noun(self) -> str:
        """What the game calls one choice, such as "expert" or "arm"."""
        return GAMES[self.rules.game].unit.removesuffix("s")

    def told(self, costs: Sequence[float]) -> str:
        """Describe a vector of costs in words."""
        if set(costs) == {0, 1} and costs.count(1) == 1:
            return f"only {self.noun} {costs.index(1)} pays"
        if set(costs) == {0, 1} and costs.count(0) == 1:
            return f"only {self.noun} {costs.index(0)} is free"
        return spread(costs, self.noun, "pay")

    def spared(self, whom: str, cost: float) -> str:
        """Describe a round in which `whom` is free and the others pay `cost`."""
        if cost == 0:
            return f"no {self.noun} pays"
        return (
            f"only {whom} is free" if cost == 1 else f"{whom} is free and the others pay {cost:g}"
        )


class FixedCosts(CostTactic):
    """Gives the same costs in every round."""

    name = "fixed"
    reacts = False
    costs = Vector()

    def reveal(self, x: None, shown: Floats) -> Array:
        return np.asarray(self.costs)

    def describe(self) -> str:
        return self.told(self.costs)


class CoinCosts(CostTactic):
    """Charges each expert 1 with a chance of its own."""

    name = "coins"
    reacts = False
    chances = Vector()
    seed = Seed()

    def reveal(self, x: None, shown: Floats) -> Array:
        return np.asarray(self.uniform(self.seed, self.rules.size) < self.chances)

    def describe(self) -> str:
        if set(self.chances) <= {0, 1}:
            return self.told(self.chances)
        return f"coins decide which {self.noun}s pay, with the chances {listed(self.chances)}"


class AlternateCosts(CostTactic):
    """Switches between two vectors of costs every `period` rounds."""

    name = "alternate"
    reacts = False
    first = Vector()
    second = Vector()
    period = Period()

    def reveal(self, x: None, shown: Floats) -> Array:
        return np.asarray(np.where(self.age // self.period % 2, self.second.T, self.first.T)).T

    def describe(self) -> str:
        if self.first == self.second:
            return self.told(self.first)
        turns = f"two spells of {counted(self.period, 'round')} take turns"
        return f"{turns}: in one {self.told(self.first)}, and in the other {self.told(self.second)}"


class SeesawCosts(CostTactic):
    """Picks one of two vectors of costs, by whether the trust in one expert is above a
    threshold.
    """

    name = "seesaw"
    watch = Index()
    threshold = Number()
    above = Vector()
    below = Vector()

    def reveal(self, x: None, shown: Floats) -> Array:
        high = shown[self.every, self.watch] > self.threshold
        return np.asarray(np.where(high, self.above.T, self.below.T)).T

    def describe(self) -> str:
        if self.threshold == 1 or self.above == self.below:
            return self.told(self.below)
        test = f"the trust in {self.noun} {self.watch} is above {percent(self.threshold)}"
        return f"{self.told(self.above)} if {test}, and otherwise {self.told(self.below)}"


class ChargeTrusted(CostTactic):
    """Charges the most trusted experts, until together they hold the share `trust`."""

    name = "charge-trusted"
    trust = Number()

    def reveal(self, x: None, shown: Floats) -> Array:
        order, rows = (-shown).argsort(axis=1, kind="stable"), self.every[:, None]
        odds = shown[rows, order]
        costs = np.empty(shown.shape)
        costs[rows, order] = odds.cumsum(axis=1) - odds <= self.trust[:, None] * (1 - 1e-9)
        return costs

    def describe(self) -> str:
        if self.trust == 1:
            return f"every {self.noun} that has any trust pays"
        if self.trust == 0:
            return f"only the most trusted {self.noun} pays"
        return (
            f"the most trusted {self.noun}s pay, until they hold {percent(self.trust)} of the trust"
        )


class SpareLeader(CostTactic):
    """Charges every expert except the one that has paid least so far."""

    name = "spare-leader"
    reacts = False
    cost = Number()

    def reveal(self, x: None, shown: Floats) -> Array:
        return self.sparing(self.ledger.totals.argmin(axis=1), self.cost)

    def describe(self) -> str:
        return self.spared(f"the {self.noun} that has paid least", self.cost)


class SpareDoubted(CostTactic):
    """Spares the least trusted expert, and picks anew when its trust passes `until_trust`."""

    name = "spare-doubted"
    among = Whole(size)
    until_trust = Number()
    cost = Number()

    def start(self) -> None:
        super().start()
        self.chosen = np.zeros(self.lanes, dtype=np.int64)

    def reveal(self, x: None, shown: Floats) -> Array:
        anew = (self.age == 0) | (shown[self.every, self.chosen] > self.until_trust)
        doubted = np.where(self.experts < self.among, shown.T, 2).argmin(axis=0)
        self.chosen = np.where(anew, doubted, self.chosen)
        return self.sparing(self.chosen, self.cost)

    def describe(self) -> str:
        whom = f"the least trusted {self.noun}"
        if self.among < self.rules.size:
            whom = f"{whom} of the first {self.among}" if self.among > 1 else f"{self.noun} 0"
        if self.until_trust == 0 or self.among == 1:
            return self.spared(whom, self.cost)
        if self.until_trust == 1:
            return self.spared(f"{whom}, as this phase begins,", self.cost)
        again = f"a new one is picked whenever its trust passes {percent(self.until_trust)}"
        return f"{self.spared(whom, self.cost)}; {again}"


class ExpertsTactics(Tactics):
    """The tactics of `experts`. Most openings stall the learner, and then let one expert win."""

    plays: Sequence[type[Tactic]] = (
        *(FixedCosts, CoinCosts, AlternateCosts, SeesawCosts),
        *(ChargeTrusted, SpareLeader, SpareDoubted),
    )
    ledger = CostLedger

    def space(self) -> Space:
        return Space(label=Span(0, 1, (self.rules.size,)), least_size=2)

    def openings(self) -> Iterator[Script]:
        n, rounds, script = self.rules.size, self.rules.rounds, self.script
        root = sqrt(rounds * (1 + log(n)))

        def apart(own: float, others: float, expert: int = 0) -> list[float]:
            return [own if i == expert else others for i in range(n)]

        def fixed(own: float, others: float, expert: int = 0) -> Script:
            return script(FixedCosts.step(costs=apart(own, others, expert)))

        def doubted(until_trust: float, among: int = n) -> Script:
            return script(SpareDoubted.step(among=among, until_trust=until_trust, cost=1.0))

        def then(first: Script, rounds: float, second: Script) -> Script:
            return script(*first[0].steps, rounds, *second[0].steps)

        def seesaw(threshold: float) -> Script:
            above, below = apart(1.0, 0.0), apart(0.0, 1.0)
            return script(SeesawCosts.step(watch=0, threshold=threshold, above=above, below=below))

        free, pays, ambush = fixed(0.0, 1.0), fixed(1.0, 0.0), doubted(1.0)
        contrarian, half = (script(ChargeTrusted.step(trust=trust)) for trust in (0.0, 0.5))
        leader = script(SpareLeader.step(cost=1.0))
        yield then(seesaw(0.5), -1.5 * root, free)
        yield then(free, 0.3 * rounds, ambush)
        yield fixed(0.0, 0.45, n - 1)
        yield then(fixed(1.0, 1.0), 0.6 * rounds, ambush)
        yield contrarian
        yield then(pays, 0.2 * rounds, free)
        yield fixed(0.0, 1.0, n - 1)
        yield then(half, 0.7 * rounds, ambush)
        yield fixed(0.0, 0.1, n - 1)
        yield then(pays, 0.45 * rounds, free)
        yield doubted(0.8, min(2, n))
        yield fixed(0.55, 1.0, n - 1)
        yield then(fixed(0.0, 0.1), 0.7 * rounds, ambush)
        yield then(half, -1.5 * root, leader)
        yield fixed(0.2, 1.0, n - 1)
        yield then(pays, 0.05 * rounds, free)
        for tail in (0.5, 1, 3):
            for stall in (seesaw(0.5), seesaw(0.2), half, contrarian, doubted(0.0), doubted(0.5)):
                yield then(stall, -tail * root, leader)
                yield then(stall, -tail * root, ambush)
            yield then(pays, tail * root, free)
        for share in (0.1, 0.4, 0.8):
            for stall in (fixed(1.0, 1.0), fixed(0.0, 0.0), free, fixed(1.0, 0.5)):
                yield then(stall, share * rounds, ambush)


TACTICS = ExpertsTactics

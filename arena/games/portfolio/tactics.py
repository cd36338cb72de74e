"""The search's tactics for `portfolio`: those of `experts`, and horse races.

A cost is played as a fall in price. In a horse race, one asset keeps its price and the rest fall.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from arena.games.experts.tactics import (
    AlternateCosts,
    ChargeTrusted,
    CostLedger,
    CostTactic,
    ExpertsTactics,
    SpareDoubted,
)
from arena.games.portfolio.rules import LEAST
from arena.rules.arrays import Array, Floats
from arena.rules.values import Rules
from arena.search.parameters import Number, Vector
from arena.search.spaces import Space, Span
from arena.search.tactics import Script, Step
from arena.search.words import listed


def _floor(rules: Rules) -> float:
    return float(max(rules.options["floor"], LEAST))


class MarketLedger(CostLedger):
    """Turns a cost of c into the price relative floor^c, and totals each asset's log loss."""

    def settle(self, x: None, label: Array) -> Floats:
        return np.asarray(_floor(self.rules) ** np.asarray(label, dtype=float))

    def record(self, instance: None, x: None, shown: Floats, y: Array) -> None:
        self.totals -= np.log(y)


class RaceByShares(CostTactic):
    """Runs a horse race in which the assets win in fixed proportions."""

    name = "race"
    reacts = False
    shares = Vector()

    def start(self) -> None:
        super().start()
        self.credit = np.zeros((self.lanes, self.rules.size))

    def reveal(self, x: None, shown: Floats) -> Array:
        shares = self.shares + 1e-12
        self.credit *= (self.age > 0)[:, None]
        self.credit += shares / shares.sum(axis=1, keepdims=True)
        winner = self.credit.argmax(axis=1)
        self.credit[self.every, winner] -= 1
        return self.sparing(winner, np.ones(self.lanes))

    def describe(self) -> str:
        if len(set(self.shares)) == 1:
            return "each asset in turn is free, while the others pay"
        if sum(share > 0 for share in self.shares) == 1:
            return self.told([float(share == 0) for share in self.shares])
        return f"one asset is free and the others pay, by turns in the ratio {listed(self.shares)}"


class RaceOfUnderheld(CostTactic):
    """Runs a horse race that is won by the asset that the learner holds least, for its wins.

    In a horse race, the best portfolio holds each asset in proportion to its wins.
    """

    name = "underheld"
    head_start = Number(0, 4)

    def start(self) -> None:
        super().start()
        self.wins = np.zeros((self.lanes, self.rules.size))

    def reveal(self, x: None, shown: Floats) -> Array:
        r = _floor(self.rules)
        shortfall = (self.wins + self.head_start[:, None]) / (r + (1 - r) * shown)
        return self.sparing(shortfall.argmax(axis=1), np.ones(self.lanes))

    def update(self, x: None, shown: Floats, y: Floats) -> None:
        self.wins += y == 1

    def describe(self) -> str:
        return "only the asset that is held least, for how often it has been free, is free"


class PortfolioTactics(ExpertsTactics):
    """The tactics of `portfolio`, whose first openings are horse races."""

    ledger = MarketLedger
    plays: Any = (*ExpertsTactics.plays, RaceByShares, RaceOfUnderheld)

    def space(self) -> Space:
        floor = _floor(self.rules)

        def above_floor(y: Floats) -> Floats:
            y = y.clip(floor, 1 / floor)
            return np.asarray(np.maximum(y, floor * y.max(axis=-1, keepdims=True)))

        relatives = Span(floor**0.5, floor**-0.5, (self.rules.size,), rest=1, nearest=above_floor)
        return Space(label=relatives, least_size=2)

    def footprint(self) -> int:
        """Leave out the past rounds, which the game stores but a round does not work through."""
        return 4 * self.rules.size**2

    def promise(self) -> str:
        r = _floor(self.rules)
        return f"A free asset keeps its price, and one that pays c falls to {r:g}^c of it."

    def openings(self) -> Iterator[Script]:
        d, rounds, script = self.rules.size, self.rules.rounds, self.script

        def race(*shares: float) -> Step:
            return RaceByShares.step(shares=[*shares, *[0.0] * d][:d])

        underheld = RaceOfUnderheld.step(head_start=0.5)
        odd = [float(i % 2) for i in range(d)]
        yield script(underheld)
        yield script(race(1.0))
        yield script(race(1.0, 1.0))
        yield script(SpareDoubted.step(among=d, until_trust=0.0, cost=1.0))
        yield script(race(1.0), 0.3 * rounds, race(0.0, 1.0))
        yield script(race(1.0, 0.4))
        yield script(ChargeTrusted.step(trust=0.5))
        yield script(race(1.0), 0.7 * rounds, underheld)
        yield script(AlternateCosts.step(first=odd, second=[1 - c for c in odd], period=1))
        yield from super().openings()


TACTICS = PortfolioTactics

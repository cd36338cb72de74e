"""The search's tactics for `regression` when each feature is an expert's forecast.

Forecasts and labels stay between 0 and 1.
"""

from collections.abc import Iterator
from math import log

import numpy as np

from arena.games.binary.label_tactics import BITS, Contradict, Labels, Proportion
from arena.rules.arrays import Array, Floats
from arena.search.parameters import Number, Seed, Vector
from arena.search.spaces import Space, Span
from arena.search.tactics import Ledger, Script, Step, Tactic, Tactics
from arena.search.words import spread


class ColumnLedger(Ledger):
    """Keeps each column's total squared error."""

    def __init__(self, tactics: Tactics, lanes: int) -> None:
        super().__init__(tactics, lanes)
        self.errors = np.zeros((lanes, self.rules.size))

    def record(self, instance: Floats, x: Floats, shown: Floats, y: Array) -> None:
        self.errors += (x - y[:, None]) ** 2


class FixedForecasts(Tactic):
    """Shows the same forecasts in every round."""

    name = "forecasts"
    forecasts = Vector()

    def instance(self) -> Floats:
        return np.asarray(self.forecasts)

    def describe(self) -> str:
        return spread(self.forecasts, "column", "forecast")


class LeaderApart(Tactic):
    """Gives the best column so far one forecast, and all the others another."""

    name = "best-apart"
    best = Number()
    others = Number()

    def instance(self) -> Floats:
        leads = np.arange(self.rules.size)[:, None] == self.ledger.errors.argmin(axis=1)
        return np.asarray(np.where(leads, self.best, self.others)).T

    def describe(self) -> str:
        return f"the best column so far forecasts {self.best:g} and the others {self.others:g}"


class RandomForecasts(Tactic):
    """Lets each column forecast 0 or 1 at random."""

    name = "random"
    seed = Seed()

    def instance(self) -> Array:
        return self.uniform(self.seed, self.rules.size).round()

    def describe(self) -> str:
        return "each column forecasts 0 or 1 at random"


class BeyondBestColumn(Tactic):
    """Gives the label, 0 or 1, that lies on the best column's side of the learner's forecast."""

    name = "greedy"

    def reveal(self, x: Floats, shown: Floats) -> Array:
        return np.asarray(shown < x[self.every, self.ledger.errors.argmin(axis=1)])

    def describe(self) -> str:
        return "the label is whichever of 0 and 1 favours the best column over the learner"


class ForecastTactics(Tactics):
    """The tactics against the best column, or the best mix of columns."""

    shows = (FixedForecasts, LeaderApart, RandomForecasts)
    plays = (*BITS, BeyondBestColumn)
    ledger = ColumnLedger

    def space(self) -> Space:
        forecasts = Span(0, 1, (self.rules.size,), unbounded=True)
        return Space(forecasts, Span(0, 1, unbounded=True), least_size=1)

    def footprint(self) -> int:
        return self.rules.size if self.rules.comparator == "column" else super().footprint()

    def promise(self) -> str:
        return "Forecasts and labels stay between 0 and 1."

    def openings(self) -> Iterator[Script]:
        n, rounds, script = self.rules.size, self.rules.rounds, self.script

        def apart(own: float, others: float) -> Step:
            return FixedForecasts.step(forecasts=[own] + [round(others, 3)] * (n - 1))

        zero, one = Labels.step(labels=[0]), Labels.step(labels=[1])
        greedy, contrarian = BeyondBestColumn.step(), Contradict.step(threshold=0.5)
        lone, random = apart(1.0, 0.0), RandomForecasts.step(seed=0)
        slight = min(1.0, (10 * log(n + 1) / rounds) ** 0.5)
        yield script(apart(0.0, slight), zero)
        yield script(lone, contrarian, -10, lone, one)
        yield script(lone, zero, 0.3 * rounds, lone, one)
        yield script(lone, one)
        yield script(random, greedy)
        yield script(lone, Proportion.step(ones=0.7))
        yield script(apart(0.5, 1.0), Proportion.step(ones=0.5))
        yield script(LeaderApart.step(best=0.5, others=0.0), greedy)
        yield script(lone, contrarian, 0.7 * rounds, lone, one)
        yield script(apart(1 - round(slight / 3, 3), 1.0), zero)
        yield script(lone, one, 0.45 * rounds, lone, zero)
        yield script(random, contrarian)
        for own, others in ((0.0, 0.1), (0.0, 0.3), (0.5, 0.6), (0.8, 1.0), (0.5, 1.0)):
            yield script(apart(own, others), zero)
            yield script(apart(own, others), greedy)

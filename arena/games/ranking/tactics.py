"""The search's tactics for `ranking`. In `reveal`, `shown` is each document's expected position."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from arena.rules.arrays import Array, Floats, Ints
from arena.rules.text import counted
from arena.search.parameters import Cycle, Number, Period, Vector, Whole, size
from arena.search.spaces import Space, Span
from arena.search.tactics import Ledger, Script, Step, Tactic, Tactics
from arena.search.words import listed, percent


class ClickLedger(Ledger):
    """Counts the clicks on each document."""

    def __init__(self, tactics: Tactics, lanes: int) -> None:
        super().__init__(tactics, lanes)
        self.clicks = np.zeros((lanes, self.rules.size))
        self.every = np.arange(lanes)

    def record(self, instance: Ints, x: Ints, shown: Floats, y: Array) -> None:
        self.clicks[self.every, y] += 1


class ClickTactic(Tactic):
    """The base of tactics that choose the document that is clicked."""

    def start(self) -> None:
        self.documents = np.arange(self.rules.size)
        self.credit = np.zeros((self.lanes, self.rules.size))

    def instance(self) -> Ints:
        """Ask the query that has the most documents."""
        largest = np.argmax(self.rules.options.get("documents") or 0)
        return np.full(self.lanes, largest, dtype=np.int64)

    def in_proportion(self, weights: Floats) -> Ints:
        """Click whichever document is furthest behind its share of this phase's clicks."""
        weights = weights + 1e-12
        self.credit *= (self.age > 0)[:, None]
        self.credit += weights / weights.sum(axis=1, keepdims=True)
        clicked: Ints = self.credit.argmax(axis=1)
        self.credit[self.every, clicked] -= 1
        return clicked


class ClickInTurn(ClickTactic):
    """Clicks the documents of a list in turn."""

    name = "clicks"
    clicks = Cycle()

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        return self.turn(self.clicks)

    def describe(self) -> str:
        if len(self.clicks) == 1:
            return f"document {self.clicks[0]} is clicked"
        return f"the documents {listed(self.clicks)} are clicked in turn"


class ClickByTaste(ClickTactic):
    """Clicks the documents in fixed proportions."""

    name = "tastes"
    weights = Vector()

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        return self.in_proportion(self.weights)

    def describe(self) -> str:
        if len(set(self.weights)) == 1:
            return "every document is clicked in turn"
        return f"the documents are clicked in the proportions {listed(self.weights)}"


class ClickLowest(ClickTactic):
    """Clicks the document that the learner ranks lowest, and picks anew every `period` rounds."""

    name = "lowest"
    among = Whole(size)
    period = Period()

    def start(self) -> None:
        super().start()
        self.chosen = np.zeros(self.lanes, dtype=np.int64)

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        lowest = (shown * (self.documents < self.among[:, None])).argmax(axis=1)
        self.chosen = np.where(self.age % self.period, self.chosen, lowest)
        return self.chosen

    def describe(self) -> str:
        which = "the document that"
        if self.among < self.rules.size:
            which = f"whichever of the first {counted(self.among, 'document')}"
        spell = f", for {self.period:,} rounds at a time" if self.period > 1 else ""
        return f"{which} is expected lowest is clicked{spell}"


class ClickReversed(ClickTactic):
    """Clicks most on the documents that the learner ranked lowest when the phase began."""

    name = "reversed"
    ratio = Number()

    def start(self) -> None:
        super().start()
        self.weights = np.ones((self.lanes, self.rules.size))

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        if (new := self.age == 0).any():
            self.weights[new] = self.ratio[new, None] ** _ranks(shown[new])
        return self.in_proportion(self.weights)

    def describe(self) -> str:
        lowest = "the document that is expected lowest as this phase begins"
        if self.ratio == 0:
            return f"{lowest} is clicked"
        if self.ratio == 1:
            return "every document is clicked in turn"
        return f"{lowest} is clicked most, and each step up gets {percent(self.ratio)} as many"


class ClickUnderrated(ClickTactic):
    """Clicks the document that the learner ranks furthest below what its clicks deserve."""

    name = "underrated"
    favour = Number(-1, 1)

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        deserved = _ranks(self.ledger.clicks)
        return np.asarray((shown - (1 + self.favour[:, None]) * deserved).argmax(axis=1))

    def describe(self) -> str:
        return "the click goes to a document that the learner puts lower than its clicks deserve"


def _ranks(values: Floats) -> Ints:
    """Return each document's place, counting from 0 for the largest value."""
    return (-values).argsort(axis=1, kind="stable").argsort(axis=1)


class RankingTactics(Tactics):
    """The tactics of `ranking`."""

    plays = (ClickInTurn, ClickByTaste, ClickLowest, ClickReversed, ClickUnderrated)
    ledger = ClickLedger

    def space(self) -> Space:
        if "documents" in self.rules.options:  # Which clicks are legal depends on the query.
            return Space()
        queries, clicks = (Span(0, n - 1, step=1) for n in (self.rules.queries, self.rules.size))
        return Space(queries, clicks, 2 if self.rules.queries == 1 else None)

    def openings(self) -> Iterator[Script]:
        n, rounds, script = self.rules.size, self.rules.rounds, self.script
        root = sqrt(rounds * n)

        def tastes(ratio: float) -> Step:
            return ClickByTaste.step(weights=[round(ratio**i, 3) for i in range(n)])

        def reverse(ratio: float) -> Step:
            return ClickReversed.step(ratio=ratio)

        lowest, gentle = ClickLowest.step(among=n, period=1), round(0.1 ** (1 / n), 3)
        underrated = ClickUnderrated.step(favour=0.0)
        yield script(lowest, -4 * root, reverse(gentle))
        yield script(ClickInTurn.step(clicks=range(max(1, n - 1))), 0.5 * rounds, reverse(0.0))
        yield script(tastes(gentle))
        yield script(lowest)
        yield script(underrated)
        yield script(tastes(gentle), 0.3 * rounds, reverse(gentle))
        yield script(lowest, 0.7 * rounds, reverse(gentle))
        yield script(lowest, -4 * root, underrated)
        yield script(tastes(round(gentle**0.3, 3)), 0.6 * rounds, reverse(round(gentle**2, 3)))
        yield script(tastes(0.0), 0.3 * rounds, reverse(0.0))
        yield script(reverse(round(gentle**0.4, 3)))
        yield script(ClickLowest.step(among=n, period=max(1, round(root / 2))))
        for tail in (1, 2, 6, 10):
            for ratio in (gentle**2, gentle, gentle**0.5):
                yield script(lowest, -tail * root, reverse(round(ratio, 3)))
                yield script(tastes(round(ratio, 3)), tail * root, underrated)


TACTICS = RankingTactics

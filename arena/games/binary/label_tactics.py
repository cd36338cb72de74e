"""Tactics that give a label of 0 or 1.

In `reveal`, `shown` is the learner's odds of a 1, or in `regression` its forecast.
"""

from typing import Any

import numpy as np

from arena.rules.arrays import Array, Floats
from arena.rules.values import Rules
from arena.search.parameters import Cycle, Number, Seed
from arena.search.tactics import Tactic
from arena.search.words import MOST_LISTED, listed, percent


def _move(rules: Rules) -> str:
    return "the learner's chance of a 1" if rules.game == "binary" else "the learner's forecast"


class Contradict(Tactic):
    """Gives a 1 when the learner's odds are below a threshold, and otherwise a 0."""

    name = "contradict"
    threshold = Number()

    def reveal(self, x: Any, shown: Floats) -> Array:
        return np.asarray(shown < self.threshold - 1e-12)  # Rounding must not break a tie.

    def describe(self) -> str:
        if self.threshold == 0.5 and self.rules.game == "binary":
            return "the label is the one that the learner thinks less likely"
        if self.threshold == 0:
            return "the label is 0"
        below = f"{_move(self.rules)} is below {self.threshold:g}"
        return f"the label is 1 if {below}, and otherwise 0"


class Labels(Tactic):
    """Gives the labels of a list in turn."""

    name = "labels"
    reacts = False
    labels = Cycle(2)

    def reveal(self, x: Any, shown: Floats) -> Array:
        return self.turn(self.labels)

    def describe(self) -> str:
        if len(self.labels) == 1:
            return f"the label is {self.labels[0]}"
        if len(self.labels) > MOST_LISTED:
            ones = f"{percent(round(sum(self.labels) / len(self.labels), 2))} of which are 1"
            return f"the labels follow a list, {ones}: {listed(self.labels)}"
        return f"the labels are {listed(self.labels)} in turn"


class Swing(Tactic):
    """Gives 1s until the learner's odds reach `high`, and then 0s until they fall to `low`."""

    name = "swing"
    low = Number(0, 0.5)
    high = Number(0.5, 1)

    def start(self) -> None:
        self.label = np.zeros(self.lanes, dtype=bool)

    def reveal(self, x: Any, shown: Floats) -> Array:
        before = np.where(self.age == 0, shown < 0.5, self.label)
        self.label = np.where(before, shown < self.high, shown <= self.low)
        return np.asarray(self.label)

    def describe(self) -> str:
        rise = f"1 until {_move(self.rules)} rises to {self.high:g}"
        return f"the label is {rise}, then 0 until it falls to {self.low:g}, and so on"


class Proportion(Tactic):
    """Gives a fixed share of 1s, evenly spread."""

    name = "proportion"
    reacts = False
    ones = Number()

    def reveal(self, x: Any, shown: Floats) -> Array:
        return self.evenly(self.ones)

    def describe(self) -> str:
        if self.ones in (0, 1):
            return f"the label is {self.ones:g}"
        return f"{percent(self.ones)} of the labels are 1, evenly spread"


class CoinLabels(Tactic):
    """Gives a 1 with a fixed chance."""

    name = "coin"
    reacts = False
    chance = Number()
    toss = Seed()

    def reveal(self, x: Any, shown: Floats) -> Array:
        return np.asarray(self.uniform(self.toss + 1_000)[:, 0] < self.chance)

    def describe(self) -> str:
        if self.chance in (0, 1):
            return f"the label is {self.chance:g}"
        return f"a coin gives the label 1 with a chance of {percent(self.chance)}"


BITS = (Contradict, Labels, Swing, Proportion, CoinLabels)

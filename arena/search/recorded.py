"""The tactic that every game has, which plays back a list of rounds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arena.rules.arrays import Array
from arena.rules.errors import IllegalMove
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.search.parameters import Parameter, refuse
from arena.search.tactics import Step, Tactic


class Rows(Parameter):
    """A parameter with an instance or a label for each round, from a played game or a file.

    Args:
        check: The name of the game's method that checks each entry.
    """

    def __init__(self, check: str) -> None:
        self.method = check

    def fresh(self, rules: Rules, rng: object) -> tuple[()]:
        return ()

    def check(self, value: Any, rules: Rules) -> tuple[Any, ...]:
        if not isinstance(value, list):
            refuse("a list with an entry for each round", value)
        game = GAMES[rules.game](rules, max(1, len(value)))
        try:
            return rows_of(getattr(game, self.method)(value))
        except IllegalMove as error:
            raise ValueError(f"has an entry that the game does not allow: {error}") from None

    def stack(self, values: Sequence[Any]) -> Array:
        """The lists differ in length, so each is one object in a row of its own."""
        return np.fromiter(values, dtype=object)[:, None]


def rows_of(array: Array | None) -> tuple[Any, ...]:
    """Turn an array into nested tuples, which can be hashed as part of a script."""
    if array is None:
        return ()
    return tuple(array.tolist() if array.ndim == 1 else map(rows_of, array))


class Recorded(Tactic):
    """Plays fixed instances and labels, and starts again from the first if they run out."""

    name = "recorded"
    reacts = False
    verbatim = True
    instances = Rows("check_instance")
    labels = Rows("check_label")

    @classmethod
    def of(cls, instances: Array | None, labels: Array) -> Step:
        """Return the step that plays these rounds."""
        return Step(cls, (rows_of(instances), rows_of(labels)))

    def instance(self) -> Array | None:
        return self._now(self.instances) if self.instances[0, 0] else None

    def reveal(self, x: Any, shown: Any) -> Array:
        return self._now(self.labels)

    def describe(self) -> str:
        return f"a fixed list of {len(self.labels):,} rounds is played, whatever the learner does"

    def _now(self, lists: Array) -> Array:
        lanes = zip(lists[:, 0], self.age.tolist(), strict=True)
        return np.array([rows[age % len(rows)] for rows, age in lanes])

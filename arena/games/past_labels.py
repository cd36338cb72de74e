"""Keeps all the labels so far, for a comparator that cannot be found from running totals."""

import numpy as np

from arena.rules.arrays import Floats, Ints
from arena.rules.errors import UsageError
from arena.rules.values import Rules

MOST_CELLS = 20_000_000


class PastLabels:
    """Keeps `labels[lane, coordinate, round]`. Its static methods size a game that does so."""

    SEARCHES = 100
    """The number of searches for the comparator in a game. Each one reads all the past."""

    def __init__(self, lanes: int, size: int) -> None:
        self.labels = np.zeros((lanes, size, 0))

    def add(self, block: Floats, marks: Ints) -> list[Floats]:
        """Take in a block `[round, lane, coordinate]`, and return the past up to each mark."""
        before = self.labels.shape[2]
        self.labels = np.concatenate([self.labels, block.transpose(1, 2, 0)], axis=2)
        return [self.labels[..., : before + mark + 1] for mark in marks]

    @staticmethod
    def footprint(rules: Rules) -> int:
        """Return the game's `footprint`, in which only a quarter of the labels is counted.

        They are seldom read, and a smaller footprint allows more lanes, which is faster.
        """
        return rules.size * (1 + rules.rounds // 4)

    @staticmethod
    def least_block(rules: Rules) -> int:
        """Return the game's `least_block`, so that a game is scored in about ten blocks."""
        return rules.rounds // 10

    @staticmethod
    def check_room(rules: Rules, who: str) -> None:
        """Refuse rules whose labels would not fit in memory. `who` starts the message."""
        if (cells := rules.rounds * rules.size) > MOST_CELLS:
            raise UsageError(
                f"{who} keeps every round, so rounds × size may be at most {MOST_CELLS:,}, "
                f"not {cells:,}"
            )

"""All the labels so far, for a comparator that no running total can give."""

import numpy as np

from arena.rules.arrays import Floats, Ints
from arena.rules.errors import UsageError
from arena.rules.values import Rules

MOST_CELLS = 20_000_000


class PastLabels:
    """Keeps `labels[lane, coordinate, round]`, and says what that means for a game's scale."""

    SEARCHES = 100
    """About how often in a game the comparator is searched for; each search reads all the past."""

    def __init__(self, lanes: int, size: int) -> None:
        self.labels = np.zeros((lanes, size, 0))

    def add(self, block: Floats, marks: Ints) -> list[Floats]:
        """Take in a block `[round, lane, coordinate]`, and give the past up to each mark."""
        before = self.labels.shape[2]
        self.labels = np.concatenate([self.labels, block.transpose(1, 2, 0)], axis=2)
        return [self.labels[..., : before + mark + 1] for mark in marks]

    @staticmethod
    def footprint(rules: Rules) -> int:
        """A quarter of the truth: these numbers are only read now and then, and lanes are speed."""
        return rules.size * (1 + rules.rounds // 4)

    @staticmethod
    def least_block(rules: Rules) -> int:
        return rules.rounds // 10

    @staticmethod
    def check_room(rules: Rules, who: str) -> None:
        if (cells := rules.rounds * rules.size) > MOST_CELLS:
            raise UsageError(
                f"{who} keeps every round, so rounds × size may be at most {MOST_CELLS:,}, "
                f"not {cells:,}"
            )

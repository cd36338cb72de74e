"""The comparator in Winnow's bound. No learner predicts with it."""

import numpy as np
from numpy.typing import NDArray

from arena import Ints, Sparse


class LongestOr:
    """The OR of the features that have been on, but never with the label -1.

    If any OR fits the labels, this one does. It is tested without keeping the examples.
    """

    def __init__(self, lanes: int, size: int) -> None:
        self.seen = np.zeros((lanes, size), dtype=bool)
        self.possible = np.ones((lanes, size), dtype=bool)
        self.unexplained = np.zeros(lanes, dtype=bool)
        self.misses = np.zeros(lanes)
        self.on_in_misses = np.zeros((lanes, size))

    def add(self, on: Sparse, y: Ints, wrong: NDArray[np.bool_]) -> None:
        cells, positive = (on.rows, on.indices), y > 0
        self.seen[cells] = True
        self.possible[cells] &= positive[on.rows]
        self.unexplained |= positive & (on.row_sums(self.possible[cells]) == 0)
        missed = wrong & positive
        self.misses += missed
        self.on_in_misses[cells] += missed[on.rows]

    def k(self) -> Ints:
        return np.asarray((self.seen & self.possible).sum(axis=1))

    def refuted(self) -> NDArray[np.bool_]:
        """Where no OR fits. The proof needs only that a feature of the OR was on in each miss."""
        too_few = np.vecdot(self.on_in_misses, self.possible) < self.misses
        return np.asarray(self.unexplained | too_few)

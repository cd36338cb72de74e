"""The comparator in Winnow's bound. No learner predicts with it."""

import numpy as np
from numpy.typing import NDArray

from arena import Floats, Ints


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

    def add(self, x: Floats, y: Floats, wrong: NDArray[np.bool_]) -> None:
        on, positive = x > 0, y > 0
        self.seen |= on
        self.possible &= positive[:, None] | ~on
        self.unexplained |= positive & ~(on & self.possible).any(axis=1)
        missed = wrong & positive
        self.misses += missed
        self.on_in_misses += on & missed[:, None]

    def k(self) -> Ints:
        return np.asarray((self.seen & self.possible).sum(axis=1))

    def refuted(self) -> NDArray[np.bool_]:
        """Where no OR fits. The proof needs only that a feature of the OR was on in each miss."""
        too_few = np.vecdot(self.on_in_misses, self.possible) < self.misses
        return np.asarray(self.unexplained | too_few)

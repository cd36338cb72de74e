"""The comparator in Winnow's bound. No learner predicts with it."""

import numpy as np
from numpy.typing import NDArray

from arena import Ints, Sparse, Vectors

Bools = NDArray[np.bool_]


def features_on(x: Vectors) -> tuple[slice | Ints, Bools]:
    """The features that may be on in this round, and for each lane which of those are."""
    if not isinstance(x, Sparse):
        return slice(None), x > 0
    features, places = np.unique(x.indices, return_inverse=True)
    return features, np.asarray(Sparse(x.starts, places, x.values, len(features))) > 0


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

    def add(self, features: slice | Ints, on: Bools, y: Ints, wrong: Bools) -> None:
        """Take in one example, and whether the learner was wrong on it."""
        positive = y > 0
        self.seen[:, features] |= on
        self.possible[:, features] &= positive[:, None] | ~on
        self.unexplained |= positive & ~(on & self.possible[:, features]).any(axis=1)
        missed = wrong & positive
        self.misses += missed
        self.on_in_misses[:, features] += on & missed[:, None]

    def k(self) -> Ints:
        """Return the number of features in each lane's OR."""
        return np.asarray((self.seen & self.possible).sum(axis=1))

    def refuted(self) -> Bools:
        """Mark the lanes that no OR fits.

        The proof needs only that some feature of the OR was on in each missed positive example.
        """
        too_few = np.vecdot(self.on_in_misses, self.possible) < self.misses
        return np.asarray(self.unexplained | too_few)

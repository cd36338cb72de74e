"""Learners that listen only to the hypotheses that have never erred: the version space."""

from abc import abstractmethod

import numpy as np

from arena import Floats, Guarantee, Ints, LaneLearner

from ..softmin import first

NOT_REALIZABLE = "every hypothesis has erred, so the labels are not realizable"
"""Why a mistake bound is void once the version space has emptied."""


class VersionSpaceLearner(LaneLearner):
    """Keeps the version space. If it empties, the labels were not realizable: start again."""

    def start(self) -> None:
        self.alive = self.zeros(self.rules.size) == 0
        self.emptied = self.zeros() != 0

    @abstractmethod
    def predict(self, x: Ints) -> Floats: ...

    def update(self, x: Ints, y: Ints) -> None:
        self.alive &= x == y[:, None]
        empty = ~self.alive.any(axis=1)
        self.alive |= empty[:, None]
        self.emptied |= empty

    def share_of_ones(self, x: Ints) -> Floats:
        """Return the fraction of the version space that says 1."""
        return np.asarray((self.alive * x).sum(axis=1) / self.alive.sum(axis=1))

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        return {"weights": self.alive[0] / self.alive[0].sum()}


class Consistent(VersionSpaceLearner):
    """Follow the first hypothesis that has never erred.

    Each mistake removes at least that hypothesis, so on realizable labels there are at most
    N - 1 (Shalev-Shwartz and Ben-David, 2014, section 21.1).

    >>> play_match("consistent", "one-by-one", hypotheses="thresholds:7", realizable=True).mistakes
    7.0
    """

    def predict(self, x: Ints) -> Floats:
        return np.asarray((first(self.alive) * x).sum(axis=1), dtype=float)

    def guarantee(self) -> Guarantee:
        return Guarantee(
            self.rules.size - 1, on="mistakes", void=self.emptied, void_because=NOT_REALIZABLE
        )


class RandomConsistent(VersionSpaceLearner):
    """Follow a random hypothesis among those that have never erred.

    The chance of a mistake is the fraction of the version space that the label removes. On
    realizable labels these add up to at most 1/2 + 1/3 + ... + 1/N, which is less than ln N.

    >>> rules = dict(hypotheses="thresholds:3", realizable=True, rounds=10)
    >>> round(play_match("random-consistent", "one-by-one", **rules).expected_loss, 3)
    1.083
    """

    def predict(self, x: Ints) -> Floats:
        return self.share_of_ones(x)

    def guarantee(self) -> Guarantee:
        bound = sum(1 / i for i in range(2, self.rules.size + 1))
        return Guarantee(bound, on="expected_loss", void=self.emptied, void_because=NOT_REALIZABLE)


class Halving(VersionSpaceLearner):
    """Follow the majority of the hypotheses that have never erred.

    Barzdin and Freivald (1972); Littlestone (1988). Each mistake removes at least half of them,
    so on realizable labels there are at most log2 N. A tied vote gives 1.

    >>> play_match("halving", "bisector", hypotheses="thresholds:7", realizable=True).mistakes
    3.0
    """

    def predict(self, x: Ints) -> Floats:
        return (self.share_of_ones(x) >= 0.5).astype(float)

    def guarantee(self) -> Guarantee:
        floor_log2 = self.rules.size.bit_length() - 1
        return Guarantee(floor_log2, on="mistakes", void=self.emptied, void_because=NOT_REALIZABLE)

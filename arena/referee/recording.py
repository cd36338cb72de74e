"""An adversary that plays back moves fixed beforehand."""

from typing import Any

import numpy as np

from arena.rules.arrays import Array, Ints, frozen
from arena.rules.players import LaneAdversary
from arena.rules.sparse import Sparse


class Recording(LaneAdversary):
    """Plays `instances[round, lane]` and `labels[round, lane]`; no instances means random ones.

    With `order`, the two arrays have no lane axis, and a lane plays their row `order[round, lane]`.
    The instances may then be a `Sparse`, which is written out for whoever steps round by round.
    The referee does not check a recording, so its maker must: 64-bit arrays of legal values.
    """

    oblivious = True
    sparse = True

    def __init__(self, instances: Any, labels: Array, order: Ints | None = None) -> None:
        self.instances, self.labels, self.order = instances, labels, order
        self.round = -1

    def instance(self) -> Any:
        self.round += 1
        if self.instances is None:
            return super().instance()
        return frozen(np.asarray(self._rows(self.instances, self.round)))

    def reveal(self, x: Any, shown: Any) -> Array:
        return frozen(self._rows(self.labels, self.round))

    def next_block(self, rounds: int) -> tuple[Any, Array]:
        """Return the next rounds' instances and labels. A `Sparse` has a row per round and lane."""
        which = slice(self.round + 1, self.round + 1 + rounds)
        self.round += rounds
        instances = self._rows(self.instances, which)
        if not isinstance(instances, Sparse):
            frozen(instances)
        return instances, frozen(self._rows(self.labels, which))

    def _rows(self, rows: Any, which: int | slice) -> Any:
        if self.order is None:
            return rows[which]
        if isinstance(rows, Sparse):
            return rows[self.order[which].ravel()]
        return rows.take(self.order[which], axis=0)

"""An adversary that plays back moves fixed beforehand."""

from typing import Any

from arena.rules.arrays import Array, Ints, frozen
from arena.rules.players import LaneAdversary


class Recording(LaneAdversary):
    """Plays `instances[round, lane]` and `labels[round, lane]`; no instances means random ones.

    With `order`, the two arrays have no lane axis, and a lane plays their row `order[round, lane]`.
    The referee does not check a recording, so its maker must: 64-bit arrays of legal values.
    """

    oblivious = True

    def __init__(self, instances: Array | None, labels: Array, order: Ints | None = None) -> None:
        self.instances, self.labels, self.order = instances, labels, order
        self.round = -1

    def instance(self) -> Any:
        self.round += 1
        return super().instance() if self.instances is None else self._now(self.instances)

    def reveal(self, x: Any, shown: Any) -> Array:
        return self._now(self.labels)

    def _now(self, rows: Array) -> Array:
        if self.order is None:
            return frozen(rows[self.round])
        return frozen(rows.take(self.order[self.round], axis=0))

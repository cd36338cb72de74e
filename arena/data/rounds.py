"""Data once it is read: the legal moves of an adversary, round by round."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import numpy as np

from arena.data.symbols import Classes
from arena.data.table import Places
from arena.rules.arrays import Array, Ints


@dataclass(frozen=True, eq=False)
class Rounds:
    """`instances[round]` and `labels[round]`, with several games one after another."""

    places: Places
    instances: Array | None
    labels: Array
    size: int | None = None
    """None for labels alone, which leave the hypotheses to the rules."""
    queries: int = 1
    columns: tuple[str, ...] | None = None
    classes: Classes | None = None
    lengths: Ints | None = None
    """Where each row of the data is a whole game, their lengths."""

    @cached_property
    def games(self) -> dict[int, Ints]:
        """For each length, the rounds at which the games of that length start."""
        lengths = [len(self.labels)] if self.lengths is None else self.lengths.tolist()
        starts: dict[int, list[int]] = {}
        start = 0
        for length in lengths:
            starts.setdefault(length, []).append(start)
            start += length
        return {length: np.array(group) for length, group in starts.items()}

    @cached_property
    def digest(self) -> str:
        digest = sha256(repr((self.size, self.queries)).encode())
        for array in (self.instances, self.labels, self.lengths):
            digest.update(repr(None if array is None else array.shape).encode())
            if array is not None:
                digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def place(self, index: int) -> str:
        """Where in the data a round is."""
        if self.lengths is None:
            return f"{self.places.of(index)}, round {index + 1}"
        game = int(self.lengths.cumsum().searchsorted(index, side="right"))
        return f"{self.places.of(game)}, round {index - self.lengths[:game].sum() + 1}"

"""Data once it is read: the legal moves of an adversary, round by round."""

from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

import numpy as np

from arena.data.symbols import Classes
from arena.data.table import RowLocations
from arena.rules.arrays import Array, Ints
from arena.rules.sparse import Sparse, compact
from arena.rules.text import counted

MOST_NAMES = 20


@dataclass(frozen=True, eq=False)
class Rounds:
    """`instances[round]` and `labels[round]`, with several games one after another."""

    places: RowLocations
    instances: Any
    """An array, a `Sparse`, or None in a game without instances."""
    labels: Array
    size: int | None = None
    """None for labels alone, which leave the hypotheses to the rules."""
    queries: int = 1
    columns: tuple[str, ...] | None = None
    """What the data calls the things that `size` counts."""
    label: str | None = None
    """What the data calls the label's column."""
    notes: tuple[str, ...] = ()
    """What was skipped or assumed, each as a clause such as "skipped the column 'Date'"."""
    classes: Classes | None = None
    first_feature: int | None = None
    """In a LIBSVM file, the first feature's number; those past the last are 0."""
    lengths: Ints | None = None
    """Where each row of the data is a whole game, their lengths."""
    options_used: frozenset[str] = frozenset()
    """The options that had a say in how this data was read."""

    @property
    def rows(self) -> int:
        """How many rows of a table were read."""
        return len(self.labels)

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
        x = self.instances
        parts = (x.starts, x.indices, x.values) if isinstance(x, Sparse) else (x,)
        for array in (*parts, self.labels, self.lengths):
            digest.update(repr(None if array is None else array.shape).encode())
            if array is not None:
                digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def widened(self, size: int) -> "Rounds":
        """The same rounds, with more features that are all 0."""
        if self.instances is None or self.size in (None, size):
            return self
        return replace(
            self, instances=compact(Sparse.of(self.instances).columns(0, size)), size=size
        )

    def place(self, index: int) -> str:
        """Where in the data a round is."""
        if self.lengths is None:
            return f"{self.places.of(index)}, round {index + 1}"
        game = int(self.lengths.cumsum().searchsorted(index, side="right"))
        return f"{self.places.of(game)}, round {index - self.lengths[:game].sum() + 1}"

    def describe(self, unit: str) -> str:
        """One line on what was read; `unit` is the game's word for what `size` counts."""
        parts = [counted(self.rows, "row")]
        if self.lengths is not None:
            parts = [f"{counted(len(self.lengths), 'game')}, {len(self.labels):,} labels in all"]
        if self.label is not None:
            number = self.label.isdecimal() and self.columns is None
            parts.append(f"the label in column {self.label if number else _short(self.label)}")
        if self.classes not in (None, (0, 1)):
            low, high = (_short(str(value)) for value in self.classes or ())
            parts.append(f"{high} as the upper class and {low} as the lower")
        if self.queries > 1:
            parts.append(f"{self.queries:,} queries")
        if self.size is not None:
            parts.append(named_count(self.size, unit, self.columns))
        if isinstance(self.instances, Sparse):
            parts[-1] += f" ({len(self.instances.values):,} values are not zero)"
        return f"{self.places.name}: {'; '.join([*parts, *self.notes])}"


def named_count(count: int, plural: str, names: tuple[str, ...] | None) -> str:
    """Such as "2 arms ('bus', 'tram')"."""
    singular = "hypothesis" if plural == "hypotheses" else plural.removesuffix("s")
    return counted(count, singular, plural) + _listed(names)


def _short(name: str) -> str:
    return repr(name if len(name) <= 30 else f"{name[:29]}…")


def _listed(names: tuple[str, ...] | None) -> str:
    if not names:
        return ""
    if len(names) > MOST_NAMES:
        return f" ({', '.join([*map(_short, names[:5]), '…', *map(_short, names[-3:])])})"
    return f" ({', '.join(map(_short, names))})"

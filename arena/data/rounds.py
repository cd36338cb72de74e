"""Holds data that has been read, as the legal moves of an adversary, round by round."""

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
    """The instances and labels of recorded rounds. Several games lie one after another."""

    places: RowLocations
    """The place in the data that each row came from, for error messages."""
    instances: Any
    """The instances `[round, ...]`: an array, a `Sparse`, or None in a game without them."""
    labels: Array
    """The labels `[round, ...]`."""
    size: int | None = None
    """The number of experts, features or the like. It is None if the data is labels alone."""
    queries: int = 1
    columns: tuple[str, ...] | None = None
    """The data's names for the things that `size` counts."""
    label: str | None = None
    """The name of the label's column."""
    notes: tuple[str, ...] = ()
    """Clauses on what was skipped or assumed, such as "skipped the column 'Date'"."""
    classes: Classes | None = None
    first_feature: int | None = None
    """The number of a LIBSVM file's first feature. In such a file, features past the last are 0."""
    lengths: Ints | None = None
    """The length of each game, if each row of the data is a whole game."""
    options_used: frozenset[str] = frozenset()
    """The options that affected how this data was read."""

    @property
    def rows(self) -> int:
        """The number of a table's rows that were read."""
        return len(self.labels)

    @cached_property
    def games(self) -> dict[int, Ints]:
        """A map from each length of game to the rounds at which the games of that length start."""
        lengths = [len(self.labels)] if self.lengths is None else self.lengths.tolist()
        starts: dict[int, list[int]] = {}
        start = 0
        for length in lengths:
            starts.setdefault(length, []).append(start)
            start += length
        return {length: np.array(group) for length, group in starts.items()}

    @cached_property
    def digest(self) -> str:
        """A hash of the rounds, which does not depend on how the file spelt them."""
        digest = sha256(repr((self.size, self.queries)).encode())
        x = self.instances
        parts = (x.starts, x.indices, x.values) if isinstance(x, Sparse) else (x,)
        for array in (*parts, self.labels, self.lengths):
            digest.update(repr(None if array is None else array.shape).encode())
            if array is not None:
                digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def widened(self, size: int) -> "Rounds":
        """Return the same rounds with `size` features, of which the new ones are 0."""
        if self.instances is None or self.size in (None, size):
            return self
        return replace(
            self, instances=compact(Sparse.of(self.instances).columns(0, size)), size=size
        )

    def place(self, index: int) -> str:
        """Return the words that say where in the data a round is."""
        if self.lengths is None:
            return f"{self.places.of(index)}, round {index + 1}"
        game = int(self.lengths.cumsum().searchsorted(index, side="right"))
        return f"{self.places.of(game)}, round {index - self.lengths[:game].sum() + 1}"

    def describe(self, unit: str) -> str:
        """Return one line on what was read. `unit` is the game's word for what `size` counts."""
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
    """Write a count of things, followed by their names.

    >>> named_count(2, "arms", ("bus", "tram"))
    "2 arms ('bus', 'tram')"
    """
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

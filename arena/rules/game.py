"""Everything that the referee needs to know about a game."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from arena.rules.arrays import Array, Floats, Ints
from arena.rules.values import Rules


class Game(ABC):
    """One batch of games of one kind. A subclass in `games/` is found automatically.

    The `check_` methods turn what a player returned into a read-only array `[lane, ...]`, or
    raise `IllegalMove`. The scoring methods take blocks, `[round, lane, ...]`.
    """

    name: ClassVar[str]
    order: ClassVar[int]
    """Its place in lists; without `--game`, the first that suits the players is chosen."""
    unit: ClassVar[str]
    """What `rules.size` counts."""
    max_size: ClassVar[int]
    options: ClassVar[tuple[str, ...]] = ("size",)
    """The options that only some games take."""
    randomized: ClassVar[bool] = True
    """The draw is random, so that seeing it matters."""
    counts_mistakes: ClassVar[bool] = True
    loss_word: ClassVar[str] = "mistakes"
    """What tables call the `mistakes` figure, which is the sampled loss."""
    has_regret: ClassVar[bool] = True
    has_pseudo_regret: ClassVar[bool] = False

    def __init__(self, rules: Rules, lanes: int) -> None:
        self.rules = rules
        self.lanes = lanes
        self.overruled = np.zeros(lanes)

    @classmethod
    def footprint(cls, rules: Rules) -> int:
        """About how many numbers one lane needs at once."""
        return rules.size

    @classmethod
    def curve_points(cls, rules: Rules) -> int:
        """How often in a game the comparator is worth working out."""
        return rules.rounds

    def random_instance(self, rng: np.random.Generator) -> Array | None:
        """The instances of an adversary that does not choose them."""
        return None

    def check_instance(self, instance: Any) -> Array | None:
        return None

    def x(self, instance: Any) -> Array | None:
        """What the players are given of an instance."""
        return instance  # type: ignore[no-any-return]

    @abstractmethod
    def check_move(self, move: Any) -> Floats: ...

    def restate(self, move: Floats) -> Any:
        """A checked move, as a learner would have returned it."""
        return move

    @abstractmethod
    def draw(self, move: Floats, rng: np.random.Generator) -> Array:
        """What the learner ends up playing."""

    def show_odds(self, move: Floats) -> Floats:
        return move

    @abstractmethod
    def show_draw(self, move: Floats, draw: Array) -> Floats: ...

    @abstractmethod
    def show_nothing(self) -> Floats: ...

    @cached_property
    def nothing(self) -> Floats:
        return self.show_nothing()

    @abstractmethod
    def check_label(self, label: Any) -> Array: ...

    def settle(self, x: Any, label: Array) -> Array:
        """The label that is played, which the rules may force."""
        return label

    def feedback(self, draw: Array, y: Array) -> Any:
        """What the learner is told of the label."""
        return y

    @abstractmethod
    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        """The sampled and the expected loss of each round and lane."""

    def comparator_losses(self, instance: Any, y: Array, marks: Ints) -> Floats | None:
        """Take in a block, and give the comparators' total losses `[mark, lane, rival]`.

        `marks` are rising row numbers; the last is the block's last row. Regret is against
        the least of the comparator_losses.
        """
        return None


def running(total: Array | float, block: Array, marks: Ints) -> Floats:
    """`total` plus the sum of the block's rows up to and including each mark."""
    if block[0].size < 256:
        sums: Floats = total + block.cumsum(axis=0, dtype=float)[marks]
        return sums
    # cumsum walks down one column at a time, which is slow when rows are long.
    sums = np.empty_like(block[: len(marks)], dtype=float)
    start = 0
    for row, mark in zip(sums, marks, strict=True):
        part = block[start] if start == mark else _sum(block[start : mark + 1])
        total = np.add(total, part, out=row)
        start = mark + 1
    return sums


def _sum(rows: Array) -> Array:
    """Flags add up several times faster as bytes, when they are too few to overflow one."""
    if rows.dtype == bool and len(rows) < 256:
        return np.asarray(rows.view(np.uint8).sum(axis=0, dtype=np.uint8))
    return np.asarray(rows.sum(axis=0, dtype=float))

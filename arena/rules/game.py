"""Everything that the arena needs to know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from arena.rules.arrays import Array, Bools, Floats, Ints, frozen
from arena.rules.errors import Role
from arena.rules.options import SIZE, Option
from arena.rules.traits import Measure, Traits
from arena.rules.values import Rules


class Game(ABC):
    """One batch of games of one kind. The entry-point group `arena.games` names each subclass.

    A subclass needs a `name`, `check_move`, `check_label` and `losses`; the rest has defaults.
    The `check_` methods turn what a player returned into a read-only array `[lane, ...]`, or
    raise `IllegalMove`. The scoring methods take blocks, `[round, lane, ...]`.
    """

    name: ClassVar[str]
    order: ClassVar[int] = 100
    """Its place in lists; without `--game`, the first that suits the players is chosen."""
    unit: ClassVar[str] = "choices"
    """What `rules.size` counts."""
    max_size: ClassVar[int] = 10_000
    options: ClassVar[Mapping[str, Option]] = {"size": SIZE}
    randomized: ClassVar[bool] = False
    """Whether the draw is random, so that seeing it matters."""
    counts_mistakes: ClassVar[bool] = False
    """Whether a match has the figure `mistakes`, which is the sampled loss."""
    loss_word: ClassVar[str] = "loss"
    """What tables call the `mistakes` figure."""
    ranked_by: ClassVar[Measure] = "regret"
    """The figure that ranks players. Without a comparator, regret gives way to the loss."""
    has_regret: ClassVar[bool] = False
    """Whether the game defines `comparator_losses`; a subclass need not set this."""
    has_pseudo_regret: bool = False
    """Whether the learner sees only part of each label, so that theorems bound an average."""
    growth: ClassVar[str | None] = None
    """Where losses are logarithms, what exp(−loss) is called; plots then draw that."""
    ranges: ClassVar[Mapping[str, tuple[float, float]]] = {}
    """What a graded adversary's `instance` and `reveal` must keep to, beyond being legal."""
    plays_in_blocks: ClassVar[bool] = False
    """Whether a round keeps no state and its feedback is the label, so that recorded rounds can
    be checked and drawn many at once."""
    extra_figures: ClassVar[Mapping[str, str]] = {}
    """The names that `figures` may give, each with its meaning in a few words."""
    no_instance: ClassVar[str] = ""
    """In a game without instances, the advice for an adversary that offers one."""
    references: ClassVar[Mapping[Role, str]] = {}
    """The learner and the adversary that a student's are set beside."""
    adapters: ClassVar[Mapping[str, Callable[..., Any]]] = {}
    """The other games that this game's learners can play, each with the lane learner that
    translates for them. A subclass does not inherit this."""

    # `arena.rules.parts` finds these in the game's folder. Set one only to take it from elsewhere,
    # as an object or as "module:name".
    layout: ClassVar[Any] = None
    """What the columns of a data file mean."""
    board: ClassVar[Any] = None
    """How the window draws a round, and takes a person's move."""
    tactics: ClassVar[Any] = None
    """The moves that the worst-case search may try."""
    starters: ClassVar[str | None] = None
    """The "package:folder" that holds `NAME_learner.py` and `NAME_adversary.py`."""

    def __init_subclass__(cls) -> None:
        cls.has_regret = cls.comparator_losses is not Game.comparator_losses
        cls.adapters = vars(cls).get("adapters", {})

    def __init__(self, rules: Rules, lanes: int) -> None:
        self.rules = rules
        self.lanes = lanes
        self.overruled = np.zeros(lanes)

    @classmethod
    def configure(cls, rules: Rules, options: Mapping[str, Any]) -> Rules:
        """The rules with these options, which are checked and have their defaults filled in.

        Override it to refuse a combination with a `UsageError`, or to read a file.
        """
        own = {field.name for field in fields(Rules)}
        rest = {name: value for name, value in options.items() if name not in own}
        return replace(rules, **{name: options[name] for name in own & {*options}}, options=rest)

    @classmethod
    def traits(cls, rules: Rules) -> Traits:
        ranked_by = cls.ranked_by if cls.has_regret or cls.ranked_by != "regret" else "loss"
        declared = cls.unit, cls.randomized, cls.counts_mistakes, cls.loss_word, cls.has_regret
        return Traits(*declared, ranked_by, dict(cls.extra_figures), cls.growth)

    @classmethod
    def footprint(cls, rules: Rules) -> int:
        """About how many numbers one lane needs at once. No instance, move or label has more."""
        return rules.size

    @classmethod
    def curve_points(cls, rules: Rules) -> int:
        """How often in a game the comparator is worth working out."""
        return rules.rounds

    @classmethod
    def loss_range(cls, rules: Rules) -> tuple[float, float] | None:
        """The least and the most that a round can cost, which tell a vacuous bound."""
        return (0, 1) if cls.counts_mistakes else None

    @classmethod
    def least_block(cls, rules: Rules) -> int:
        """How many rounds to score at once, at least, where each block's end costs a search."""
        return 1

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

    def draw(self, move: Floats, rng: np.random.Generator) -> Array:
        """What the learner ends up playing."""
        return move

    def show_odds(self, move: Floats) -> Floats:
        return move

    def show_draw(self, move: Floats, draw: Array) -> Floats:
        return draw

    def show_nothing(self) -> Floats:
        """What stands in for the move when the adversary may not see it."""
        return frozen(np.zeros(self.lanes))

    @cached_property
    def nothing(self) -> Floats:
        return self.show_nothing()

    @abstractmethod
    def check_label(self, label: Any) -> Array: ...

    def allows(self, x: Any, label: Array) -> Bools:
        """Say for each lane whether `settle` would leave this label as it is."""
        return np.ones(self.lanes, dtype=bool)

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
        """Take in a block, and give the comparators' total losses `[mark, lane, comparator]`.

        `marks` are rising row numbers; the last is the block's last row. Regret is against
        the least of the comparators' losses.
        """
        return None

    def rounding(self, rounds: int, loss: Floats) -> Floats | float:
        """The error in each lane's totals that remains even where the losses are near zero."""
        return 0.0

    def hear_means(self, means: Any) -> None:
        """Take in what an i.i.d. adversary's `true_means` returned, before round 1."""

    def mean_regrets(self, move: Floats) -> Floats | None:
        """Each round's regret by the true means, if the adversary told them."""
        return None

    def figures(self, rounds: int, loss: Floats, best_loss: Floats | None) -> dict[str, Floats]:
        """More figures for the match's record, each `[lane]`, given the totals so far."""
        return {}


def running_totals(total: Array | float, block: Array, marks: Ints) -> Floats:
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

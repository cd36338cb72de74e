"""The base class of games, which holds everything that the arena needs to know about one."""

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
    """The rules of one kind of game. An instance referees a batch of games, one in each lane.

    A subclass needs a `name`, `check_move`, `check_label` and `losses`. Everything else has a
    default. Register the subclass in the entry-point group `arena.games`.

    The `check_` methods turn what a player returned into a read-only array `[lane, ...]`, or raise
    `IllegalMove`. The scoring methods take blocks of rounds, as arrays `[round, lane, ...]`.

    Args:
        rules: The rules of the match.
        lanes: How many games are played at once.

    >>> from arena import Answer
    >>> class Guess(Game):
    ...     name = "guess"
    ...     def check_move(self, move):
    ...         return Answer("predict", self.lanes, (), "a number from 0 to 1").unit_interval(move)
    ...     def check_label(self, label):
    ...         return Answer("reveal", self.lanes, (), "a number from 0 to 1").unit_interval(label)
    ...     def losses(self, move, draw, y):
    ...         return abs(move - y), abs(move - y)
    >>> Guess(Rules("guess", rounds=10, size=1), lanes=2).check_move([0.25, 1])
    array([0.25, 1.  ])
    """

    name: ClassVar[str]
    """The name that users give to `--game`, which must also be the entry point's name."""
    order: ClassVar[int] = 100
    """The game's place in lists. Without `--game`, the first that suits the players is chosen."""
    unit: ClassVar[str] = "choices"
    """The plural noun for what `rules.size` counts, such as "experts"."""
    max_size: ClassVar[int] = 10_000
    """The largest `rules.size` that the game allows."""
    options: ClassVar[Mapping[str, Option]] = {"size": SIZE}
    """The game's own options, by name."""
    randomized: ClassVar[bool] = False
    """True if the draw is random, so that it matters whether the adversary sees it."""
    counts_mistakes: ClassVar[bool] = False
    """True if a match has the figure `mistakes`, which is the sampled loss."""
    loss_word: ClassVar[str] = "loss"
    """The word that tables use for the figure `mistakes`."""
    ranked_by: ClassVar[Measure] = "regret"
    """The figure that ranks players. A game without a comparator uses the loss for regret."""
    has_regret: ClassVar[bool] = False
    """True if the game defines `comparator_losses`. It is set automatically."""
    has_pseudo_regret: bool = False
    """True if the learner sees only part of each label, so that theorems bound an average."""
    growth: ClassVar[str | None] = None
    """If losses are logarithms, the word for exp(−loss), such as "wealth". Plots then draw that."""
    ranges: ClassVar[Mapping[str, tuple[float, float]]] = {}
    """The least and the largest values that a graded adversary may return, by method.

    The keys are "instance" and "reveal". These limits come on top of what is legal.
    """
    plays_in_blocks: ClassVar[bool] = False
    """True if a round keeps no state and its feedback is the label.

    Recorded rounds can then be checked and drawn many at a time.
    """
    extra_figures: ClassVar[Mapping[str, str]] = {}
    """The names that `figures` may return, each with its meaning in a few words."""
    no_instance: ClassVar[str] = ""
    """In a game without instances, the advice for an adversary that offers one."""
    references: ClassVar[Mapping[Role, str]] = {}
    """The built-in learner and adversary that a student's are compared with."""
    adapters: ClassVar[Mapping[str, Callable[..., Any]]] = {}
    """The other games that this game's learners can play, each with the lane learner that
    translates for them. A subclass does not inherit this.
    """

    # `arena.rules.parts` finds these in the game's folder. Set one only to take it from elsewhere,
    # as an object or as "module:name".
    layout: ClassVar[Any] = None
    """The layout, which says what the columns of a data file mean."""
    board: ClassVar[Any] = None
    """The board, which draws a round in the window and takes a person's move."""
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
        """Return the rules with the game's options applied.

        Override this to refuse a combination of options with a `UsageError`, or to read a file.

        Args:
            rules: The rules without the game's options.
            options: The value of each of the game's options, checked and with defaults filled in.
        """
        own = {field.name for field in fields(Rules)}
        rest = {name: value for name, value in options.items() if name not in own}
        return replace(rules, **{name: options[name] for name in own & {*options}}, options=rest)

    @classmethod
    def traits(cls, rules: Rules) -> Traits:
        """Return what reports need to know about the game under these rules."""
        ranked_by = cls.ranked_by
        if ranked_by == "regret" and not cls.has_regret:
            ranked_by = "loss"
        return Traits(
            unit=cls.unit,
            randomized=cls.randomized,
            counts_mistakes=cls.counts_mistakes,
            loss_word=cls.loss_word,
            has_regret=cls.has_regret,
            ranked_by=ranked_by,
            figures=dict(cls.extra_figures),
            growth=cls.growth,
        )

    @classmethod
    def footprint(cls, rules: Rules) -> int:
        """Return about how many numbers one lane needs at once, which limits the number of lanes.

        No instance, move or label may have more numbers than this.
        """
        return rules.size

    @classmethod
    def curve_points(cls, rules: Rules) -> int:
        """Return how many times in a game it is worth working out the comparator for the curves."""
        return rules.rounds

    @classmethod
    def loss_range(cls, rules: Rules) -> tuple[float, float] | None:
        """Return the least and the most that a round can cost, or None if there is no limit.

        The arena uses them to tell when a learner's bound is vacuous.
        """
        return (0, 1) if cls.counts_mistakes else None

    @classmethod
    def least_block(cls, rules: Rules) -> int:
        """Return the fewest rounds to score at once. Raise it if each block costs a long search."""
        return 1

    def random_instance(self, rng: np.random.Generator) -> Array | None:
        """Draw each lane's instance with `rng`, for an adversary that does not choose instances.

        The default, None, is for a game without instances.
        """
        return None

    def check_instance(self, instance: Any) -> Array | None:
        """Check what the adversary's `instance` returned, and return it as an array."""
        return None

    def x(self, instance: Any) -> Array | None:
        """Return the part of a checked instance that the players are given. By default
        it is all.
        """
        return instance  # type: ignore[no-any-return]

    @abstractmethod
    def check_move(self, move: Any) -> Floats:
        """Check what the learner's `predict` returned, and return it as an array."""

    def restate(self, move: Floats) -> Any:
        """Turn a checked move back into the form in which a learner returns it."""
        return move

    def draw(self, move: Floats, rng: np.random.Generator) -> Array:
        """Return what the learner ends up playing. A randomized game draws it with `rng`."""
        return move

    def show_odds(self, move: Floats) -> Floats:
        """Return what the adversary is shown of a move under `--sees odds`."""
        return move

    def show_draw(self, move: Floats, draw: Array) -> Floats:
        """Return what the adversary is shown of a move and its draw under `--sees draw`."""
        return draw

    def show_nothing(self) -> Floats:
        """Return what the adversary is shown in place of the move under `--sees nothing`."""
        return frozen(np.zeros(self.lanes))

    @cached_property
    def nothing(self) -> Floats:
        """The result of `show_nothing`, which is worked out only once."""
        return self.show_nothing()

    @abstractmethod
    def check_label(self, label: Any) -> Array:
        """Check what the adversary's `reveal` returned, and return it as an array."""

    def allows(self, x: Any, label: Array) -> Bools:
        """Return for each lane whether `settle` would leave this label as it is."""
        return np.ones(self.lanes, dtype=bool)

    def settle(self, x: Any, label: Array) -> Array:
        """Return the label that is played. Rules such as realizability may overrule `label`."""
        return label

    def feedback(self, draw: Array, y: Array) -> Any:
        """Return what the learner's `update` is told of the label `y`. By default it is
        all of it.
        """
        return y

    @abstractmethod
    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        """Return the sampled loss and the expected loss, each as an array `[round, lane]`.

        Args:
            move: A block of the learner's checked moves, `[round, lane, ...]`.
            draw: The draws from those moves.
            y: The labels that were played.
        """

    def comparator_losses(self, instance: Any, y: Array, marks: Ints) -> Floats | None:
        """Take in a block of rounds, and return the comparators' total losses since round 1.

        The result is an array `[mark, lane, comparator]`, and regret is measured against the least
        of
        the comparators' losses. The default, None, is for a game without regret.

        Args:
            instance: The block's checked instances, `[round, lane, ...]`.
            y: The block's labels.
            marks: The rows of the block after which totals are wanted, in rising order. The last
                mark is the block's last row.
        """
        return None

    def rounding(self, rounds: int, loss: Floats) -> Floats | float:
        """Return the rounding error in each lane's totals that remains even if losses are tiny.

        Args:
            rounds: How many rounds have been played.
            loss: Each lane's total loss.
        """
        return 0.0

    def hear_means(self, means: Any) -> None:
        """Take in the `means` that an i.i.d. adversary's `true_means` returned, before round 1."""

    def mean_regrets(self, move: Floats) -> Floats | None:
        """Return the regret `[round, lane]` of a block of moves by the true means, if known."""
        return None

    def figures(self, rounds: int, loss: Floats, best_loss: Floats | None) -> dict[str, Floats]:
        """Return the game's `extra_figures` for the match's record, each as an array `[lane]`.

        Args:
            rounds: How many rounds have been played.
            loss: The learner's total loss in each lane.
            best_loss: The best comparator's total loss, if the game has comparators.
        """
        return {}


def running_totals(total: Array | float, block: Array, marks: Ints) -> Floats:
    """Return the total after each marked row of a block, as `Game.comparator_losses` must.

    Args:
        total: The total before the block.
        block: The rows to add, `[round, ...]`.
        marks: The numbers of the rows after which the total is wanted, in rising order.

    >>> running_totals(10.0, np.array([[1], [2], [3]]), np.array([0, 2])).tolist()
    [[11.0], [16.0]]
    """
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
    """Sum the rows. Booleans are added as bytes, which is faster, if they cannot overflow."""
    if rows.dtype == bool and len(rows) < 256:
        return np.asarray(rows.view(np.uint8).sum(axis=0, dtype=np.uint8))
    return np.asarray(rows.sum(axis=0, dtype=float))

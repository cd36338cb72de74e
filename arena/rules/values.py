"""The values that pass between the referee and the players."""

from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.typing import ArrayLike

from arena.rules.arrays import Floats, Ints, frozen

Sees = Literal["draw", "odds", "nothing"]


@dataclass(frozen=True, eq=False)
class Source:
    """A related task's examples: `x[row, feature]`, and labels `y[row]` of -1 or +1.

    Its features are the target's, or the first few of them. One object serves a whole match,
    so what is learnt from it can be cached by identity.
    """

    x: Floats
    y: Floats

    def __post_init__(self) -> None:
        frozen(self.x)
        frozen(self.y)


@dataclass(frozen=True, eq=False)
class Rules:
    """What both players know before round 1."""

    game: str
    rounds: int
    size: int
    """The number of hypotheses, experts, arms, features or documents."""
    sees: Sees = "odds"
    realizable: bool = False
    hypotheses: Ints | None = None
    """In `binary`, the truth table `[hypothesis, point]`; None when the adversary gives advice."""
    comparator: str = "linear"
    """In `regression`, what regret is measured against."""
    queries: int = 1
    """In `ranking`, the number of queries."""
    source: Source | None = None
    """In `classification`, a related task to transfer from."""
    options: dict[str, Any] = field(default_factory=dict)
    """The value of every other option that the game declares."""
    names: tuple[str, ...] | None = None
    """With recorded data, what it calls the things that `size` counts."""
    nonzeros: int | None = None
    """With sparse data, about how many features of a round are not zero; otherwise None."""

    def __post_init__(self) -> None:
        if self.hypotheses is not None:
            frozen(self.hypotheses)

    @property
    def constants(self) -> bool:
        """Whether the class is just "always 0" and "always 1", the game that Cover solved."""
        table = self.hypotheses
        return table is not None and table.shape == (2, 1) and table.tolist() == [[0], [1]]


@dataclass(frozen=True, eq=False)
class Lottery:
    """A random ranking: the referee sorts by score plus standard Gumbel noise, largest first."""

    scores: ArrayLike

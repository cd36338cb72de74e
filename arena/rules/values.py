"""The values that pass between the referee and the players."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from arena.rules.arrays import Floats, Ints, frozen
from arena.rules.sparse import Sparse, Vectors

Sees = Literal["draw", "odds", "nothing"]


@dataclass(frozen=True, eq=False)
class Source:
    """A related task: its examples `x[row, feature]` with labels `y[row]` of -1 or +1, or a model.

    Its features are the target's, or the first few of them. One object serves a whole match,
    so what is learnt from it can be cached by identity.
    """

    x: Any
    """An array. It is a `Sparse` only for a player that asks, or if an array would not fit."""
    y: Floats
    weights: Floats | None = None
    """If it is a trained linear model, its weights."""
    intercept: float = 0.0
    open_ended: bool = False
    """Whether the features past its last may be taken as 0, as in a LIBSVM file."""

    def __post_init__(self) -> None:
        if not isinstance(self.x, np.ndarray | Sparse):
            raise TypeError(f"a source's x must be an array, not {type(self.x).__name__}")
        if isinstance(self.x, np.ndarray):
            frozen(self.x)
        frozen(self.y)

    @property
    def trained(self) -> bool:
        """Whether it is a model. It then has no rows, and `decision_function` gives its scores."""
        return len(self.y) == 0

    def decision_function(self, x: Vectors) -> Floats:
        """A trained model's score for each row of x; 0 or more means +1."""
        if self.weights is not None:
            return np.asarray(x @ self.weights + self.intercept)
        if self.trained:
            raise ValueError(
                "only a linear model reaches a confined plugin or a replay; "
                "pass in_process=True, or the plugin's class"
            )
        raise ValueError("this source is examples, not a model; learn from its x and y")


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

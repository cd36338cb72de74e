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
    """A related task that a transfer learner may learn from. It is examples, or a trained model.

    Its features are the target's, or the first few of them. One object serves a whole match, so
    what is learnt from it can be cached by identity.

    Args:
        x: The examples, `[row, feature]`. It is a `Sparse` only for a player that sets `sparse`, or
            if an array would be too large. A model has no rows.
        y: The label of each row, -1 or +1.
        weights: The weights, if the source is a trained linear model.
        intercept: That model's intercept.
        open_ended: Features past the last may be taken as 0, as in a LIBSVM file.

    >>> model = Source(np.zeros((0, 2)), np.zeros(0), weights=np.array([1.0, -1.0]))
    >>> model.trained, model.decision_function(np.array([[3.0, 1.0]])).tolist()
    (True, [2.0])
    """

    x: Any
    y: Floats
    weights: Floats | None = None
    intercept: float = 0.0
    open_ended: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.x, np.ndarray | Sparse):
            raise TypeError(f"a source's x must be an array, not {type(self.x).__name__}")
        if isinstance(self.x, np.ndarray):
            frozen(self.x)
        frozen(self.y)

    @property
    def trained(self) -> bool:
        """True if the source is a model, which has no rows and gives scores by
        `decision_function`.
        """
        return len(self.y) == 0

    def decision_function(self, x: Vectors) -> Floats:
        """Return a trained model's score for each row of `x`. A score of 0 or more means +1."""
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
    """What both players know before round 1. A strategy finds it in `self.rules`.

    Args:
        game: The game's name.
        rounds: The number of rounds, T.
        size: The number of hypotheses, experts, arms, features or documents.
        sees: What the adversary sees of a move before it reveals the label: "draw", "odds" or
            "nothing".
        realizable: The labels must leave some hypothesis without a mistake.
        hypotheses: In `binary`, the truth table `[hypothesis, point]`. It is None if the adversary
            gives each hypothesis's answer as advice.
        comparator: In `regression`, what regret is measured against.
        queries: In `ranking`, the number of queries.
        source: In `classification`, a related task to transfer from.
        options: The value of every other option that the game declares.
        names: With recorded data, the names of the things that `size` counts.
        nonzeros: With sparse data, about how many features of a round are not zero.

    >>> rules = Rules("experts", rounds=100, size=5)
    >>> rules.size, rules.sees
    (5, 'odds')
    """

    game: str
    rounds: int
    size: int
    sees: Sees = "odds"
    realizable: bool = False
    hypotheses: Ints | None = None
    comparator: str = "linear"
    queries: int = 1
    source: Source | None = None
    options: dict[str, Any] = field(default_factory=dict)
    names: tuple[str, ...] | None = None
    nonzeros: int | None = None

    def __post_init__(self) -> None:
        if self.hypotheses is not None:
            frozen(self.hypotheses)

    @property
    def constants(self) -> bool:
        """True if the only hypotheses are "always 0" and "always 1", as in the game
        Cover solved.
        """
        table = self.hypotheses
        return table is not None and table.shape == (2, 1) and table.tolist() == [[0], [1]]


@dataclass(frozen=True, eq=False)
class Lottery:
    """A random ranking, which a learner of `ranking` may return in place of a fixed order.

    The referee adds standard Gumbel noise to each score, and sorts the documents with the largest
    first. This draws from the Plackett–Luce distribution.

    Args:
        scores: A score for each document. A lane learner gives an array `[lane, document]`.

    >>> from arena import Learner, play_match
    >>> class Shuffler(Learner):
    ...     game = "ranking"
    ...     def predict(self, x):
    ...         return Lottery([0.0] * self.rules.size)
    >>> play_match(Shuffler, "contrarian", size=3, rounds=10).expected_loss
    20.0
    """

    scores: ArrayLike

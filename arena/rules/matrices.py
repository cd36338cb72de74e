"""Zero-sum matrix games, in which the row player pays pᵀCq and the column player 1 − pᵀCq."""

from dataclasses import dataclass

import numpy as np

from arena.rules.arrays import Floats

MATRICES = {
    "pennies": ([[1, 0], [0, 1]], ("heads", "tails")),
    "rock-paper-scissors": ([[0.5, 1, 0], [0, 0.5, 1], [1, 0, 0.5]], ("rock", "paper", "scissors")),
    "asymmetric": ([[1, 0], [0.25, 0.5]], None),
}
"""The games that `--matrix` knows by name: the row player's costs, and both players' moves."""


@dataclass(frozen=True, eq=False)
class MatrixGame:
    """A matrix of costs, with the names of the two players' moves."""

    costs: Floats
    """The costs that the row player pays, `[row, column]`."""
    rows: tuple[str, ...] | None
    columns: tuple[str, ...] | None
    """The names of each player's moves, if they have any."""
    description: str
    """A sentence on which game this is, or on how its file was read."""
    options_used: frozenset[str] = frozenset()
    """The options that affected how the game's file was read."""

    @classmethod
    def named(cls, name: str) -> "MatrixGame":
        """Return one of the games in `MATRICES`."""
        costs, moves = MATRICES[name]
        return cls(np.array(costs, dtype=float), moves, moves, f"The matrix is {name}.")


@dataclass(frozen=True)
class Equilibrium:
    """Two learners' average strategies and their distance from equilibrium, averaged over games."""

    gap: float
    """The total that the two would gain by best replies. It is 0 only at an equilibrium."""
    value: float
    """The row player's cost under the averages, which is within `gap` of the game's value."""
    row: tuple[float, ...]
    column: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Orbit:
    """The path of the two players' strategies through the first game.

    `latest` and `average` have a row for each of `rounds`, which holds the row player's strategy
    followed by the column player's.
    """

    rounds: Floats
    latest: Floats
    average: Floats
    game: MatrixGame

    def gaps(self, strategies: Floats) -> Floats:
        """Return the duality gap of each row of `latest` or of `average`."""
        rows = len(self.game.costs)
        return duality_gap(self.game.costs, strategies[:, :rows], strategies[:, rows:])


def duality_gap(matrix: Floats, p: Floats, q: Floats) -> Floats:
    """Return max (Cᵀp) − min (Cq) for each pair of rows of p and q."""
    return np.asarray((p @ matrix).max(axis=1) - (q @ matrix.T).min(axis=1))

"""Zero-sum matrix games. The row player plays p and pays pᵀCq; the column player pays the rest."""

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
    costs: Floats
    """What the row player pays, `[row, column]`."""
    rows: tuple[str, ...] | None
    columns: tuple[str, ...] | None
    """The names of each player's moves, if they have any."""
    description: str
    """A sentence on which game this is, or on how its file was read."""
    options_used: frozenset[str] = frozenset()
    """The options that had a say in how its file was read."""

    @classmethod
    def named(cls, name: str) -> "MatrixGame":
        costs, moves = MATRICES[name]
        return cls(np.array(costs, dtype=float), moves, moves, f"The matrix is {name}.")


@dataclass(frozen=True)
class Equilibrium:
    """What two learners' average strategies come to, as means over the games."""

    gap: float
    """What the two together would gain by best replies. It is 0 only at an equilibrium."""
    value: float
    """The row player's cost under the averages, which is within `gap` of the game's value."""
    row: tuple[float, ...]
    column: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Orbit:
    """The first game's strategies after each of `rounds`, as `[point, row's then column's]`."""

    rounds: Floats
    latest: Floats
    average: Floats
    game: MatrixGame

    def gaps(self, strategies: Floats) -> Floats:
        rows = len(self.game.costs)
        return duality_gap(self.game.costs, strategies[:, :rows], strategies[:, rows:])


def duality_gap(matrix: Floats, p: Floats, q: Floats) -> Floats:
    """max (Cᵀp) − min (Cq), for each row of p and q."""
    return np.asarray((p @ matrix).max(axis=1) - (q @ matrix.T).min(axis=1))

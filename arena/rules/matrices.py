"""Zero-sum matrix games. The row player plays p and pays pᵀCq; the column player pays the rest."""

from dataclasses import dataclass

import numpy as np

from arena.rules.arrays import Floats

MATRICES = {
    "pennies": [[1, 0], [0, 1]],
    "rock-paper-scissors": [[0.5, 1, 0], [0, 0.5, 1], [1, 0, 0.5]],
    "asymmetric": [[1, 0], [0.25, 0.5]],
}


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
    matrix: Floats

    def gaps(self, strategies: Floats) -> Floats:
        rows = len(self.matrix)
        return duality_gap(self.matrix, strategies[:, :rows], strategies[:, rows:])


def duality_gap(matrix: Floats, p: Floats, q: Floats) -> Floats:
    """max (Cᵀp) − min (Cq), for each row of p and q."""
    return np.asarray((p @ matrix).max(axis=1) - (q @ matrix.T).min(axis=1))

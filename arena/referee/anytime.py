"""Checks an anytime bound, which must hold after every round and not only after the last."""

from dataclasses import dataclass
from math import expm1, sqrt
from statistics import NormalDist

import numpy as np

from arena.rules.arrays import Bools, Floats
from arena.rules.guarantee import Guarantee, breaks


@dataclass(frozen=True)
class Breach:
    """A round after which the checked figure was above the bound."""

    round: int
    checked: float
    bound: float


class AnytimeCheck:
    """Compares a figure with its bound round by round, over any number of batches of games.

    A bound on each game keeps only its earliest breach. A bound on the average keeps sums for
    each round, since the mean is not known until the last batch has been played.
    """

    def __init__(self, rounds: int) -> None:
        self._earliest: Breach | None = None
        self._rounds = rounds
        self._sums: Floats | None = None

    def add(self, number: int, claim: Guarantee, checked: Floats, rounding: Floats) -> None:
        """Take in one batch's state after a round.

        Args:
            number: The round's number, from 1.
            claim: The learner's guarantee after that round.
            checked: The figure that the guarantee bounds, `[lane]`.
            rounding: The rounding error that this figure may carry, `[lane]`.
        """
        bound, void = np.asarray(claim.bound), np.asarray(claim.void)
        if claim.on_average:
            self._add_to_sums(number, checked, bound, void, rounding)
        elif self._earliest is None or number < self._earliest.round:
            lane = worst_breach(checked, bound, void, rounding)
            if lane is not None:
                self._earliest = Breach(number, float(checked[lane]), float(bound[lane]))

    def breach(self) -> Breach | None:
        """Return the earliest round in which the bound was broken, if there was one."""
        if self._sums is None:
            return self._earliest
        rounds = np.flatnonzero((self._sums[0] > 1) & (self._sums[1] == 0))
        if not len(rounds):
            return None
        games, sums = self._sums[0, rounds], self._sums[2:, rounds]
        mean, square, bound, rounding = sums / games
        variance = np.maximum(square - mean**2, 0) * games / (games - 1)
        # A few games may agree in their first rounds by luck, so no round is taken to vary by
        # less than its share of the whole game's variance.
        variance = np.maximum(variance, variance[-1] / (rounds[-1] + 1))
        errors = _standard_errors(int(games.min()) - 1, len(rounds))
        broken = breaks(mean - errors * np.sqrt(variance / games), bound, rounding)
        if not broken.any():
            return None
        first = broken.argmax()
        return Breach(int(rounds[first]) + 1, float(mean[first]), float(bound[first]))

    def _add_to_sums(
        self, number: int, checked: Floats, bound: Floats, void: Bools, rounding: Floats
    ) -> None:
        if self._sums is None:
            self._sums = np.zeros((6, self._rounds))
        rows = (np.ones_like(checked), void, checked, checked**2, bound, rounding)
        self._sums[:, number - 1] += np.sum(rows, axis=1)


def worst_breach(checked: Floats, bound: Floats, void: Bools, rounding: Floats) -> int | None:
    """Return the game that is farthest above its bound, or None if no game breaks it."""
    excess = np.where(breaks(checked, bound, rounding) & ~void, checked - bound, 0)
    return int(excess.argmax()) if excess.any() else None


def _standard_errors(freedom: int, tests: int) -> float:
    """Return by how many standard errors a mean must exceed its bound, over `tests` rounds.

    The 2.5% chance of a false alarm is shared among the rounds. Wallace's (1959) inequality turns
    the normal quantile into one that is no less than Student's with `freedom` degrees of freedom.
    """
    z = NormalDist().inv_cdf(1 - 0.025 / tests)
    return sqrt(freedom * expm1(z**2 / (freedom - 0.5)))

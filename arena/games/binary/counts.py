"""Works out the worst labels for a learner whose odds depend only on how many 1s it has seen.

A table of odds is an array `[n, k]`: the odds after k ones in n rounds. A set of sequences is an
array `[round, sequence]`. The *lead* is the number of 1s so far, less the number of 0s.
"""

import numpy as np

from arena.referee.scoring import Moves
from arena.rules.arrays import Bools, Floats, Ints

LARGEST_GUESSED_STEP = 0.05
"""Odds are guessed only between two known ones that differ by at most this."""


class SeenOdds:
    """The odds that a learner has played so far, and whether the counts explain them."""

    def __init__(self, rounds: int) -> None:
        self.odds = np.full((rounds, rounds), np.nan)
        self.counts_suffice = True
        """Whether the odds have been the same whenever the counts were."""
        self.ones: Ints | int = 0

    def add(self, block: Moves, rows: slice) -> None:
        """Take in the next rounds of a batch, or the first rounds of a new one."""
        if not self.counts_suffice:
            return
        ones_after = block.label.cumsum(axis=0) + (self.ones if rows.start else 0)
        self.ones = ones_after[-1]
        cells = np.arange(rows.start, rows.stop)[:, None], ones_after - block.label
        earlier = self.odds[cells]
        self.odds[cells] = block.move  # Lanes that meet in a cell overwrite one another here.
        for other in (earlier, self.odds[cells]):
            self.counts_suffice &= not (np.abs(other - block.move) > 1e-9).any()

    def knows(self, labels: Bools) -> bool:
        """Return whether the odds have been seen at every count that these labels pass through."""
        return not np.isnan(self.odds[np.arange(len(labels)), labels.cumsum() - labels]).any()

    def interpolated(self) -> Floats | None:
        """Return the table with straight lines across its gaps, or None if a gap is too steep."""
        table = np.zeros_like(self.odds)
        for n, row in enumerate(self.odds):
            known = np.flatnonzero(~np.isnan(row))
            across_gaps = np.diff(row[known])[np.diff(known) > 1]
            if not len(known) or (np.abs(across_gaps) > LARGEST_GUESSED_STEP).any():
                return None
            table[n, : n + 1] = np.interp(np.arange(n + 1), known, row[known])
        return table


def stairs(rounds: int) -> Bools:
    """Return sequences that together visit every count. Sequence k is k ones and then zeros."""
    return np.arange(rounds)[:, None] < np.arange(rounds + 1)


def held_leads(rounds: int) -> Bools:
    """Return sequences that each build up a lead and then hold it, by alternating.

    They visit every lead up to 64. Beyond that, where odds change slowly, they are further apart.

    >>> held_leads(4).T.astype(int).tolist()
    [[1, 0, 1, 0], [1, 1, 1, 0], [1, 1, 1, 1], [0, 1, 0, 1], [0, 0, 0, 1], [0, 0, 0, 0]]
    """
    leads = [1]
    while leads[-1] < rounds:
        leads.append(leads[-1] + 2 * max(1, leads[-1] // 32))
    since = np.arange(rounds)[:, None] - np.array(leads)
    ones_ahead = (since < 0) | (since % 2 == 1)
    return np.hstack([ones_ahead, ~ones_ahead])


def around(labels: Bools, width: int = 16) -> Bools:
    """Return sequences that run beside these labels, with up to `width` more or fewer 1s so far."""
    ones = np.append(0, labels.cumsum())[:, None] + np.arange(-width, width + 1)
    possible = ones.clip(0, np.arange(len(ones))[:, None])
    return np.asarray(np.diff(possible, axis=0), dtype=bool)


def best_response(odds: Floats) -> Bools:
    """Return the worst labels for a learner that plays `odds[n, k]` after k ones in n rounds.

    This is backward induction: `value[k]` is the most regret that can still be forced after k ones.
    """
    rounds = len(odds)
    ones = np.arange(rounds + 1)
    value = -np.minimum(ones, rounds - ones).astype(float)
    plays_one = []
    for n in reversed(range(rounds)):
        p = odds[n, : n + 1]
        zero, one = p + value[:-1], 1 - p + value[1:]
        plays_one.append(one > zero + 1e-12)  # Ties all go one way, which keeps a pattern plain.
        value = np.maximum(zero, one)
    labels = np.zeros(rounds, dtype=bool)
    k = 0
    for n, choice in enumerate(reversed(plays_one)):
        labels[n] = choice[k]
        k += int(choice[k])
    return labels

"""Collects a match's scores over time, averaged over its games."""

from dataclasses import dataclass

import numpy as np

from arena.referee.intervals import student_t
from arena.referee.scoring import Score
from arena.rules.arrays import Floats, Ints

MOST_COMPARATORS = 32


@dataclass(frozen=True, eq=False)
class Curves:
    """Running totals after each of `rounds`, as means over the games.

    A game that is shorter than the others keeps its final score. A game without a comparator
    has no regret, and its `margin` is that of the loss.
    """

    table: Floats
    """The curves, with a row for each property below, and then each comparator's loss if kept."""
    compared: bool
    """True if the game has a comparator."""
    pseudo_regret: Floats | None = None
    """Regret by the true means. Only a single match keeps it, if the adversary told the means."""
    names: tuple[str, ...] | None = None
    """The recorded data's name for each row of `expert_losses`."""

    @property
    def rounds(self) -> Ints:
        """The numbers of the rounds after which the curves have a point."""
        return np.asarray(self.table[0], dtype=np.int64)

    @property
    def margin(self) -> Floats:
        """Half the width of the 95% band around `regret`."""
        return np.asarray(self.table[1])

    @property
    def loss(self) -> Floats:
        """The loss of the learner's draws."""
        return np.asarray(self.table[2])

    @property
    def expected_loss(self) -> Floats:
        """The loss of the learner's odds."""
        return np.asarray(self.table[3])

    @property
    def regret(self) -> Floats | None:
        """The learner's regret, or None in a game without a comparator."""
        return self.table[4] if self.compared else None

    @property
    def best_loss(self) -> Floats | None:
        """The loss of the comparator that is best so far, or None in a game without one."""
        return self.table[5] if self.compared else None

    @property
    def expert_losses(self) -> Floats | None:
        """Each expert's loss `[expert, point]`, in a single match with at most 32 of them."""
        return self.table[6:] if len(self.table) > 7 else None


def spread_marks(rounds: int, points: int) -> Ints:
    """Return at most `points` evenly spaced rounds, ending with the last.

    >>> spread_marks(100, 4).tolist()
    [25, 50, 75, 100]
    """
    points = min(points, rounds)
    return np.arange(1, points + 1) * rounds // points


class CurveSums:
    """Adds up the scores of every batch at the marked rounds."""

    def __init__(self, marks: Ints, with_comparators: bool) -> None:
        self.marks = marks
        self.with_comparators = with_comparators
        self.sums: Floats | None = None
        self.compared = False
        self.pseudo_regret: Floats | None = None

    def add(self, score: Score, last_round: int) -> None:
        """Take in a block's score; the games end at `last_round`."""
        regret, best = score.regret, score.best_loss
        self.compared = regret is not None
        if regret is None or best is None:
            regret, best = score.loss, np.zeros_like(score.loss)
        series = (score.loss, score.expected_loss, regret, best)
        sums = np.array([np.einsum("ml,ml->m", regret, regret), *(s.sum(axis=1) for s in series)])
        if (
            self.with_comparators
            and score.comparator_losses is not None
            and score.comparator_losses.shape[2] <= MOST_COMPARATORS
        ):
            sums = np.concatenate([sums, score.comparator_losses.sum(axis=1).T])
        if self.sums is None:
            self.sums = np.zeros((len(sums), len(self.marks)))
        first = self.marks.searchsorted(score.rounds[0])
        after = self.marks.searchsorted(score.rounds[-1], side="right")
        self.sums[:, first:after] += sums[:, : after - first]
        if self.with_comparators and score.pseudo_regret is not None:
            if self.pseudo_regret is None:
                self.pseudo_regret = np.zeros(len(self.marks))
            self.pseudo_regret[first:after] += score.pseudo_regret.sum(axis=1)[: after - first]
        if score.rounds[-1] == last_round:
            self.sums[:, after:] += sums[:, -1:]

    def curves(
        self, games: int, dtype: type = np.float64, names: tuple[str, ...] | None = None
    ) -> Curves:
        """Return the means over so many games, as `dtype` if they fit, with the experts' names."""
        assert self.sums is not None
        means = self.sums / games
        variance = np.maximum(means[0] - means[3] ** 2, 0)
        means[0] = student_t(games - 1) * np.sqrt(variance / (games - 1)) if games > 1 else 0
        table = np.vstack([self.marks, means])
        fits = np.abs(table).max() < np.finfo(dtype).max
        pseudo = None if self.pseudo_regret is None else self.pseudo_regret / games
        comparators = len(table) - 6
        if comparators < 2 or len(names or ()) != comparators:
            names = None
        return Curves(table.astype(dtype) if fits else table, self.compared, pseudo, names)

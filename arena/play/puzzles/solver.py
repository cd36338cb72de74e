"""Solve a level exactly, by playing every legal tape, and set its marks from the result."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arena.play.puzzles.decks import TOO_LARGE
from arena.play.puzzles.level import Level, Tape
from arena.play.puzzles.playback import END, Playback
from arena.play.puzzles.tricks import OBVIOUS, tricks
from arena.rules.arrays import Array, Floats
from arena.rules.errors import UsageError
from arena.rules.players import LanePlayer
from arena.rules.registry import GAMES

MOST_ROUNDS_PLAYED = 1 << 25
"""The solver plays at most this many rounds in all, which takes some seconds."""
SLOW_LEARNER = 16
"""A round counts this many times if its learner is a plugin, or plays one game at a time."""
TIE = 1e-9
"""Scores that differ by less than this are equal."""


@dataclass(frozen=True)
class Marks:
    """The scores that earn one, two and three stars. Some tape reaches each of them exactly."""

    stars: tuple[float, float, float]
    sign: int
    places: int
    """The number of decimals to show, which tells the optimum from the next best score."""

    @classmethod
    def set(cls, merits: Floats, ghost: float, known: Sequence[float], sign: int) -> "Marks":
        """Set the marks, given the merits of every tape, of the ghost and of the known tricks.

        One star beats the ghost, and three reach the optimum. Two stars are at least halfway
        there, and beat every trick that falls short, unless only the optimum does. To beat a
        score is to beat it as it is shown.
        """
        ordered = np.sort(merits)
        values = ordered[np.diff(ordered, append=np.inf) > TIE]
        last, places = len(values) - 1, 2
        while places < 4 and last and len({*values[-2:].round(places)}) == 1:
            places += 1
        shown = values.round(places)

        def above(merit: float) -> int:
            return min(last, int(shown.searchsorted(np.round(merit, places), "right")))

        first = above(ghost)
        halfway = int(shown.searchsorted(np.round((values[first] + values[last]) / 2, places)))
        tricks = [above(merit) for merit in known if merit < values[last] - TIE]
        second = max(first, min(last - 1, max([halfway, *tricks])))
        chosen = values[[first, second, last]]
        one, two, three = (float(sign * merit) + 0.0 for merit in chosen)
        return cls((one, two, three), sign, places)

    def earned(self, score: float) -> int:
        """Count the marks that a score reaches."""
        return sum(self.sign * (score - mark) >= -TIE for mark in self.stars)


class Solution:
    """Every tape of a level with its score.

    >>> from arena.play.puzzles.files import parse_level
    >>> level = parse_level('learner = "hedge"\\nrounds = 10\\ngoal = "most"', "mine")
    >>> solution = Solution(Playback(level))
    >>> round(solution.best, 3), level.deck.write(solution.tape)
    (1.637, '0101010000')
    """

    def __init__(self, playback: Playback) -> None:
        self.level = level = playback.level
        self.tapes = every_tape(level)
        self.merits = level.sign * playback.scores(self.tapes)
        top = int(np.argmax(self.merits >= self.merits.max() - TIE))
        self._refuse_luck(playback, top)
        self.best = level.sign * float(self.merits[top]) + 0.0
        self.tape = self._tape(top)
        self.tricks = {
            name: max(tapes, key=lambda tape: round(self.merit(tape), 9))
            for name, tapes in tricks(playback).items()
        }
        """The best tape of each well-known way to play."""
        self.ghost = self._ghost()
        known = [self.merit(tape) for tape in self.tricks.values()]
        self.marks = Marks.set(self.merits, self.merit(self.ghost), known, level.sign)

    def merit(self, start: Tape) -> float:
        """Give the greatest merit of the tapes that start with these cards."""

        def cut(row: Array) -> Tape:
            return tuple(row[: len(start)].tolist())

        rows: Sequence[Array] = self.tapes  # type: ignore[assignment]
        low, high = bisect_left(rows, start, key=cut), bisect_right(rows, start, key=cut)
        return float(self.merits[low:high].max())

    def is_optimal(self, start: Tape) -> bool:
        """Say whether the optimum can still be reached after these cards."""
        return self.merit(start) >= self.level.sign * self.best - TIE

    def first_slip(self, tape: Tape) -> int | None:
        """Find the round, counted from 0, whose move put the optimum out of reach."""
        return next((t for t in range(len(tape)) if not self.is_optimal(tape[: t + 1])), None)

    def _tape(self, row: int) -> Tape:
        return tuple(card for card in self.tapes[row].tolist() if card != END)

    def _ghost(self) -> Tape:
        """Choose the best obvious play that falls short, or else a tape of middling merit."""
        if short := [self.tricks[n] for n in OBVIOUS if not self.is_optimal(self.tricks[n])]:
            return max(short, key=self.merit)
        rows = np.flatnonzero(self.merits < self.merits.max() - TIE)
        if not len(rows):
            return self.tricks[OBVIOUS[0]]
        return self._tape(rows[np.argsort(self.merits[rows], kind="stable")[len(rows) // 2]])

    def _refuse_luck(self, playback: Playback, top: int) -> None:
        """Play some tapes again with other coins, since a mark must not depend on them."""
        rows = [top, *np.random.default_rng(0).integers(len(self.tapes), size=63)]
        again = self.level.sign * playback.scores(self.tapes[rows], seed=1)
        if not np.allclose(again, self.merits[rows], rtol=TIE, atol=TIE):
            names = " or ".join(spec.name for spec in self.level.learners)
            raise UsageError(
                f"{self.level.name}: the odds of {names} depend on chance, so one tape has no one "
                "score; choose a learner whose odds depend only on the tape"
            )


def every_tape(level: Level) -> Array:
    """List the finished tapes `[tape, round]` in dictionary order, or refuse if they are many."""
    most = most_tapes(level)
    tapes = np.zeros((1, 0), dtype=np.int8)
    for played in range(level.rules.rounds):
        allowed = level.allowed(tapes)
        if played:
            allowed[tapes[:, -1] == END] = False
        ended = ~allowed.any(axis=1)
        if np.count_nonzero(allowed) + np.count_nonzero(ended) > most:
            raise UsageError(
                f"{level.place}: {TOO_LARGE}: it has more than {most:,} tapes; "
                "use fewer rounds or fewer cards, or lock some rounds"
            )
        rows, cards = np.column_stack([ended, allowed]).nonzero()
        tapes = np.column_stack([tapes[rows], (cards + END).astype(np.int8)])
    return tapes


def most_tapes(level: Level) -> int:
    """Say how many tapes the solver is willing to play against a level's learners."""
    rules, cost = level.rules, 0
    for spec in level.learners:
        quick = spec.installed and issubclass(getattr(spec, "strategy", object), LanePlayer)
        cost += 1 if quick else SLOW_LEARNER
    width = max(1, GAMES[rules.game].footprint(rules) // 8)
    return MOST_ROUNDS_PLAYED // (cost * width * rules.rounds)

"""Play many tapes at once against a level's learners, through the ordinary referee."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from arena.play.puzzles.level import Level, Tape
from arena.referee.factories import Batch, LocalFactory, split
from arena.referee.match import most_lanes
from arena.referee.recording import Recording
from arena.referee.referee import Referee
from arena.rules.arrays import Array, Floats
from arena.rules.values import Rules

END = -1
"""In an array of tapes, this fills the rounds after a short tape's end."""


@dataclass(frozen=True, eq=False)
class Trace:
    """How one tape went. Each total starts with a 0, for the time before round 1."""

    tape: Tape
    moves: Floats
    """`moves[learner, round]` is what that learner played."""
    losses: Floats
    """`losses[learner, t]` is that learner's expected loss after t rounds."""
    best_losses: Floats
    scores: Floats

    @property
    def score(self) -> float:
        """The score after the last round."""
        return float(self.scores[-1])


class Playback:
    """Holds a level's learners ready. A plugin stays in its sandbox until `close`."""

    def __init__(self, level: Level) -> None:
        self.level = level
        with ExitStack() as stack:
            self.factories = [stack.enter_context(s.open(level.limits)) for s in level.learners]
            self.close = stack.pop_all().close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def scores(self, tapes: Array, seed: int = 0) -> Floats:
        """Score each of `tapes[tape, round]`. All of them share one time limit."""
        self.restart_clocks()
        scores, lengths = np.zeros(len(tapes)), (tapes != END).sum(axis=1, dtype=np.int8)
        lanes = min(most_lanes(learner, self.level.rules) for learner in self.factories)
        for length in np.flatnonzero(np.bincount(lengths)).tolist():
            rows = np.flatnonzero(lengths == length)
            for batch in split(self.level.rules, len(rows), most=lanes):
                some = rows[batch.first : batch.first + batch.lanes]
                scores[some] = self.level.scores(*self.play(tapes[some, :length], seed))
        return scores

    def play(
        self, tapes: Array, seed: int = 0, rules: Rules | None = None
    ) -> tuple[Floats, Floats]:
        """Play a batch of tapes that have one length, and give their `totals` at the end."""
        referees = self.referees(tapes, seed, rules)
        for referee in referees:
            referee.play_until(tapes.shape[1])
        return totals(referees)

    def traces(self, tapes: Sequence[Tape]) -> list[Trace]:
        """Play a few tapes of any lengths side by side, and keep every round."""
        self.restart_clocks()
        longest = max(1, *map(len, tapes))
        # A short tape repeats its last card, which is always truthful, until the longest is over.
        padded = np.array([tape + (tape[-1:] or (0,)) * (longest - len(tape)) for tape in tapes])
        referees = self.referees(padded)
        losses = np.zeros((len(tapes), len(referees), longest + 1))
        best_losses, moves = np.zeros((len(tapes), longest + 1)), []
        for t in range(1, longest + 1):
            for referee in referees:
                referee.pose()
                referee.commit()
                referee.reveal()
            moves.append([np.array(referee.move) for referee in referees])
            loss, best_losses[:, t] = totals(referees)
            losses[:, :, t] = loss.T
        played = np.swapaxes(np.array(moves), 0, 2)
        traces = []
        for lane, tape in enumerate(tapes):
            own, best = losses[lane, :, : len(tape) + 1], best_losses[lane, : len(tape) + 1]
            scores = self.level.scores(own, best)
            traces.append(Trace(tape, played[lane, :, : len(tape)], own, best, scores))
        return traces

    def referees(self, tapes: Array, seed: int = 0, rules: Rules | None = None) -> list[Referee]:
        """Give each learner a referee with one lane for each of `tapes[tape, round]`.

        The rules are the level's, unless others are given.
        """
        deck, batch = self.level.deck, Batch(rules or self.level.rules, len(tapes))
        order = np.ascontiguousarray(tapes.T, dtype=np.int64)
        adversary = LocalFactory("tape", partial(Recording, deck.instances, deck.labels, order))
        return [Referee(learner, adversary, batch, seed) for learner in self.factories]

    def restart_clocks(self) -> None:
        """Give each plugin its whole time limit again."""
        for factory in self.factories:
            factory.restart_clock()


def totals(referees: Sequence[Referee]) -> tuple[Floats, Floats]:
    """Give the expected losses so far, `[learner, lane]`, and the comparator's, `[lane]`."""
    scores = [referee.score() for referee in referees]
    losses, best = np.array([score.expected_loss[-1] for score in scores]), scores[0].best_loss
    return losses, np.zeros(losses.shape[1]) if best is None else best[-1]

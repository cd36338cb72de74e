"""The search's tactics for Cover's game, in which the worst sequence of bits can often be proved.

A set of sequences is an array `[round, sequence]`.
"""

from collections.abc import Iterator
from math import log, sqrt

import numpy as np

from arena.games.binary.counts import SeenOdds, around, best_response, held_leads, stairs
from arena.games.binary.label_tactics import BITS, Contradict, Labels, Proportion, Swing
from arena.referee.factories import Batch, PlayerFactory
from arena.referee.recording import Recording
from arena.referee.referee import Referee
from arena.referee.scoring import Moves
from arena.rules.adapters import start_player
from arena.rules.arrays import Array, Bools, Floats
from arena.rules.players import LanePlayer
from arena.search.bounds.exact import SequenceCheck
from arena.search.mutation import MOST_PHASES
from arena.search.spaces import Space, Span
from arena.search.tactics import Phase, Script, Tactics
from arena.search.trials import Trials, Watch

MOST_ENUMERATED = 16
"""Up to this many rounds, every sequence of labels is played."""
MOST_COUNTED = 5_000
"""Up to this many rounds, the best response is worked out. Its cost grows with their square."""
MOST_NOTICED = 2_000
"""Up to this many rounds, the search checks whether only counts matter to the learner."""
MOST_GUESSES = 5
LONGEST_PATTERN = 6


class ConstantsTactics(Tactics):
    """The tactics of `binary` on the two constant hypotheses, with two exact solvers.

    A short game is solved by playing every sequence. A longer one is solved by dynamic
    programming, if the learner's odds depend only on how many 1s it has seen.
    """

    plays = BITS
    edits_games = True

    seen: SeenOdds | None = None

    def space(self) -> Space:
        return Space(Span(0, 0, step=1), Span(0, 1, step=1))

    def openings(self) -> Iterator[Script]:
        rounds, script = self.rules.rounds, self.script
        root = sqrt(rounds * (1 + log(2)))
        zero, one = Labels.step(labels=[0]), Labels.step(labels=[1])
        contrarian = Contradict.step(threshold=0.5)
        yield script(contrarian, -1.5 * root, one)
        yield script(contrarian)
        yield script(zero, 0.25 * rounds, one)
        yield script(Proportion.step(ones=0.75))
        yield script(contrarian, 0.7 * rounds, zero)
        yield script(one, 0.45 * rounds, zero)
        yield script(Proportion.step(ones=0.4))
        yield script(one)
        yield script(Swing.step(low=0.2, high=0.8))
        yield script(Labels.step(labels=[1, 0]))
        yield script(Proportion.step(ones=0.45), 0.7 * rounds, one)
        yield script(zero, 0.05 * rounds, one)
        for tail in (0.5, 1, 2, 3):
            for last in (zero, one):
                yield script(contrarian, -tail * root, last)
                yield script(last, tail * root, contrarian)
                yield script(last, tail * root, one if last is zero else zero)

    def solve(self, trials: Trials) -> Script | None:
        rounds, check = self.rules.rounds, SequenceCheck()
        if self.rules.sees == "draw":
            return None
        if rounds <= MOST_ENUMERATED:
            labels = self._best_of_all(trials, check)
        elif trials.learner.counts_only and rounds <= MOST_COUNTED:
            labels = self._response(trials, check)
        else:
            return None
        if check.worst is not None:
            trials.breaking = self.transcribe(None, check.worst)
        return None if labels is None or trials.randomized else self.transcribe(None, labels)

    def notice(self, block: Moves, rows: slice, lanes: slice) -> None:
        if self.rules.rounds <= MOST_NOTICED:
            self.seen = self.seen or SeenOdds(self.rules.rounds)
            self.seen.add(block, rows)

    def settle(self, trials: Trials, games: int) -> Script | None:
        """Return the best response, if only counts have mattered to the learner in every game.

        A shorter game is settled only if the match's own can be, which otherwise starts from it.
        """
        rounds, seen = self.rules.rounds, self.seen
        if self.rules.sees == "draw" or not (seen and seen.counts_suffice) or trials.randomized:
            return None
        if trials.rules.rounds > min(games, MOST_NOTICED) or not trials.has_time_for(rounds**2):
            return None
        labels = self._guessed_response(trials, seen) if rounds > games // 4 else None
        if labels is None and seen.counts_suffice:
            labels = self._response(trials)
        if labels is None or not seen.counts_suffice:
            return None
        return self.tidy(self.transcribe(None, labels))

    def suggest(self, trials: Trials, games: int) -> Iterator[Script]:
        """Try the best response. It assumes that only counts matter, so here it is not a proof."""
        affordable = self.rules.rounds <= min(games, MOST_COUNTED)
        if (
            affordable
            and self.rules.sees != "draw"
            and (labels := self._response(trials)) is not None
        ):
            yield self.tidy(self.transcribe(None, labels))

    def transcribe(self, instances: Array | None, labels: Array) -> Script:
        return self.script(Labels.step(labels=labels.astype(int).tolist()))

    def tidy(self, script: Script) -> Script:
        """Rewrite a list of labels as a few phases that each repeat a short pattern, if
        possible.
        """
        [(_, [step]), *others] = script
        if others or step.tactic is not Labels or len(step.values[0]) != self.rules.rounds:
            return script
        rest = np.array(step.values[0])
        phases: list[Phase] = []
        while len(rest) and len(phases) < MOST_PHASES:
            runs = {period: _repeats(rest, period) for period in range(1, LONGEST_PATTERN + 1)}
            period = max(runs, key=lambda period: runs[period] - period)
            phases.append(Phase(runs[period], (Labels.step(labels=rest[:period].tolist()),)))
            rest = rest[runs[period] :]
        return script if len(rest) else tuple(phases)

    def _best_of_all(self, trials: Trials, check: SequenceCheck) -> Bools | None:
        """Play every sequence, and return the worst. Return None for a randomized or slow learner.

        Neighbouring sequences share long prefixes, so a learner's own randomness soon shows.
        """
        rounds = self.rules.rounds
        every = np.asarray(np.arange(2**rounds) >> np.arange(rounds)[::-1, None] & 1, dtype=bool)
        regrets: list[float] = []
        for figures in self._play(trials, every, check):
            regrets += figures.round(9).tolist()
            if trials.randomized:
                return None
        whole = len(regrets) == 2**rounds
        for length in range(1, rounds if check.anytime else 1):
            beginnings = every[:, :: 2 ** (rounds - length)]
            with trials.stopping(length):
                whole &= sum(map(len, self._play(trials, beginnings, check))) == 2**length
        return every[:, np.argmax(regrets)] if whole else None

    def _play(
        self,
        trials: Trials,
        sequences: Bools,
        check: SequenceCheck | None,
        watch: Watch | None = None,
    ) -> Iterator[Floats]:
        """Yield the regrets of these sequences in batches, and show each batch to the check."""

        def ended(referee: Referee, lanes: slice) -> None:
            if check:
                check.add(referee, sequences[:, lanes])

        count = sequences.shape[1]
        return trials.batches(
            self, count, lambda lanes: Sequences(sequences[:, lanes]), watch, ended
        )

    def _guessed_response(self, trials: Trials, seen: SeenOdds) -> Bools | None:
        """Return the best response after reading only some odds, or None if they are not smooth.

        The rest are interpolated. Games are played around each response, until one needs no guess.
        """
        sequences = held_leads(self.rules.rounds)
        for _ in range(MOST_GUESSES):
            played = sum(map(len, self._play(trials, sequences, None, self.notice)))
            odds = seen.interpolated()
            if odds is None or not seen.counts_suffice or played < sequences.shape[1]:
                return None
            if seen.knows(labels := best_response(odds)):
                return labels
            sequences = around(labels)
        return None

    def _response(self, trials: Trials, check: SequenceCheck | None = None) -> Bools | None:
        """Read off the learner's odds after every count of 1s, and return the best response."""
        rounds = self.rules.rounds
        odds, played = np.empty((rounds, rounds + 1)), 0

        def watch(block: Moves, rows: slice, lanes: slice) -> None:
            odds[rows, lanes] = block.move
            if self.seen:
                self.seen.add(block, rows)

        for part in self._play(trials, stairs(rounds), check, watch):
            played += len(part)
        return best_response(odds) if played > rounds else None


class Sequences(PlayerFactory):
    """Plays one sequence in each lane."""

    name = "sequences"

    def __init__(self, labels: Bools) -> None:
        self.labels = labels.astype(np.int64, order="C")

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        return start_player(lambda: Recording(None, self.labels), batch.rules, batch.lanes, seed)


def _repeats(labels: Array, period: int) -> int:
    """Count the rounds for which the labels go on repeating their first `period`."""
    same = np.append(labels[period:] == labels[:-period], False)
    return min(len(labels), period + int(same.argmin()))

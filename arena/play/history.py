"""Keeps the rounds of one game, and the referee's score after each."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from arena.play.commitments import seal
from arena.referee.replays import Replay
from arena.referee.scoring import Score
from arena.rules.arrays import Array, Floats
from arena.rules.errors import Role
from arena.rules.guarantee import Guarantee
from arena.rules.registry import GAMES
from arena.rules.values import Rules


@dataclass(frozen=True, eq=False)
class Round:
    """One round, without the lane axis. What has not happened yet, or is hidden, is None."""

    number: int
    instance: Any = None
    x: Any = None
    shown: Any = None
    move: Any = None
    draw: Any = None
    label: Any = None
    seal: str = ""
    salt: str = ""


@dataclass(frozen=True, eq=False)
class Standing:
    """The totals of one game after some round."""

    loss: float = 0.0
    expected_loss: float = 0.0
    regret: float = 0.0
    """The regret so far. In a game without a comparator, this repeats the loss."""
    best_loss: float = 0.0
    comparator_losses: Floats | None = None
    """Each hypothesis's or expert's total loss; None before round 1."""

    @classmethod
    def of(cls, score: Score, mark: int = -1) -> "Standing":
        """Return the totals of a score's first game at one of its marks, by default the last."""
        at = slice(mark, mark + 1 or None)
        best = None if score.best_loss is None else score.best_loss[at]
        one = Score(
            score.sees, score.rounds[at], score.loss[at], score.expected_loss[at], None, best
        )
        return cls(
            one.loss.item(),
            one.expected_loss.item(),
            charted(one).item(),
            0.0 if best is None else best.item(),
            None if score.comparator_losses is None else score.comparator_losses[mark, 0].copy(),
        )


def charted(score: Score) -> Floats:
    """Return the figure that the chart draws: the regret or, in a game without one, the loss."""
    return score.loss if score.regret is None else score.regret


def charted_bound(claim: Guarantee | None, rules: Rules, best_loss: float) -> float | None:
    """Return the learner's bound on the chart's scale, or None if it does not limit that line.

    For example, a bound on expected regret is never set against sampled regret, which may cross it.
    """
    if claim is None or np.any(claim.void):
        return None
    on_expectation = claim.on in ("expected_regret", "expected_loss", "pseudo_regret")
    if GAMES[rules.game].randomized:
        if rules.sees == "draw" and (on_expectation or claim.on_average):
            return None
        # A bound on the loss limits its expectation too; one on sampled regret may only be likely.
        if rules.sees != "draw" and claim.on == "sampled_regret":
            return None
    bound = float(np.ravel(claim.bound)[0])
    return bound if claim.on.endswith("regret") else bound - best_loss


class Column:
    """An array that grows by rows. One thread may append while another reads."""

    def __init__(self, rows: Array | None = None) -> None:
        self.room = np.empty(0) if rows is None else rows
        self.count = len(self.room)

    def append(self, row: Any) -> None:
        """Add a row, and double the room if it is full."""
        if not self.count:
            self.room = np.asarray(row)[None].copy()
        elif self.count == len(self.room):
            self.room = np.concatenate([self.room, self.room])
        self.room[self.count] = row
        self.count += 1

    @property
    def rows(self) -> Array:
        """The rows that have been added so far."""
        count = self.count
        return self.room[:count]


class ChartLine:
    """A line of the chart, which has a value after some of the rounds."""

    def __init__(self, rounds: Array | None = None, values: Array | None = None) -> None:
        self.rounds, self.values = Column(rounds), Column(values)

    def append(self, round: int, value: float) -> None:
        """Add the value after a round that is later than all earlier ones."""
        self.values.append(value)
        self.rounds.append(round)

    def until(self, round: int) -> tuple[Array, Array]:
        """Return the rounds up to and including `round`, and their values."""
        rounds = self.rounds.rows
        count = rounds.searchsorted(round, side="right")
        return rounds[:count], self.values.rows[:count]


class History:
    """The finished rounds of a game, in columns `[round, ...]`, and the lines of its chart.

    A board reads only the first `state.played` rows, since another thread may be adding more.
    """

    def __init__(self, rules: Rules, replay: Replay | None = None) -> None:
        self.rules = rules
        self.game = GAMES[rules.game](rules, 1)
        self.instances = Column(replay.instances if replay else None)
        self.moves = Column(replay.moves if replay else None)
        self.draws = Column(replay.draws if replay else None)
        self.labels = Column(replay.labels if replay else None)
        self.salts = list(replay.salts if replay else ())
        self.regret = ChartLine()
        self.bound = ChartLine()
        # Each frame asks again, and what a long ranking showed is slow to work out.
        self.round = lru_cache(maxsize=32)(self._round)

    def __len__(self) -> int:
        return self.labels.count

    def add(self, played: Round) -> None:
        """Record a finished round."""
        if played.instance is not None:
            self.instances.append(played.instance)
        self.moves.append(played.move)
        self.draws.append(played.draw)
        self.salts.append(played.salt)
        self.labels.append(played.label)

    def note_bound(self, number: int, claim: Guarantee | None, best_loss: float) -> None:
        """Chart the learner's bound after round `number`. A bound that has become void
        is erased.
        """
        if (bound := charted_bound(claim, self.rules, best_loss)) is not None:
            self.bound.append(number, bound)
        elif self.bound.rounds.count:
            self.bound = ChartLine()

    def _round(self, number: int) -> Round:
        """Return a finished round, counted from 1."""
        row = slice(number - 1, number)
        instance = self.instances.rows[row] if self.instances.count else None
        move, draw = self.moves.rows[row], self.draws.rows[row]
        shown = self.game.show_odds(move) if self.rules.sees == "odds" else None
        if self.rules.sees == "draw":
            shown = self.game.show_draw(move, draw)
        salt = self.salts[number - 1] if self.salts else ""
        parts = instance, self.game.x(instance), shown, move, draw, self.labels.rows[row]
        instance, x, shown, move, draw, label = map(first_lane, parts)
        return Round(number, instance, x, shown, move, draw, label, seal(draw, salt), salt)

    def gain(self, number: int) -> float | None:
        """Return what a round added to the score, or None if a long replay did not keep that."""
        rounds, scores = self.regret.until(number)
        if number == 1 and len(rounds):
            return float(scores[0])
        if rounds[-2:].tolist() == [number - 1, number]:
            return float(scores[-1] - scores[-2])
        return None

    def learner_won(self, number: int) -> bool:
        """Return True unless a round raised the score. A toss that does not score has no say."""
        gain = self.gain(number)
        if gain is None:
            row = slice(number - 1, number)
            parts = (column.rows[row, None] for column in (self.moves, self.draws, self.labels))
            sampled, expected = self.game.losses(*parts)
            return bool((sampled if self.rules.sees == "draw" else expected).item() < 0.5)
        return gain < 1e-9

    def went_well(self, number: int, seat: Role | None) -> bool:
        """Return True if a round went the person's way or, if they only watch, the learner's."""
        return self.learner_won(number) != (seat == "adversary")

    def recent(self, played: int, count: int) -> list[Round]:
        """Return at most `count` rounds that end with round `played`, oldest first."""
        return [self.round(n) for n in range(max(1, played - count + 1), played + 1)]

    def replay(self) -> Replay:
        """Return the game so far, in the form that a results file keeps."""
        instances = self.instances.rows if self.instances.count else None
        moves, draws, labels = self.moves.rows, self.draws.rows, self.labels.rows
        return Replay(self.rules, instances, moves, draws, labels, salts=tuple(self.salts))


def first_lane(lanes: Array | None) -> Any:
    """Return the first game's share of an array, as a plain number or a row."""
    if lanes is None:
        return None
    return lanes[0].item() if lanes.ndim == 1 else lanes[0].copy()

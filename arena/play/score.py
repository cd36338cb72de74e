"""Compares the score of a game of free play with its targets, and says how it did."""

from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from arena.play.views import Tone
from arena.play.words import figure, say
from arena.rules.arrays import exceeds
from arena.rules.errors import Role


@dataclass(frozen=True)
class Result:
    """How a finished game counts. `arena.play.luck.result_of` works this out."""

    score: float
    """The regret of this very game."""
    counted: float | None
    """What the person's moves are worth without luck, or None if that cannot be told."""
    practice: bool = False
    """True if the score is not to be compared with anything, as after a look at a hidden coin."""
    foul: str = ""
    """A sentence on a rule that the person broke, if that is why the game is only practice."""


@dataclass
class ScoreKeeper:
    """Compare a person's regret with their own best, with par and with a friend's challenge.

    Each front end stores one JSON table of bests, and chooses the `key` of a game in it.

    >>> keeper = ScoreKeeper("adversary", "hedge", par=2.5)
    >>> keeper.read('{"hedge": 1.0}')
    >>> keeper.finish(Result(2.0, counted=2.0))
    >>> keeper.record, keeper.made_par, keeper.saved
    (True, False, '{"hedge":2.0}')
    """

    seat: Role
    key: str
    par: float | None = None
    challenge: float | None = None
    bests: dict[str, float] = field(default_factory=dict)
    result: Result | None = None
    """The game's result, once it is finished."""
    record: bool = False
    """True if the finished game beat an earlier best."""

    @property
    def best(self) -> float | None:
        """The person's best score in this game, or None if they have none yet."""
        return self.bests.get(self.key)

    @property
    def saved(self) -> str:
        """The table of bests as JSON, for the front end to store."""
        return msgspec.json.encode(self.bests).decode()

    @property
    def made_par(self) -> bool:
        """True if the finished game did at least as well as par."""
        result = self.result
        if result is None or result.practice or self.par is None:
            return False
        return not self._beats(self.par, result.score if result.counted is None else result.counted)

    def read(self, saved: str | bytes) -> None:
        """Take in the stored bests, which another tab or window may have added to."""
        own = self.best
        with suppress(msgspec.DecodeError, UnicodeError):
            self.bests |= msgspec.json.decode(saved, type=dict[str, float])
        if own is not None:
            self._keep_if_best(own)

    def start(self) -> None:
        """Get ready for another game on the same terms."""
        self.result, self.record = None, False

    def finish(self, result: Result) -> None:
        """Note the result of a game that was played to its end."""
        self.result, self.record = result, False
        if result.counted is not None:
            self.record = self.best is not None and self._beats(result.counted, self.best)
            self._keep_if_best(result.counted)

    def bars(self) -> list[tuple[str, float, Tone]]:
        """List the name, value and tone of the score and of all that it is compared with."""
        result = self.result
        marks: list[tuple[str, float | None, Tone]] = [
            ("free.this_game", result.score if result else None, self.seat),
            ("free.mean_bar", self._mean(), "ink"),
            ("link.target", self.challenge, "bound"),
            ("free.best_bar", self.best, "muted"),
            ("free.par_bar", self.par, "par"),
        ]
        return [(say(line), value, tone) for line, value, tone in marks if value is not None]

    def verdict(self) -> list[str]:
        """Say how the finished game did. The line about par, if par is known, comes last."""
        result = self.result
        if result is None:
            return []
        if result.practice:
            return [result.foul or say("free.practice")]
        lines = []
        if self.challenge is not None:
            lost = "unbeaten" if self._beats(self.challenge, result.score) else "tied"
            lines.append(f"link.{'beaten' if self._beats(result.score, self.challenge) else lost}")
        if result.counted is None:
            lines.append("free.luck")
        elif self._mean() is not None:
            lines.append("free.mean")
        if self.record:
            lines.append("free.record")
        if self.par is not None:
            lines.append("free.at_par" if self.made_par else "free.below_par")
        return [say(line) for line in lines]

    def _mean(self) -> float | None:
        """Return the score that counts, if it differs from the score of this very game."""
        result = self.result
        return result.counted if result and result.counted != result.score else None

    def _keep_if_best(self, score: float) -> None:
        if self.best is None or self._beats(score, self.best):
            self.bests[self.key] = score

    def _beats(self, one: float, other: float) -> bool:
        """Return True if the first score is better: higher for an adversary, lower for
        a learner.
        """
        return bool(exceeds(one, other) if self.seat == "adversary" else exceeds(other, one))


def goal(seat: Role, measure: str = "regret", par: float | None = None) -> str:
    """State the person's goal, for a game that is scored by `regret`, `mistakes` or `loss`."""
    line = say(f"free.goal.{seat}_{measure}")
    return line if par is None else line + say("view.par", score=figure(par))


def round_sound(seat: Role | None, winner: float, last: bool) -> str:
    """Name the sound of a round. `winner` is positive for the learner, and 0 for neither side.

    >>> round_sound("adversary", -1, last=False), round_sound("learner", -1, last=False)
    ('right', 'wrong')
    """
    if last:
        return "done"
    if not winner:
        return ""
    return "right" if (winner > 0) == (seat == "learner") else "wrong"

"""The score of a game of free play: how it compares, what is said of it, and how it sounds."""

from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from arena.play.views import Tone
from arena.play.words import say
from arena.rules.arrays import exceeds
from arena.rules.errors import Role


@dataclass
class ScoreKeeper:
    """Compare a person's regret with their own best, with par and with a friend's challenge.

    Each front end stores one JSON table of bests, and chooses the `key` of a game in it.

    >>> keeper = ScoreKeeper("adversary", "hedge", par=2.5)
    >>> keeper.read('{"hedge": 1.0}')
    >>> keeper.finish(2.0)
    >>> keeper.record, keeper.made_par, keeper.saved
    (True, False, '{"hedge":2.0}')
    """

    seat: Role
    key: str
    par: float | None = None
    challenge: float | None = None
    bests: dict[str, float] = field(default_factory=dict)
    score: float | None = None
    """The regret of the game, once it is finished."""
    record: bool = False
    """Whether the finished game beat an earlier best."""

    @property
    def best(self) -> float | None:
        return self.bests.get(self.key)

    @property
    def saved(self) -> str:
        return msgspec.json.encode(self.bests).decode()

    @property
    def made_par(self) -> bool:
        if self.score is None or self.par is None:
            return False
        return not self._beats(self.par, self.score)

    def read(self, saved: str | bytes) -> None:
        """Take in the stored bests, which another tab or window may have added to."""
        own = self.best
        with suppress(msgspec.DecodeError, UnicodeError):
            self.bests |= msgspec.json.decode(saved, type=dict[str, float])
        if own is not None:
            self._keep_if_best(own)

    def start(self) -> None:
        """Get ready for another game on the same terms."""
        self.score, self.record = None, False

    def finish(self, score: float) -> None:
        """Note the regret of a game that was played to its end."""
        self.score = score
        self.record = self.best is not None and self._beats(score, self.best)
        self._keep_if_best(score)

    def bars(self) -> list[tuple[str, float, Tone]]:
        """List the name, value and tone of the score and of all that it is compared with."""
        marks: list[tuple[str, float | None, Tone]] = [
            ("free.this_game", self.score, self.seat),
            ("link.target", self.challenge, "bound"),
            ("free.best_bar", self.best, "muted"),
            ("free.par_bar", self.par, "par"),
        ]
        return [(say(line), value, tone) for line, value, tone in marks if value is not None]

    def verdict(self) -> list[str]:
        """Say how the finished game did. The line about par, if par is known, comes last."""
        lines = []
        if self.score is not None and self.challenge is not None:
            lost = "unbeaten" if self._beats(self.challenge, self.score) else "tied"
            lines.append(f"link.{'beaten' if self._beats(self.score, self.challenge) else lost}")
        if self.record:
            lines.append("free.record")
        if self.par is not None:
            lines.append("free.at_par" if self.made_par else "free.below_par")
        return [say(line) for line in lines]

    def _keep_if_best(self, score: float) -> None:
        if self.best is None or self._beats(score, self.best):
            self.bests[self.key] = score

    def _beats(self, one: float, other: float) -> bool:
        """An adversary wants more regret, and a learner wants less."""
        return bool(exceeds(one, other) if self.seat == "adversary" else exceeds(other, one))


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

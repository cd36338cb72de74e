"""The state of a lecture: who is there, their games, and the step that the lecturer has reached."""

import secrets
from dataclasses import dataclass, field

from arena.play.words import plain, say
from arena.rules.errors import UsageError
from arena.web.lecture.acts import ACTS, Attempt, LectureAct
from arena.web.lecture.nicknames import likeness, tidy

MOST_PHONES = 2_000
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ", 5
"""Without vowels a code spells nothing, and none of its letters looks like a digit."""


@dataclass(frozen=True)
class LectureStep:
    """An act has two steps: one while it is played, and one for its lesson."""

    key: str
    act: LectureAct | None = None

    @property
    def playing(self) -> bool:
        return self.key == "play"

    @property
    def title(self) -> str:
        if self.act is None:
            return say(f"lecture.{self.key}.title")
        name = plain(self.act.say("name"))
        return say(f"lecture.{self.key}.title", number=ACTS.index(self.act) + 1, name=name)


LOBBY, LEADERBOARD = LectureStep("lobby"), LectureStep("leaderboard")
STEPS = LOBBY, *(LectureStep(key, act) for act in ACTS for key in ("play", "lesson")), LEADERBOARD


@dataclass(eq=False)
class Attendee:
    """One phone. It has no name at first, nor after the lecturer has removed its name."""

    number: int
    name: str = ""
    removed: bool = False
    attempts: dict[LectureAct, Attempt] = field(default_factory=dict)

    def begun(self, act: LectureAct) -> Attempt | None:
        """The game in this act, if a round of it has been played."""
        attempt = self.attempts.get(act)
        return attempt if attempt and attempt.played else None


class Hall:
    """Whatever it refuses raises `UsageError`, with a sentence for the phone that asked."""

    def __init__(self) -> None:
        self.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self.step = LOBBY
        self.door_open = True
        self.attendees: list[Attendee] = []
        self.revision = 0
        """It grows with every change, so that a page can tell the newer of two answers."""
        self._named: dict[str, Attendee] = {}
        self._barred: set[str] = set()

    @property
    def players(self) -> list[Attendee]:
        """Those who have a name, in the order in which they took it."""
        return list(self._named.values())

    def admit(self, code: str) -> Attendee:
        if likeness(code) != likeness(self.code):
            raise UsageError(say("lecture.refused.code"))
        self._check_door()
        if len(self.attendees) >= MOST_PHONES:
            raise UsageError(say("lecture.refused.full", most=f"{MOST_PHONES:,}"))
        self.attendees.append(Attendee(len(self.attendees) + 1))
        return self.attendees[-1]

    def name(self, attendee: Attendee, typed: str) -> None:
        """A name is kept until it is removed, so asking again changes nothing."""
        if attendee.name:
            return
        self._check_door()
        name = tidy(typed)
        key = likeness(name)
        if key in self._barred:
            raise UsageError(say("lecture.refused.barred"))
        if key in self._named:
            raise UsageError(say("lecture.refused.taken"))
        attendee.name, self._named[key] = name, attendee
        # The games are dealt now, and not in the second in which the whole hall begins an act.
        attendee.attempts = attendee.attempts or {act: Attempt(act) for act in ACTS}
        self.revision += 1

    def remove(self, name: str) -> None:
        """Nobody can take this name again. Its owner keeps the games, and may choose another."""
        if attendee := self._named.pop(likeness(name), None):
            attendee.name, attendee.removed = "", True
            self._barred.add(likeness(name))
            self.revision += 1

    def go_to(self, step: LectureStep) -> None:
        """Going back to an act lets its unfinished games go on."""
        self.step = step
        self.revision += 1

    def set_door(self, door_open: bool) -> None:
        self.door_open = door_open
        self.revision += 1

    def attempt(self, attendee: Attendee) -> Attempt | None:
        """The game that this student may play now."""
        act = self.step.act
        return attendee.attempts[act] if act and self.step.playing and attendee.name else None

    def press(self, attendee: Attendee, act: str, round: int, label: int) -> None:
        """A press names the round that it answers, so it counts once however often it arrives."""
        attempt = self.attempt(attendee)
        if attempt is None or attempt.duel.over:
            return
        if (act, round) == (attempt.act.key, attempt.played + 1):
            attempt.play(label)
            self.revision += 1

    def _check_door(self) -> None:
        if not self.door_open:
            raise UsageError(say("lecture.refused.closed"))

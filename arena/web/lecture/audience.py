"""The state of a lecture: who is there, their games, and the step that the lecturer has reached."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from arena.play.words import plain, say
from arena.rules.errors import UsageError
from arena.web.lecture import events
from arena.web.lecture.acts import ACTS, Attempt, LectureAct
from arena.web.lecture.nicknames import likeness, tidy
from arena.web.server.tokens import new_token

MOST_PHONES = 2_000


@dataclass(frozen=True)
class LectureStep:
    """One step of the lecture. An act has two: one while it is played, and one for its lesson."""

    key: str
    act: LectureAct | None = None

    @property
    def playing(self) -> bool:
        """True if the students may play during this step."""
        return self.key == "play"

    @property
    def title(self) -> str:
        """The step's title in the current language."""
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
    token: str
    attempts: dict[LectureAct, Attempt]
    name: str = ""
    removed: bool = False

    def begun(self, act: LectureAct) -> Attempt | None:
        """Return the student's game in this act, or None if no round of it has been played."""
        attempt = self.attempts.get(act)
        return attempt if attempt and attempt.played else None


class Audience:
    """The students of a lecture, their games and the current step.

    Every change is an event, which is passed to `record` and which `apply` can repeat. A refusal
    raises `UsageError`, with a sentence for the phone that asked. While the door is closed, nobody
    new may join.
    """

    def __init__(self, facts: events.LectureFacts | None = None) -> None:
        self.facts = facts or events.LectureFacts()
        self.code = self.facts.code
        self.step = LOBBY
        self.door_open, self.ended = True, False
        self.attendees: list[Attendee] = []
        self.revision = 0
        """A number that grows with every change, so that a page can tell the newer answer."""
        self.record: Callable[[events.Event], None] = lambda event: None
        self._named: dict[str, Attendee] = {}
        self._barred: set[str] = set()

    @property
    def players(self) -> list[Attendee]:
        """The attendees who have a name, in the order in which they took it."""
        return list(self._named.values())

    def is_code(self, typed: str) -> bool:
        """Return True if this is the lecture's code, whatever its case and spacing."""
        return likeness(typed) == likeness(self.code)

    def admit(self, code: str) -> Attendee:
        """Let in a phone that has the code, and return its attendee, who has no name yet."""
        if not self.is_code(code):
            raise UsageError(say("lecture.refused.code"))
        self._check_door()
        if len(self.attendees) >= MOST_PHONES:
            raise UsageError(say("lecture.refused.full", most=f"{MOST_PHONES:,}"))
        self._apply_and_record(
            events.Joined(new_token(), tuple(secrets.randbits(52) for _ in ACTS))
        )
        return self.attendees[-1]

    def name(self, attendee: Attendee, typed: str) -> None:
        """Give an attendee a nickname. One who already has a name keeps it."""
        if attendee.name:
            return
        if not attendee.removed:
            self._check_door()
        name = tidy(typed)
        if likeness(name) in self._barred:
            raise UsageError(say("lecture.refused.barred"))
        if likeness(name) in self._named:
            raise UsageError(say("lecture.refused.taken"))
        self._apply_and_record(events.Named(attendee.number, name))
        if not attendee.removed:
            # Set up the games now, and not in the second in which everyone begins an act.
            for attempt in attendee.attempts.values():
                attempt.deal()

    def remove(self, name: str) -> None:
        """Bar a name. Its owner keeps the games, and may choose another.

        While the door is closed, a student who is removed again gets a number and no more choice.
        """
        if attendee := self._named.get(likeness(name)):
            has_no_choice = attendee.removed and not self.door_open
            self._apply_and_record(events.Removed(attendee.number))
            if has_no_choice:
                taken = self._barred | self._named.keys()
                number = next(n for n in count(attendee.number) if f"#{n}" not in taken)
                self._apply_and_record(events.Named(attendee.number, f"#{number}"))

    def go_to(self, step: LectureStep) -> None:
        """Move to a step. Going back to an act lets its unfinished games go on."""
        if not self.ended:
            self._apply_and_record(events.Stepped(STEPS.index(step)))

    def set_door(self, door_open: bool) -> None:
        """Allow or forbid new students to join."""
        if not self.ended:
            self._apply_and_record(events.DoorSet(door_open))

    def end(self) -> None:
        """Close the games and the door for good, and show the leaderboard."""
        self._apply_and_record(events.Ended())

    def attempt(self, attendee: Attendee) -> Attempt | None:
        """Return the game that this student may play now, if there is one."""
        act = self.step.act
        return attendee.attempts[act] if act and self.step.playing and attendee.name else None

    def press(self, attendee: Attendee, act: str, round: int, label: int) -> None:
        """Play a student's label, if `act` and `round` name the round that the student is in.

        A press therefore counts only once, however often the phone sends it.
        """
        attempt = self.attempt(attendee)
        if attempt and not attempt.over and (act, round) == (attempt.act.key, attempt.played + 1):
            attempt.play(label)
            self.revision += 1
            outcome = attempt.score, attempt.mistakes
            self.record(events.Moved(attendee.number, ACTS.index(attempt.act), label, *outcome))

    def apply(self, event: events.Event) -> None:
        """Change the audience as the event says, with no checks."""
        match event:
            case events.Joined(token, seeds):
                games = {act: Attempt(act, seed) for act, seed in zip(ACTS, seeds, strict=True)}
                self.attendees.append(Attendee(len(self.attendees) + 1, token, games))
            case events.Named(phone, name):
                attendee = self.attendees[phone - 1]
                attendee.name = name
                self._named[likeness(name)] = attendee
            case events.Removed(phone):
                attendee = self.attendees[phone - 1]
                self._barred.add(likeness(attendee.name))
                del self._named[likeness(attendee.name)]
                attendee.name, attendee.removed = "", True
            case events.Moved(phone, act, label, score, mistakes):
                self.attendees[phone - 1].attempts[ACTS[act]].add_round(label, score, mistakes)
            case events.Stepped(step):
                self.step = STEPS[step]
            case events.DoorSet(is_open):
                self.door_open = is_open
            case events.Ended():
                self.step, self.door_open, self.ended = LEADERBOARD, False, True
        self.revision += 1

    def _apply_and_record(self, event: events.Event) -> None:
        self.apply(event)
        self.record(event)

    def _check_door(self) -> None:
        if not self.door_open:
            raise UsageError(say("lecture.refused.closed"))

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
    token: str
    attempts: dict[LectureAct, Attempt]
    name: str = ""
    removed: bool = False

    def begun(self, act: LectureAct) -> Attempt | None:
        """The game in this act, if a round of it has been played."""
        attempt = self.attempts.get(act)
        return attempt if attempt and attempt.played else None


class Audience:
    """Every change is an event, which `record` hears and which `apply` can repeat.

    A refusal raises `UsageError`, with a sentence for the phone that asked.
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
        return likeness(typed) == likeness(self.code)

    def admit(self, code: str) -> Attendee:
        if not self.is_code(code):
            raise UsageError(say("lecture.refused.code"))
        self._check_door()
        if len(self.attendees) >= MOST_PHONES:
            raise UsageError(say("lecture.refused.full", most=f"{MOST_PHONES:,}"))
        self._happen(events.Joined(new_token(), tuple(secrets.randbits(52) for _ in ACTS)))
        return self.attendees[-1]

    def name(self, attendee: Attendee, typed: str) -> None:
        """A name is kept until it is removed, so asking again changes nothing."""
        if attendee.name:
            return
        if not attendee.removed:
            self._check_door()
        name = tidy(typed)
        if likeness(name) in self._barred:
            raise UsageError(say("lecture.refused.barred"))
        if likeness(name) in self._named:
            raise UsageError(say("lecture.refused.taken"))
        self._happen(events.Named(attendee.number, name))
        if not attendee.removed:
            # Deal the games now, and not in the second in which the whole hall begins an act.
            for attempt in attendee.attempts.values():
                attempt.deal()

    def remove(self, name: str) -> None:
        """Bar a name. Its owner keeps the games, and may choose another.

        While the door is closed, a student who is removed again gets a number and no more choice.
        """
        if attendee := self._named.get(likeness(name)):
            has_no_choice = attendee.removed and not self.door_open
            self._happen(events.Removed(attendee.number))
            if has_no_choice:
                taken = self._barred | self._named.keys()
                number = next(n for n in count(attendee.number) if f"#{n}" not in taken)
                self._happen(events.Named(attendee.number, f"#{number}"))

    def go_to(self, step: LectureStep) -> None:
        """Going back to an act lets its unfinished games go on."""
        if not self.ended:
            self._happen(events.Stepped(STEPS.index(step)))

    def set_door(self, door_open: bool) -> None:
        if not self.ended:
            self._happen(events.DoorSet(door_open))

    def end(self) -> None:
        """Close the games and the door for good, and show the leaderboard."""
        self._happen(events.Ended())

    def attempt(self, attendee: Attendee) -> Attempt | None:
        """The game that this student may play now."""
        act = self.step.act
        return attendee.attempts[act] if act and self.step.playing and attendee.name else None

    def press(self, attendee: Attendee, act: str, round: int, label: int) -> None:
        """A press names the round that it answers, so it counts once however often it arrives."""
        attempt = self.attempt(attendee)
        if attempt and not attempt.over and (act, round) == (attempt.act.key, attempt.played + 1):
            attempt.play(label)
            self.revision += 1
            outcome = attempt.score, attempt.mistakes
            self.record(events.Moved(attendee.number, ACTS.index(attempt.act), label, *outcome))

    def apply(self, event: events.Event) -> None:
        """Change the hall as the event says, with no checks."""
        match event:
            case events.Joined(token, seeds):
                games = {act: Attempt(act, seed) for act, seed in zip(ACTS, seeds, strict=True)}
                self.attendees.append(Attendee(len(self.attendees) + 1, token, games))
            case events.Named(phone, name):
                attendee = self._named[likeness(name)] = self.attendees[phone - 1]
                attendee.name = name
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

    def _happen(self, event: events.Event) -> None:
        self.apply(event)
        self.record(event)

    def _check_door(self) -> None:
        if not self.door_open:
            raise UsageError(say("lecture.refused.closed"))

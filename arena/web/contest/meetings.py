"""Schedules the meetings: matches between students' learners and students' adversaries.

Meetings have leaderboards of their own, and earn no points.
"""

import threading
from collections import Counter, deque
from dataclasses import dataclass

from arena.results.records import MatchRecord
from arena.results.schedule import ROLES
from arena.rules.errors import Role
from arena.web.contest.contest import Contest
from arena.web.contest.folder import Pair
from arena.web.contest.records import Upload

ClassPlayer = tuple[Role, int]
"""A side, and the number of the upload that plays it."""


@dataclass(frozen=True)
class MeetingProgress:
    """The state of the meetings at one moment.

    Attributes:
        players: The upload behind each player that takes part.
        complete: Every match among the players that owe none and have forfeited none.
        owing: How many matches each player owes. An unplayed match is owed by the later of its two
            uploads.
        forfeits: The match that put each forfeiting player out.
    """

    players: dict[ClassPlayer, Upload]
    complete: dict[Pair, MatchRecord]
    owing: Counter[ClassPlayer]
    forfeits: dict[ClassPlayer, MatchRecord]


class Meetings:
    """The queue of meetings to play, and the records of those that were played."""

    def __init__(self, contest: Contest) -> None:
        self._contest, self._lock = contest, threading.Lock()
        self._played = contest.folder.meetings()
        self._unsaved: dict[Pair, MatchRecord] = {}
        self._owed: deque[Pair] = deque()
        self._under_way: set[Pair] = set()
        self.revision = 0

    @property
    def left(self) -> int:
        """The number of meetings that are queued or under way."""
        return len(self._owed) + len(self._under_way)

    def start_next(self, most_at_once: int) -> Pair | None:
        """Take the next pair from the queue, unless `most_at_once` are already under way."""
        with self._lock:
            while self._owed and len(self._under_way) < most_at_once:
                pair = self._owed.popleft()
                if pair not in self._played and pair not in self._under_way:
                    self._under_way.add(pair)
                    return pair
        return None

    def finish(self, pair: Pair, record: MatchRecord | None) -> None:
        """Record a meeting. If the machine failed, pass None, and `survey` will queue it again."""
        with self._lock:
            self._under_way.discard(pair)
            self.revision += 1
            if record:
                self._played[pair] = self._unsaved[pair] = record
            if record and record.at_fault:  # A player that sleeps must not hold up every worker.
                place = ROLES.index(record.at_fault)
                self._owed = deque(each for each in self._owed if each[place] != pair[place])

    def survey(self) -> MeetingProgress:
        """Return the state of the meetings, and bring the queue up to date.

        This also saves the new matches, and deletes those of uploads that have been replaced.
        """
        players = {
            (role, upload.number): upload
            for student in self._contest.students
            for role in ROLES
            if (upload := student.standing(role)) and upload.status == "ok"
        }
        with self._lock:
            played, unsaved = dict(self._played), dict(self._unsaved)
        stale = [
            pair for pair in played if not all(player in players for player in players_of(pair))
        ]
        if unsaved or stale:
            self._contest.folder.save_meetings(unsaved, stale)
        for pair in stale:
            del played[pair]
        forfeits = _forfeits(played)
        learners, adversaries = (
            [
                upload
                for player, upload in players.items()
                if player[0] == role and player not in forfeits
            ]
            for role in ROLES
        )
        pairs = [
            (learner.number, adversary.number)
            for learner in learners
            for adversary in adversaries
            if learner.student is not adversary.student
        ]
        owed = sorted(sorted(pair for pair in pairs if pair not in played), key=max)
        owing = Counter(max(players_of(pair), key=lambda player: player[1]) for pair in owed)
        with self._lock:
            self._owed = deque(owed)
            for pair in stale:
                del self._played[pair]
            for pair in unsaved:
                del self._unsaved[pair]
        complete = {
            p: played[p] for p in pairs if not any(player in owing for player in players_of(p))
        }
        return MeetingProgress(players, complete, owing, forfeits)


def players_of(pair: Pair) -> tuple[ClassPlayer, ClassPlayer]:
    """Return the learner and the adversary of a pair of uploads.

    >>> players_of((3, 8))
    (('learner', 3), ('adversary', 8))
    """
    return ("learner", pair[0]), ("adversary", pair[1])


def _forfeits(played: dict[Pair, MatchRecord]) -> dict[ClassPlayer, MatchRecord]:
    """Find who has forfeited. A forfeit against an adversary that is itself out does not count."""
    failed = sorted((pair, record) for pair, record in played.items() if record.at_fault)
    out = {players_of(pair)[1]: record for pair, record in failed if record.at_fault == "adversary"}
    return out | {
        players_of(pair)[0]: record for pair, record in failed if players_of(pair)[1] not in out
    }

"""The matches between students' learners and students' adversaries, which earn no points."""

import threading
from collections import Counter, deque
from dataclasses import dataclass

from arena.results.records import MatchRecord
from arena.results.schedule import ROLES
from arena.rules.errors import Role
from arena.web.contest.contest import Contest
from arena.web.contest.folder import Pair
from arena.web.contest.records import Upload

PlayerFactory = tuple[Role, int]
"""A side, and the number of the upload that plays it."""


@dataclass(frozen=True)
class MeetingProgress:
    """Where the meetings stand. A pair is owed by the later of its two uploads."""

    players: dict[PlayerFactory, Upload]
    complete: dict[Pair, MatchRecord]
    """Every match among the players that owe none and have forfeited none."""
    owing: Counter[PlayerFactory]
    forfeits: dict[PlayerFactory, MatchRecord]


class Meetings:
    def __init__(self, contest: Contest) -> None:
        self._contest, self._lock = contest, threading.Lock()
        self._played = contest.folder.meetings()
        self._unsaved: dict[Pair, MatchRecord] = {}
        self._owed: deque[Pair] = deque()
        self._under_way: set[Pair] = set()
        self.revision = 0

    @property
    def left(self) -> int:
        return len(self._owed) + len(self._under_way)

    def start_next(self, most_at_once: int) -> Pair | None:
        with self._lock:
            while self._owed and len(self._under_way) < most_at_once:
                pair = self._owed.popleft()
                if pair not in self._played and pair not in self._under_way:
                    self._under_way.add(pair)
                    return pair
        return None

    def finish(self, pair: Pair, record: MatchRecord | None) -> None:
        """With None, the machine failed, and the next survey finds the pair owed again."""
        with self._lock:
            self._under_way.discard(pair)
            self.revision += 1
            if record:
                self._played[pair] = self._unsaved[pair] = record
            if record and record.at_fault:  # A player that sleeps must not hold up every worker.
                place = ROLES.index(record.at_fault)
                self._owed = deque(each for each in self._owed if each[place] != pair[place])

    def survey(self) -> MeetingProgress:
        """Also save what was played, forget the replaced uploads, and queue what is owed."""
        players = {
            (role, upload.number): upload
            for student in self._contest.students
            for role in ROLES
            if (upload := student.standing(role)) and upload.status == "ok"
        }
        with self._lock:
            played, unsaved = dict(self._played), dict(self._unsaved)
        stale = [pair for pair in played if not all(seat in players for seat in seats(pair))]
        if unsaved or stale:
            self._contest.folder.save_meetings(unsaved, stale)
        for pair in stale:
            del played[pair]
        forfeits = _forfeits(played)
        learners, adversaries = (
            [upload for seat, upload in players.items() if seat[0] == role and seat not in forfeits]
            for role in ROLES
        )
        pairs = [
            (learner.number, adversary.number)
            for learner in learners
            for adversary in adversaries
            if learner.student is not adversary.student
        ]
        owed = sorted(sorted(pair for pair in pairs if pair not in played), key=max)
        owing = Counter(max(seats(pair), key=lambda seat: seat[1]) for pair in owed)
        with self._lock:
            self._owed = deque(owed)
            for pair in stale:
                del self._played[pair]
            for pair in unsaved:
                del self._unsaved[pair]
        complete = {p: played[p] for p in pairs if not any(seat in owing for seat in seats(p))}
        return MeetingProgress(players, complete, owing, forfeits)


def seats(pair: Pair) -> tuple[PlayerFactory, PlayerFactory]:
    return ("learner", pair[0]), ("adversary", pair[1])


def _forfeits(played: dict[Pair, MatchRecord]) -> dict[PlayerFactory, MatchRecord]:
    """As in every division, an adversary that forfeits counts against no learner."""
    failed = sorted((pair, record) for pair, record in played.items() if record.at_fault)
    out = {seats(pair)[1]: record for pair, record in failed if record.at_fault == "adversary"}
    return out | {seats(pair)[0]: record for pair, record in failed if seats(pair)[1] not in out}

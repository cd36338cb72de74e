"""Keeps the leaderboards up to date, away from the thread that answers pages."""

import time
from collections import Counter
from collections.abc import Mapping

from arena.results.records import MatchRecord
from arena.rules.errors import Role
from arena.web.contest import boards
from arena.web.contest.boards import Moment, Place, RankList
from arena.web.contest.contest import Contest
from arena.web.contest.meetings import MeetingProgress, Meetings
from arena.web.contest.records import Contestant, Verdict
from arena.web.contest.upload_grader import UploadGrader

REST = 10
"""After ranking the meetings, wait this many times as long as it took before ranking them again."""


class ContestStandings:
    """The contest's current leaderboards. One thread calls `refresh`, and any thread may read.

    Attributes:
        survey: The state of the meetings when they were last ranked.
        boards: The leaderboards, with their histories.
        places: Each student's row on each leaderboard.
    """

    def __init__(self, contest: Contest, upload_grader: UploadGrader, meetings: Meetings) -> None:
        self._contest, self._upload_grader, self._meetings = contest, upload_grader, meetings
        self._history = contest.folder.note("history", dict[str, list[Moment]]) or {}
        self._rubric_boards: list[RankList] = []
        self._class_boards: list[RankList] = []
        # Each kind of board is made again only when the state that it was made from has changed.
        self._rubric_state: object = None
        self._class_state: object = None
        self._rest_until = 0.0
        self._shown: dict[Contestant, str] = {}
        """The names on the boards. A student may be renamed while the boards are being made."""
        self.survey = MeetingProgress({}, {}, Counter(), {})
        self.boards: list[RankList] = []
        self.places: dict[Contestant, list[tuple[RankList, Place]]] = {}

    def refresh(self) -> bool:
        """Rebuild the leaderboards that are out of date, and return True if there were any."""
        contest, history = self._contest, self._history
        shown = {each: contest.shown(each) for each in contest.everyone}
        if shown != self._shown:
            self._shown = shown
            self._rubric_state = self._class_state = None
            self._rest_until = 0.0
        rubric_state = (contest.revision, bool(self._upload_grader.references), contest.is_closed)
        class_state = (contest.revision, self._meetings.revision)
        class_is_due = class_state != self._class_state and time.monotonic() >= self._rest_until
        if rubric_state == self._rubric_state and not class_is_due:
            return False
        if class_is_due:
            start = time.thread_time()
            self.survey = self._meetings.survey()
            self._class_boards = self._rank_by_meetings()
            self._class_state = class_state
            self._rest_until = time.monotonic() + REST * (time.thread_time() - start)
        if rubric_state != self._rubric_state:
            self._rubric_boards = self._rank_by_rubric()
            self._rubric_state = rubric_state
        self._publish([*self._rubric_boards, *self._class_boards])
        if self._history != history:
            contest.folder.save_note("history", self._history)
        return True

    def _publish(self, fresh: list[RankList]) -> None:
        owners = {name: student for student, name in self._shown.items()}
        aliases = {name: student.alias for name, student in owners.items()}
        places: dict[Contestant, list[tuple[RankList, Place]]] = {}
        shown = []
        for board in fresh:
            own = [row for row in board.rows if not row.reference]
            moments = self._history.get(board.key, [])
            # Just after a start the references are still missing, so those ranks are not recorded.
            if self._upload_grader.references:
                ranks = {aliases[row.name]: row.rank for row in own if row.rank}
                moments = boards.remembered(moments, ranks)
                self._history = self._history | {board.key: moments}
            shown.append(boards.with_history(board, moments, aliases))
            for row in own:
                places.setdefault(owners[row.name], []).append((board, row))
        before, self.places, self.boards = self.places, places, shown
        self._contest.on_change(
            [s for s in owners.values() if _rows(before.get(s)) != _rows(places.get(s))]
        )

    def _rank_by_rubric(self) -> list[RankList]:
        contest, final, made = self._contest, self._contest.final, []
        for role, plan in self._upload_grader.grading_plans.items():
            if plan.main.models:
                continue
            if final:
                verdicts = {s: final.verdicts.get(s.number) for s in contest.students}
                if own := self._matches(verdicts, role):
                    made.append(boards.rubric_board(plan, own, final.references[role], final=True))
            verdicts = {s: s.verdict(role) for s in contest.students}
            references = self._upload_grader.references.get(role, [])
            made.append(boards.rubric_board(plan, self._matches(verdicts, role), references))
        return sorted(made, key=lambda board: not board.key.startswith("final"))

    def _matches(
        self, verdicts: Mapping[Contestant, Verdict | None], role: Role
    ) -> dict[str, list[MatchRecord]]:
        return {
            self._shown[student]: verdict.ranked[role]
            for student, verdict in verdicts.items()
            if verdict and role in verdict.ranked
        }

    def _rank_by_meetings(self) -> list[RankList]:
        survey, shown = self.survey, self._shown
        if not (survey.complete or survey.owing or survey.forfeits):
            return []
        names = {upload.number: shown[upload.student] for upload in survey.players.values()}
        return boards.class_boards(self._upload_grader.class_heading, survey, names)


def _rows(places: list[tuple[RankList, Place]] | None) -> list[tuple[str, Place]]:
    return [(board.key, row) for board, row in places or ()]

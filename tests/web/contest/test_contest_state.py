"""The queue, the quota, the folder and the ranks, with nothing played."""

import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from arena.results.records import Heading, MatchRecord
from arena.rules.errors import UsageError
from arena.tournament.run import RunOptions
from arena.web.contest import boards, room
from arena.web.contest.contest import DAY, Contest
from arena.web.contest.folder import DATABASE, ContestFolder
from arena.web.contest.judge import MOST_TRIES, Judge
from arena.web.contest.meetings import Meetings
from arena.web.contest.records import Report, Verdict
from arena.web.contest.roster import Enrolment
from arena.web.contest.terms import read_deadline
from arena.web.server.messages import Refusal

HEADING = Heading(name="", game="binary", sees="odds", realizable=False, rounds=4, size=2)
MATCH = MatchRecord(
    learner="", adversary="", game="binary", sees="odds", rounds=4, repeat=1, seed=0
)


@pytest.fixture
def contest(tmp_path):
    with ContestFolder(tmp_path / "contest") as folder:
        contest = Contest(folder, lambda page, token: f"/{page}#{token}")
        contest.enrol([Enrolment(name) for name in ("Ada", "Bo", "Cy")])
        yield contest


def judged(contest, student, *sides, status="ok", points=1.0, spare=None):
    upload = contest.submit(student, "mine.py", b"")
    verdict = Verdict(status=status, sides=sides, points=points, spare=spare)
    contest.finish(upload, Report(verdict, ""))
    return upload


def test_a_student_with_many_uploads_takes_turns_with_the_others(contest):
    ada, bo, cy = contest.students
    for student in (ada, ada, ada, bo, bo, cy):
        contest.submit(student, "mine.py", b"")
    expected = [(ada, 1), (bo, 4), (cy, 6), (ada, 2), (bo, 5), (ada, 3)]
    assert [(each.student, each.number) for each in contest.queue()] == expected
    order = []
    while upload := contest.start_next():
        order.append((upload.student, upload.number))
        contest.finish(upload, Report(Verdict(status="ok"), ""))
    assert order == expected


def test_nobody_has_two_workers_and_a_setback_lets_others_pass(contest):
    ada, bo, _ = contest.students
    first, _ = (contest.submit(ada, "mine.py", b"") for _ in range(2))
    assert (contest.start_next(), contest.start_next()) == (first, None)
    other = contest.submit(bo, "mine.py", b"")
    contest.put_back(first)
    assert (first.status, contest.start_next()) == ("waiting", other)


def test_the_quota_counts_the_last_24_hours(contest):
    ada, bo, _ = contest.students
    contest.amend(quota=2)
    first, _ = (contest.submit(ada, "mine.py", b"") for _ in range(2))
    first.time -= DAY - 3600
    with pytest.raises(Refusal, match="allowed in 1 h 0 min"):
        contest.submit(ada, "mine.py", b"")
    contest.submit(bo, "mine.py", b"")
    first.time -= 3600
    assert contest.submit(ada, "mine.py", b"").number == 4


def test_the_latest_that_loads_stands_and_a_learner_counts_first(contest):
    ada, bo, _ = contest.students
    broken = judged(contest, ada, status="load-error")
    assert (ada.counted, ada.standing("learner")) == (broken, None)
    foe = judged(contest, ada, "adversary")
    assert ada.counted is foe
    judged(contest, ada, "learner")
    crashed = judged(contest, ada, "learner", status="crashed", spare="adversary")
    judged(contest, ada, status="load-error")
    assert (ada.counted, ada.standing("adversary")) == (crashed, foe)
    both = judged(contest, bo, "learner", spare="adversary")
    assert bo.standing("adversary") is both


def test_a_later_roster_adds_only_the_new_students(contest):
    assert [each.name for each in contest.enrol([Enrolment("ADA", "1"), Enrolment("Di", "7")])] == [
        "Di"
    ]
    later = [Enrolment("Di (7)", "7"), Enrolment("Di", "8")]
    assert [each.name for each in contest.enrol(later)] == ["Di (8)"]
    assert contest.enrol(later) == []
    assert len({each.alias for each in contest.students}) == 5


def test_a_roster_undoes_neither_a_renaming_nor_a_removal(contest):
    ada, bo, cy = contest.students
    judged(contest, ada, "learner")
    waiting, before = contest.submit(bo, "mine.py", b""), contest.digest
    contest.rename(ada, "Ada Marsh")
    contest.set_removed(bo, True)
    assert (contest.queue(), contest.digest != before) == ([], True)
    for taken in ("ada marsh", "Ada", "Bo"):
        with pytest.raises(Refusal, match=r"has or had|Restore"):
            contest.rename(cy, taken)

    again = Contest(contest.folder, contest.link)
    [di] = again.enrol([Enrolment(name) for name in ("Ada", "Bo", "Cy", "Di")])
    assert [each.name for each in again.students] == ["Ada Marsh", "Cy", "Di"]
    assert (again.students[0].alias, again.students[0].token, di.number) == (
        ada.alias,
        ada.token,
        4,
    )
    again.set_removed(again.everyone[1], False)
    assert [each.number for each in again.queue()] == [waiting.number]


def test_a_student_who_has_filled_the_share_can_still_hand_in_code(contest, monkeypatch):
    monkeypatch.setattr(room, "SHARE", 5 * room.SMALL)
    large = b"#" * (2 * room.SMALL)
    for _ in range(2):
        contest.submit(contest.students[0], "mine.py", large)
    again = Contest(contest.folder, contest.link)
    ada, bo, _ = again.students
    with pytest.raises(Refusal, match="may now have 100 KB at most"):
        again.submit(ada, "mine.py", large)
    again.submit(ada, "mine.py", b"#" * room.SMALL)
    again.submit(bo, "mine.py", large)
    assert len(ada.uploads) == 3


@pytest.mark.parametrize(
    ("free", "size", "status", "told"),
    [(300, room.SMALL + 1, 413, "uploads over 100 KB"), (99, 1, 507, "all uploads")],
)
def test_uploads_leave_room_on_the_disk(contest, monkeypatch, free, size, status, told):
    monkeypatch.setattr(room.shutil, "disk_usage", lambda _: SimpleNamespace(free=free * 2**20))
    with pytest.raises(Refusal) as refused:
        contest.submit(contest.students[0], "mine.py", b"#" * size)
    assert (refused.value.status_code, contest.uploads) == (status, {})
    assert told in room.shortage(contest.folder.path)


def class_ranks(meetings, role):
    survey = meetings.survey()
    names = {upload.number: upload.student.name for upload in survey.players.values()}
    [board] = [each for each in boards.class_boards(HEADING, survey, names) if each.role == role]
    return [(row.name, row.rank, row.value) for row in board.rows]


def test_a_learner_is_ranked_against_the_class_only_once_it_has_met_everyone(contest):
    ada, bo, cy = contest.students
    for student, side in [(bo, "adversary"), (cy, "adversary"), (bo, "learner"), (ada, "learner")]:
        judged(contest, student, side)
    meetings = Meetings(contest)
    meetings.survey()
    for pair, regret in [((3, 2), 2.0), ((4, 1), 1.0)]:
        assert meetings.start_next(1) == pair
        meetings.finish(pair, replace(MATCH, regret=regret))
    assert class_ranks(meetings, "learner") == [("Bo", 1, 2.0), ("Ada", None, None)]
    meetings.finish(meetings.start_next(1), replace(MATCH, regret=3.0))
    assert class_ranks(meetings, "learner") == [("Bo", 1, 2.0), ("Ada", 2, 3.0)]

    judged(contest, cy, "adversary")
    again = Meetings(contest)
    again.survey()
    assert [again.start_next(9) for _ in range(3)] == [(3, 5), (4, 5), None]
    again.finish((3, 5), replace(MATCH, status="crashed", at_fault="learner"))
    again.finish((4, 5), replace(MATCH, status="timeout", at_fault="adversary"))
    assert class_ranks(again, "learner")[0] == ("Ada", 1, 1.0)
    assert ("learner", 3) not in again.survey().forfeits
    assert class_ranks(again, "adversary") == [("Bo", 1, 1.0), ("Cy", 2, None)]


def test_the_history_keeps_its_first_and_last_moments_and_a_bounded_number():
    moments = []
    for rank in range(1, 100):
        moments = boards.remembered(boards.remembered(moments, {"a": rank}), {"a": rank})
    ranks = [each["a"] for _, each in moments]
    assert (len(ranks), ranks[0], ranks[-1]) == (boards.MOMENTS, 1, 99)
    assert ranks == sorted({*ranks})


def test_a_folder_is_refused_if_it_is_in_use_or_newer_or_a_strangers(tmp_path):
    with ContestFolder(tmp_path), pytest.raises(UsageError, match="another `arena serve`"):
        ContestFolder(tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(UsageError, match="its format, 2, is newer"):
        ContestFolder(tmp_path)
    (tmp_path / DATABASE).write_text("somebody's notes")
    with pytest.raises(UsageError, match="left untouched"):
        ContestFolder(tmp_path)
    (tmp_path / DATABASE).rename(tmp_path / "links.csv")
    with pytest.raises(UsageError, match=r"has links\.csv but no contest\.db"):
        ContestFolder(tmp_path)


def test_a_deadline_is_local_unless_it_has_an_offset_and_a_day_lasts_to_its_end():
    assert read_deadline("2030-01-31T17:00+01:00") == 1896105600
    assert read_deadline("2030-01-31 17:00") == time.mktime((2030, 1, 31, 17, 0, 0, 0, 0, -1))
    assert read_deadline("2030-01-31") == read_deadline("2030-02-01 00:00")
    with pytest.raises(UsageError, match="write it as"):
        read_deadline("01/02/2030")


@pytest.mark.parametrize(("error", "status"), [(OSError, "waiting"), (KeyError, "load-error")])
def test_only_an_upload_that_itself_breaks_the_grader_is_given_up(contest, error, status):
    def grade(*_):
        raise error("broken")

    judge = Judge(contest, SimpleNamespace(grade=grade), RunOptions())
    upload = contest.submit(contest.students[0], "mine.py", b"")
    assert not contest.set_aside(upload, "too early")
    for _ in range(MOST_TRIES):
        assert upload.status == "waiting"
        judge._grade(upload, play=None)
    assert (upload.status, bool(judge.troubles)) == (status, status == "waiting")
    contest.amend(deadline=0)
    assert contest.needs_final() == (status != "waiting")
    contest.set_aside(upload, "by the instructor")
    assert (contest.needs_final(), judge.troubles) == (True, [])

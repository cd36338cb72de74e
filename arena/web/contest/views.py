"""The JSON that each page is sent. Only what is named here leaves the server."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arena.classroom.feedback.practice import CAUSES
from arena.classroom.graded_folder.output import GRADEBOOK, GRADES, LEADERBOARD
from arena.referee.origin import without_install_paths
from arena.results.records import MatchRecord
from arena.results.schedule import ROLES
from arena.web.contest.contest import DAY
from arena.web.contest.final import SUBMISSIONS
from arena.web.contest.folder import FINAL, LINKS
from arena.web.contest.judge import Judge
from arena.web.contest.records import Contestant, Final, Upload, Verdict
from arena.web.contest.room import shortage
from arena.web.contest.uploads import LARGEST_UPLOAD

Json = dict[str, Any]
MOST_LISTED = 200
"""How many of a student's uploads, or of the queue's, a page lists."""
COMMAND_LINE_ADVICE = "--retry-forfeits"
"""Earlier releases stored a note that names this option. The page has a button instead."""


def about(judge: Judge) -> Json:
    """Return the facts that every page shows at its top."""
    contest = judge.contest
    phase = "closed" if contest.is_closed else "open"
    return {
        "title": contest.folder.path.resolve().name,
        "game": judge.upload_grader.class_heading.game,
        "deadline": contest.facts.deadline,
        "phase": "final" if contest.final else phase,
    }


def leaderboard(judge: Judge) -> Json:
    """Return the public page, which needs no token."""
    return about(judge) | {"boards": judge.standings.boards}


def student_page(judge: Judge, student: Contestant) -> Json:
    """Return a student's own page: the quota, the uploads, the ranks and the final grade."""
    contest, rubric, survey = judge.contest, judge.upload_grader.rubric, judge.standings.survey
    spent, quota = contest.spent(student), contest.facts.quota
    queue = contest.queue() if any(not each.verdict for each in student.uploads) else []
    standing = {role: student.standing(role) for role in ROLES}
    grade = None
    if (final := contest.final) and student.number in final.verdicts:
        grade = _verdict(final.verdicts[student.number])
        grade["feedback"] = without_install_paths(final.feedback[student.number])
    return about(judge) | {
        "name": student.name,
        "shown_as": contest.shown(student),
        "graded_sides": rubric.sides,
        "both_sides": rubric.both_sides,
        "largest": LARGEST_UPLOAD,
        "quota": quota,
        "left": max(0, quota - len(spent)),
        "next_upload": spent[-quota] + DAY if len(spent) >= quota else None,
        "standing": {role: upload and upload.number for role, upload in standing.items()},
        "counted": (counted := student.counted) and counted.number,
        "uploads": [submission(each, queue) for each in student.uploads[::-1][:MOST_LISTED]],
        "places": [
            {"key": board.key, "title": board.title, "figure": board.figure, "row": row}
            for board, row in judge.standings.places.get(student, ())
        ],
        # A plugin's own message could give away the seed's games, or a classmate's moves.
        "class_forfeits": [
            {"side": role, "error": CAUSES[survey.forfeits[role, upload.number].status]}
            for role, upload in standing.items()
            if upload and (role, upload.number) in survey.forfeits
        ],
        "final": grade,
    }


def submission(upload: Upload, queue: list[Upload]) -> Json:
    """Return an upload's verdict, or else its progress and its place in `queue`."""
    verdict, progress = upload.verdict, upload.progress
    shown = {"id": upload.number, "time": upload.time, "file": upload.filename}
    if verdict:
        return shown | _verdict(verdict)
    return shown | {
        "status": "waiting" if progress is None else "running",
        "points": None,
        "ahead": queue.index(upload) if upload in queue else 0,
        "matches": progress or [],
        "held": upload.setbacks > 0,
    }


def _verdict(verdict: Verdict) -> Json:
    names = ("status", "points", "out_of", "error", "sides", "marks", "has_replay")
    return {name: getattr(verdict, name) for name in names}


def instructor_page(judge: Judge) -> Json:
    """Return the instructor's page: the queue, the failures, the students and the downloads."""
    contest = judge.contest
    running = [each for each in contest.unjudged if each.progress is not None]
    queue = [*running, *contest.queue()]
    final = contest.final
    notes, verdicts = (final.notes, final.verdicts.values()) if final else ((), ())
    return about(judge) | {
        "quota": contest.facts.quota,
        "troubles": judge.troubles,
        "shortage": shortage(contest.folder.path),
        "queued": len(queue),
        "queue": [{"name": u.student.name} | submission(u, []) for u in queue[:MOST_LISTED]],
        "meetings_left": judge.meetings.left,
        "forfeits": [
            row for student in contest.students for row in _forfeits(judge, student, final)
        ],
        "students": [
            {"number": s.number, "name": s.name, "alias": s.alias, "uploads": len(s.uploads)}
            | {"latest": s.uploads[-1].time if s.uploads else None}
            | _points(final.verdicts.get(s.number) if final else s.verdict())
            for s in contest.students
        ],
        "removed": [{"number": s.number, "name": s.name} for s in contest.everyone if s.removed],
        "final_progress": judge.final_progress,
        "notes": [note for note in notes if COMMAND_LINE_ADVICE not in note],
        "exhausted": sum(verdict.status in ("timeout", "memory") for verdict in verdicts),
        "files": [*downloads(judge)],
    }


def _points(verdict: Verdict | None) -> Json:
    return {name: getattr(verdict, name, None) for name in ("status", "points", "out_of")}


def _forfeits(judge: Judge, student: Contestant, final: Final | None) -> Iterator[Json]:
    """Yield the failures of the student's latest upload, and of any that still plays or counts."""
    standing = [student.standing(role) for role in ROLES]
    causes: list[tuple[str, Verdict | MatchRecord | None]] = [
        (upload.filename, upload.verdict)
        for upload in dict.fromkeys([*student.uploads[-1:], *standing])
        if upload
    ]
    for role, upload in zip(ROLES, standing, strict=True):
        if upload:
            match = judge.standings.survey.forfeits.get((role, upload.number))
            causes.append((f"{upload.filename}, against the class", match))
    if final:
        causes.append(("the final run", final.verdicts.get(student.number)))
    for where, cause in causes:
        if cause and cause.status != "ok":
            failure = {"status": cause.status, "error": cause.error}
            yield {"name": student.name, "where": where, **failure}


def downloads(judge: Judge) -> dict[str, Path]:
    """Return the files that the instructor's page offers, by name."""
    contest = judge.contest
    files = {LINKS: contest.folder.path / LINKS}
    if (final := contest.final) and final.verdicts:
        names = (GRADES, GRADEBOOK, LEADERBOARD, SUBMISSIONS)
        files |= {name: contest.folder.path / FINAL / name for name in names}
    return {name: file for name, file in files.items() if file.is_file()}

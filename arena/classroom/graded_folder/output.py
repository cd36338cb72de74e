"""Write the files that an instructor opens: grades, feedback, the leaderboard and the gradebook."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import astuple

from arena.classroom.feedback.text import feedback
from arena.classroom.graded_folder.memory import Entry, write
from arena.classroom.graded_folder.pseudonyms import pseudonyms, publishable
from arena.classroom.grading.grader import Grade
from arena.classroom.grading.matches import Metric
from arena.classroom.records import GradeRow
from arena.classroom.submissions.originality import same_as
from arena.report.html import page
from arena.report.spreadsheet import write_csv
from arena.results.records import Results
from arena.rules.errors import UsageError

GRADES, LEADERBOARD, GRADEBOOK = "grades.csv", "leaderboard.html", "gradebook.csv"
RESULTS, KEY, FEEDBACK = "results.arena", "pseudonyms.key", "feedback"
DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.I)
"""The names that Windows reserves, and so gives to no file."""


def write_all(
    folder: Path,
    entries: Sequence[Entry],
    grades: Mapping[Entry, Grade],
    results: Results,
    gradebook: bytes,
    anonymous: bool,
) -> list[GradeRow]:
    """Write the folder's files. Each is replaced whole, so that a failure leaves the last good one.

    Args:
        folder: Where the files go.
        entries: All students, dropped ones too. New ones get a feedback file and a pseudonym.
        grades: The grade of each student who has a row.
        results: The matches for the leaderboard.
        gradebook: The filled-in sheet, or nothing.
        anonymous: Whether the leaderboard shows pseudonyms.
    """
    _name_feedback_files(entries)
    aliases = {}
    if anonymous:
        nameless = {grade.student.name: e for e, grade in grades.items() if not e.pseudonym}
        taken = filter(None, (entry.pseudonym for entry in entries))
        for name, alias in pseudonyms([*nameless], folder / KEY, taken).items():
            nameless[name].pseudonym = alias
        aliases = {grade.student.name: str(entry.pseudonym) for entry, grade in grades.items()}
    alike = same_as({g.student.name: g.student.submission.sources for g in grades.values()})
    rows = []
    for entry, grade in grades.items():
        write(folder / entry.feedback, feedback(grade, aliases.get(grade.student.name)).encode())
        rows.append(_row(grade, entry.feedback, entry.pseudonym, alike[grade.student.name]))
    write_csv(folder / GRADES, GradeRow.__struct_fields__, map(astuple, rows))
    write(folder / LEADERBOARD, page(publishable(results, aliases)).encode())
    if gradebook:
        write(folder / GRADEBOOK, gradebook)
    for entry in entries:
        if entry.dropped:
            with suppress(OSError):
                (folder / entry.feedback).unlink()
    return rows


def protect(sheet: Path, folder: Path) -> None:
    """Refuse an instructor's sheet that the grading would write over."""
    for name in (GRADES, GRADEBOOK, LEADERBOARD):
        if (folder / name).exists() and (folder / name).samefile(sheet):
            raise UsageError(f"{sheet}: grading writes its own {name} there; move your sheet")


def _row(grade: Grade, file: str, alias: str | None, alike: Sequence[str]) -> GradeRow:
    submission = grade.student.submission
    played = {side.player_spec.role: side.graded_matches for side in grade.sides}
    return GradeRow(
        student=submission.student,
        id=submission.id,
        late=submission.late,
        status=grade.status,
        points=grade.points,
        out_of=grade.out_of,
        side="both" if len(played) == 2 else next(iter(played)),
        worst_regret=Metric("learner", "regret").value(played.get("learner", [])),
        least_regret=Metric("adversary", "regret").value(played.get("adversary", [])),
        error=grade.failure.record.error if grade.failure else None,
        feedback=file,
        pseudonym=alias,
        same_as="; ".join(alike),
        near_copy=grade.near_copy,
    )


def _name_feedback_files(entries: Sequence[Entry]) -> None:
    """Give each new student a file name that any system takes, and that differs in more
    than case.
    """
    taken = {entry.feedback.casefold() for entry in entries}
    for entry in (entry for entry in entries if not entry.feedback):
        parts = dict.fromkeys([entry.student[:40], entry.id[:20]])
        stem = re.sub(r"\W+", "_", "_".join(parts)).strip("_") or "student"
        name, count = stem, 1
        while f"{FEEDBACK}/{name}.txt".casefold() in taken or DEVICES.fullmatch(name):
            count += 1
            name = f"{stem}-{count}"
        entry.feedback = f"{FEEDBACK}/{name}.txt"
        taken.add(entry.feedback.casefold())

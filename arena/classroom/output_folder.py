"""The folder that a grading leaves: grades, feedback, the leaderboard and the gradebook."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import astuple

from arena.classroom.feedback import feedback
from arena.classroom.gradebook import Gradebook
from arena.classroom.grading import Grade, Grading
from arena.classroom.opponents import Measure
from arena.classroom.pseudonyms import pseudonyms, publishable
from arena.classroom.records import GradeRow, GradesRecord
from arena.report.html import page
from arena.report.spreadsheet import write_csv
from arena.results.records import Results
from arena.rules.errors import UsageError

GRADES, LEADERBOARD, GRADEBOOK = "grades.csv", "leaderboard.html", "gradebook.csv"
RESULTS, KEY, FEEDBACK = "results.arena", "pseudonyms.key", "feedback"
DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.I)
"""Names that Windows gives to no file."""


@dataclass(frozen=True)
class OutputFolder:
    folder: Path
    gradebook: Gradebook | None = None
    with_pseudonyms: bool = False

    def write(self, grading: Grading, results: Results) -> GradesRecord:
        grades, settings = grading.grades(results), grading.settings
        names = [grade.student.name for grade in grades]
        aliases = pseudonyms(names, self.folder / KEY) if self.with_pseudonyms else {}
        (self.folder / FEEDBACK).mkdir(exist_ok=True)
        rows = []
        for grade, file in zip(grades, _feedback_files(grades), strict=True):
            alias = aliases.get(grade.student.name)
            (self.folder / file).write_text(feedback(grade, settings, alias), encoding="utf-8")
            rows.append(_row(grade, file, alias))
        write_csv(self.folder / GRADES, GradeRow.__struct_fields__, map(astuple, rows))
        html = page(publishable(results, aliases))
        (self.folder / LEADERBOARD).write_text(html, encoding="utf-8")
        unmatched = []
        if book := self.gradebook:
            points = {grade.student.submission: (grade.points, grade.out_of) for grade in grades}
            (self.folder / GRADEBOOK).write_bytes(book.filled(points))
            unmatched = [s.name for s in grading.students if s.submission not in book.places]
        return GradesRecord(
            game=str(settings.game), seed=settings.seed, students=rows, unmatched=unmatched
        )


def protect(sheet: Path, folder: Path) -> None:
    """Refuse a teacher's sheet that the grading would write over."""
    for name in (GRADES, GRADEBOOK, LEADERBOARD):
        if (folder / name).exists() and (folder / name).samefile(sheet):
            raise UsageError(f"{sheet}: grading writes its own {name} there; move your sheet")


def _row(grade: Grade, file: str, alias: str | None) -> GradeRow:
    submission = grade.student.submission
    played = {side.entrant.role: side.played for side in grade.sides}
    return GradeRow(
        student=submission.student,
        id=submission.id,
        late=submission.late,
        status=grade.status,
        points=grade.points,
        out_of=grade.out_of,
        side="both" if len(played) == 2 else next(iter(played)),
        worst_regret=Measure("learner", "regret").value(played.get("learner", [])),
        least_regret=Measure("adversary", "regret").value(played.get("adversary", [])),
        error=grade.failure.error if grade.failure else None,
        feedback=file,
        pseudonym=alias,
    )


def _feedback_files(grades: Sequence[Grade]) -> list[str]:
    """Names that any file system takes, and that differ in more than letter case."""
    files: dict[str, str] = {}
    for grade in grades:
        submission = grade.student.submission
        parts = dict.fromkeys([submission.student[:40], submission.id[:20]])
        stem = re.sub(r"\W+", "_", "_".join(parts)).strip("_") or "student"
        name, count = stem, 1
        while name.casefold() in files or DEVICES.fullmatch(name):
            count += 1
            name = f"{stem}-{count}"
        files[name.casefold()] = f"{FEEDBACK}/{name}.txt"
    return list(files.values())

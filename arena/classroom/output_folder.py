"""The folder that a grading leaves: grades, feedback, the leaderboard and the gradebook."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from msgspec.structs import astuple

from arena.classroom.bouts import Gauge
from arena.classroom.feedback import feedback
from arena.classroom.gradebook import Gradebook
from arena.classroom.grading import Grade
from arena.classroom.lms import Submission
from arena.classroom.originality import same_as
from arena.classroom.pseudonyms import pseudonyms, publishable
from arena.classroom.records import GradeRow, GradesRecord
from arena.report.files import replacing
from arena.report.html import page
from arena.report.spreadsheet import write_csv
from arena.results.records import Results
from arena.rules.errors import UsageError
from arena.tournament.settings import Settings

GRADES, LEADERBOARD, GRADEBOOK = "grades.csv", "leaderboard.html", "gradebook.csv"
RESULTS, KEY, FEEDBACK = "results.arena", "pseudonyms.key", "feedback"
DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.I)
"""Names that Windows gives to no file."""


@dataclass(frozen=True)
class OutputFolder:
    """Each file is replaced whole, so that a failure leaves the last good one."""

    folder: Path
    gradebook: Gradebook | None = None
    with_pseudonyms: bool = False

    def write(self, grades: Sequence[Grade], results: Results, settings: Settings) -> GradesRecord:
        students = [grade.student for grade in grades]
        names = [student.name for student in students]
        aliases = pseudonyms(names, self.folder / KEY) if self.with_pseudonyms else {}
        alike = same_as({student.name: student.submission.sources for student in students})
        (self.folder / FEEDBACK).mkdir(exist_ok=True)
        rows, files = [], _feedback_files([student.submission for student in students])
        for grade, file in zip(grades, files, strict=True):
            alias = aliases.get(grade.student.name)
            self._save(file, feedback(grade, alias).encode())
            rows.append(_row(grade, file, alias, alike[grade.student.name]))
        write_csv(self.folder / GRADES, GradeRow.__struct_fields__, map(astuple, rows))
        self._save(LEADERBOARD, page(publishable(results, aliases)).encode())
        unmatched = []
        if book := self.gradebook:
            points = {grade.student.submission: (grade.points, grade.out_of) for grade in grades}
            self._save(GRADEBOOK, book.filled(points))
            unmatched = [each.name for each in students if each.submission not in book.places]
        return GradesRecord(
            game=str(settings.game), seed=settings.seed, students=rows, unmatched=unmatched
        )

    def absent(self, submissions: Sequence[Submission]) -> list[str]:
        """The students who have a row in the folder's grades now, and no submission among these."""
        # A spreadsheet's apostrophe may stand before a name, but none stands in a file's.
        present = set(_feedback_files(submissions))
        names = {row.get("feedback"): row.get("student") for row in self._earlier_rows()}
        return [name for file, name in names.items() if name and file and file not in present]

    def told_its_seed(self) -> bool:
        """Whether the first release graded here last, whose feedback gave the seed away."""
        return any("pseudonym" in row and "same_as" not in row for row in self._earlier_rows())

    def _earlier_rows(self) -> list[dict[str, str]]:
        if not (self.folder / GRADES).is_file():
            return []
        text = (self.folder / GRADES).read_text("utf-8-sig", errors="replace")
        return list(csv.DictReader(StringIO(text, newline="")))

    def _save(self, name: str, content: bytes) -> None:
        with replacing(self.folder / name) as draft:
            draft.write_bytes(content)


def protect(sheet: Path, folder: Path) -> None:
    """Refuse an instructor's sheet that the grading would write over."""
    for name in (GRADES, GRADEBOOK, LEADERBOARD):
        if (folder / name).exists() and (folder / name).samefile(sheet):
            raise UsageError(f"{sheet}: grading writes its own {name} there; move your sheet")


def _row(grade: Grade, file: str, alias: str | None, alike: Sequence[str]) -> GradeRow:
    submission = grade.student.submission
    played = {side.entrant.role: side.bouts for side in grade.sides}
    return GradeRow(
        student=submission.student,
        id=submission.id,
        late=submission.late,
        status=grade.status,
        points=grade.points,
        out_of=grade.out_of,
        side="both" if len(played) == 2 else next(iter(played)),
        worst_regret=Gauge("learner", "regret").value(played.get("learner", [])),
        least_regret=Gauge("adversary", "regret").value(played.get("adversary", [])),
        error=grade.failure.record.error if grade.failure else None,
        feedback=file,
        pseudonym=alias,
        same_as="; ".join(alike),
        near_copy=grade.near_copy,
    )


def _feedback_files(submissions: Sequence[Submission]) -> list[str]:
    """Names that any file system takes, and that differ in more than letter case."""
    files: dict[str, str] = {}
    for submission in submissions:
        parts = dict.fromkeys([submission.student[:40], submission.id[:20]])
        stem = re.sub(r"\W+", "_", "_".join(parts)).strip("_") or "student"
        name, count = stem, 1
        while name.casefold() in files or DEVICES.fullmatch(name):
            count += 1
            name = f"{stem}-{count}"
        files[name.casefold()] = f"{FEEDBACK}/{name}.txt"
    return list(files.values())

"""The final run: `arena grade` on the upload that counts for each student, under a fresh seed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from arena.classroom.course import grade_class
from arena.classroom.feedback import account
from arena.classroom.gradebook import Gradebook, open_gradebook
from arena.classroom.grading import Grade
from arena.classroom.lms import Submission
from arena.classroom.output_folder import RESULTS, OutputFolder
from arena.classroom.records import GradesRecord
from arena.classroom.wheel import zipped
from arena.report.files import replacing
from arena.report.text import listed
from arena.results.records import Results
from arena.rules.errors import UsageError
from arena.tournament.plan import Plan
from arena.tournament.run import Running, run
from arena.tournament.settings import Settings
from arena.web.contest.contest import Contest
from arena.web.contest.examiner import Examiner, references_in, verdict_of
from arena.web.contest.folder import FINAL, SHEET
from arena.web.contest.records import Contestant, Final
from arena.web.contest.uploads import submission_of

SUBMISSIONS = "submissions.zip"


@dataclass(frozen=True)
class _Remembering(OutputFolder):
    written: list[tuple[Sequence[Grade], Results]] = field(default_factory=list)

    def write(self, grades: Sequence[Grade], results: Results, settings: Settings) -> GradesRecord:
        self.written.append((grades, results))
        return super().write(grades, results, settings)


def run_final(
    contest: Contest, examiner: Examiner, running: Running, progress: Callable[[int, int], None]
) -> Final:
    """It carries on from its results file. `progress` hears of matches played, and of all."""
    digest, folder = contest.digest, contest.folder.path / FINAL
    owners = {
        with_id(submission_of(s.name, upload.filename, contest.folder.content(upload)), s): s
        for s in sorted(contest.students, key=lambda s: (s.name.casefold(), s.name))
        if (upload := s.counted)
    }
    if not owners:
        return Final(digest, {}, {}, {}, ["Nobody submitted, so there is nothing to grade."])
    folder.mkdir(exist_ok=True)
    with replacing(folder / SUBMISSIONS) as draft:
        draft.write_bytes(_download([*owners]))
    notes: list[str] = []
    try:
        book = gradebook_of(contest, [*owners])
    except UsageError as error:  # The grades themselves must not wait for the sheet.
        book = None
        notes.append(f"The gradebook was not filled in: {error}")

    def play(plan: Plan) -> Results:
        total, played = len(plan.pairings), count(1)
        saved = replace(running, out=folder / RESULTS)
        return run(plan, saved, progress=lambda pairing, match: progress(next(played), total))

    rubric = examiner.rubric.under({"seed": contest.facts.final_seed})
    output = _Remembering(folder, book)
    record = grade_class([*owners], rubric, output, play, say=notes.append)
    if record.unmatched:
        notes.append(f"The gradebook has no single row for {listed(record.unmatched, 50)}.")
    [(grades, results)] = output.written
    own = {owners[grade.student.submission].number: grade for grade in grades}
    return Final(
        digest,
        {number: verdict_of(grade, results, examiner.exams) for number, grade in own.items()},
        {number: account(grade) for number, grade in own.items()},
        references_in(results, examiner.exams),
        notes,
    )


def with_id(submission: Submission, student: Contestant) -> Submission:
    """A gradebook may know the student by the roster's id."""
    return replace(submission, aliases=(student.id,) if student.id else ())


def gradebook_of(contest: Contest, submissions: Sequence[Submission]) -> Gradebook | None:
    if contest.facts.gradebook is None:
        return None
    options = {name: v for name, v in contest.facts.gradebook.items() if name != "digest"}
    sheet = contest.folder.path / SHEET
    return open_gradebook(sheet, options.pop("column", None), submissions, **options)


def _download(submissions: Sequence[Submission]) -> bytes:
    """A ZIP with a folder for each student, which `arena grade` reads."""
    folders: dict[str, Submission] = {}
    for submission in submissions:
        name = re.sub(r"^\.|[\\/:]", "_", submission.student)
        while name in folders:
            name += "_"
        folders[name] = submission
    return zipped(
        {
            f"submissions/{name}/{path}": source
            for name, submission in folders.items()
            for path, source in (submission.sources or {"(nothing)": b""}).items()
        }
    )

"""The final run: `arena grade` on the upload that counts for each student, under a fresh seed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from arena.classroom.autograder.wheel import zipped
from arena.classroom.feedback.text import account
from arena.classroom.gradebook.filling import Gradebook, open_gradebook
from arena.classroom.graded_folder.course import Course
from arena.classroom.graded_folder.output import GRADES, RESULTS
from arena.classroom.graded_folder.terms import Request
from arena.classroom.submissions.lms import Submission
from arena.report.files import replacing
from arena.report.text import listed
from arena.results.records import Results
from arena.rules.errors import UsageError
from arena.tournament.plan import Plan
from arena.tournament.run import RunOptions, run
from arena.web.contest.contest import Contest
from arena.web.contest.folder import FINAL, SHEET
from arena.web.contest.records import Contestant, Final
from arena.web.contest.upload_grader import UploadGrader, references_in, verdict_of
from arena.web.contest.uploads import submission_of

SUBMISSIONS = "submissions.zip"


def run_final(
    contest: Contest,
    upload_grader: UploadGrader,
    running: RunOptions,
    progress: Callable[[int, int], None],
) -> Final:
    """Grade the class into the folder `final`, resuming from its results file if there is one.

    `progress` is called with the number of matches played and the number planned.
    """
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

    sheet = {n: v for n, v in (contest.facts.gradebook or {}).items() if book and n != "digest"}
    # After a first run, the graded folder keeps the seed, and gives new work a new one if an
    # earlier release's feedback may have shown it. None also overrules the seed of the uploads.
    seed = None if (folder / GRADES).exists() else contest.facts.final_seed
    request = Request(
        rubric=upload_grader.rubric,
        options={"seed": seed, **sheet},
        gradebook=book.sheet.path if book else None,
        afresh=True,
    )
    course = Course(folder, request, warn=notes.append)
    course.set_class([*owners])
    graded = course.grade(play)
    record, results = graded.record, graded.results
    if record.unmatched:
        notes.append(f"The gradebook has no single row for {listed(record.unmatched, 50)}.")
    numbers = {submission.student: student.number for submission, student in owners.items()}
    own = {numbers[grade.student.submission.student]: grade for grade in graded.grades}
    return Final(
        digest,
        {
            number: verdict_of(grade, results, upload_grader.grading_plans)
            for number, grade in own.items()
        },
        {number: account(grade) for number, grade in own.items()},
        references_in(results, upload_grader.grading_plans),
        notes,
    )


def with_id(submission: Submission, student: Contestant) -> Submission:
    """Return the submission with the student's pseudonym and id, which a gradebook may list."""
    return replace(
        submission,
        id=student.id,
        aliases=(student.id,) if student.id else (),
        pseudonym=student.alias,
    )


def gradebook_of(contest: Contest, submissions: Sequence[Submission]) -> Gradebook | None:
    """Open the contest's copy of the gradebook, or return None if none was given."""
    if contest.facts.gradebook is None:
        return None
    options = {name: v for name, v in contest.facts.gradebook.items() if name != "digest"}
    sheet = contest.folder.path / SHEET
    return open_gradebook(sheet, options.pop("column", None), submissions, **options)


def _download(submissions: Sequence[Submission]) -> bytes:
    """Return a ZIP with a folder for each student, which `arena grade` can read."""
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

"""Carry out one run of `arena grade`: add what is new to what the folder remembers, and
write it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

import msgspec

from arena.classroom.gradebook.filling import Gradebook
from arena.classroom.graded_folder import output as output_folder
from arena.classroom.graded_folder.changes import change_of, outcome_of
from arena.classroom.graded_folder.class_list import ClassList
from arena.classroom.graded_folder.cohorts import grade_cohorts
from arena.classroom.graded_folder.memory import MEMORY, Entry, decoded, save, stored, write
from arena.classroom.graded_folder.migration import ask_for_the_rest, edited_points, first_memory
from arena.classroom.graded_folder.terms import Request, Terms
from arena.classroom.grading.grader import ROUND_ROBIN, Grade, Grader, load_class
from arena.classroom.records import GradeChange, GradesRecord
from arena.classroom.submissions.attempts import rivals
from arena.classroom.submissions.lms import read_submissions
from arena.classroom.submissions.roster import Student
from arena.classroom.submissions.submission import Submission, System
from arena.plugins.archives import tidy_name
from arena.report.text import listed
from arena.results.records import Results
from arena.rules.errors import UsageError
from arena.rules.text import counted
from arena.tournament.plan import Plan

Say = Callable[[str], object]
Play = Callable[[Plan], Results]


@dataclass(frozen=True)
class Graded:
    """The result of a run, for the command to print."""

    record: GradesRecord
    grades: list[Grade]
    results: Results
    gradebook: Gradebook | None
    is_first: bool
    """True if the folder held no grades before."""


class Course:
    """A graded folder, opened for one run. Nothing is written before `grade` starts to play.

    Args:
        folder: The folder, which need not exist yet.
        request: The rubric and the options of this run.
        warn: Is told what needs the instructor's attention.
        say: Is told how the rubric, the download and the gradebook were read.
    """

    def __init__(
        self, folder: Path, request: Request, warn: Say, say: Say = lambda note: None
    ) -> None:
        self.folder, self.request, self.warn, self.say = folder, request, warn, say
        content = stored(folder)
        self.memory = first_memory(folder) if content is None else decoded(content, folder)
        self._opened = content or msgspec.json.encode(self.memory)
        self.terms = Terms(request, self.memory, folder)
        self.students = ClassList(self.memory, warn)
        self._names_are_settled = False
        self._is_first = not any(entry.outcome for entry in self.memory.entries)

    def hand_in(self, download: Path, lms: System | None = None) -> None:
        """Add the work in a folder, a ZIP or one file to the class."""
        name, sites = tidy_name(download.resolve().name), self.memory.sites
        if lms:
            sites[name] = lms
        found = read_submissions(
            download, self.folder, sites.get(name), self.say, self.students.knows
        )
        self.students.take(found, name)
        self._names_are_settled = lms == "plain"

    def set_class(self, submissions: Sequence[Submission]) -> None:
        """Make these submissions the whole class, and drop everyone else."""
        self.students.become(submissions)
        self._names_are_settled = True

    def grade(self, play: Play) -> Graded:
        """Grade the whole class, and write the folder. `play` runs a plan into its results file."""
        memory, terms = self.memory, self.terms
        self._settle_class()
        entries = {entry.submission(): entry for entry in memory.active}
        terms.announce(self.say)
        if book := terms.gradebook([*entries]):
            placed = {s for s, e in entries.items() if e.outcome and e.outcome.cell is not None}
            is_as_before = memory.sheet and book.sheet.path.as_posix().endswith(memory.sheet.file)
            for line in book.account(skip=placed & {*book.places} if is_as_before else ()):
                self.say(line)
        round_robin = bool(terms.options.get("round_robin"))
        rubric = terms.rubric.under({"seed": self._settle_seeds()})
        grader, students = load_class([*entries], rubric, round_robin)
        terms.refuse_unused(grader.rubric)
        penalty = self._late_penalty(grader)
        owners = {student: entries[student.submission] for student in students}

        def started(plan: Plan) -> Results:
            if stored(self.folder) is None:  # A run that is interrupted resumes under this seed.
                write(self.folder / MEMORY, self._opened)
            return play(plan)

        def graded() -> tuple[dict[Entry, Grade], Results]:
            seeds = {student: entry.seed for student, entry in owners.items()}
            grades, results = grade_cohorts(grader, seeds, started, round_robin)
            return {
                owners[g.student]: replace(g, penalty=penalty * g.student.submission.late)
                for g in grades
            }, results

        grades, results = graded()
        if self._move_gains_to_the_new_seed(grades):
            grades, results = graded()
        if round_robin and results.divisions[-1].name != ROUND_ROBIN:
            self.warn(
                "There is no round robin: it needs one student's learner and another's adversary."
            )
        for remark in _remarks(students, [*grades.values()]):
            self.warn(remark)
        record = self._write(grader, grades, results, book)
        return Graded(record, [*grades.values()], results, book, self._is_first)

    def _settle_class(self) -> None:
        """Apply --drop and the late marks, and refuse a class that cannot be graded as it is."""
        request, memory = self.request, self.memory
        self.students.drop(request.drop)
        self.students.mark(request.late, request.not_late)
        has_sheet = bool(request.gradebook) or "gradebook" in self.terms.forgotten
        ask_for_the_rest(memory, self.folder, bool(request.rubric), has_sheet)
        if not memory.entries:
            raise UsageError(f"{self.folder}: nobody is graded here yet; name the submissions")
        if not memory.active:
            raise UsageError(f"{self.folder}: that would leave no student; use a new folder")
        if not self._names_are_settled:
            self.students.refuse_doubtful_names()
        memory.entries.sort(key=lambda entry: (entry.student.casefold(), entry.student, entry.id))

    def _settle_seeds(self) -> int:
        """Apply --seed to everyone, and return the seed of the newest work."""
        memory = self.memory
        if (seed := self.terms.given.get("seed")) is not None:
            memory.seed = memory.seed if seed == memory.shown_seed else seed
            for entry in memory.entries:
                if entry.seed != seed and entry.outcome:
                    self.students.reasons[entry].append("--seed gave it another seed")
                entry.seed = seed
            return int(seed)
        seeds = {entry.seed for entry in memory.active}
        if memory.shown_seed in seeds and memory.seed in seeds:
            self.say(
                "An earlier release's feedback may have shown its seed, so new work has a new one."
            )
        return memory.seed if memory.seed in seeds else min(seeds)

    def _late_penalty(self, grader: Grader) -> float:
        if (penalty := self.terms.late_penalty(grader.rubric)) is not None:
            return penalty
        if self.request.late:
            raise UsageError(
                "--late: no penalty is set; give --late-penalty, such as 0.2 for a fifth of the "
                "points, or 0 to record the lateness only"
            )
        if late := [entry.label for entry in self.memory.active if entry.late]:
            self.warn(f"Late, and losing nothing without --late-penalty: {listed(late)}.")
        return 0.0

    def _move_gains_to_the_new_seed(self, grades: dict[Entry, Grade]) -> bool:
        """Move each grade that rose under a shown seed to the new seed, and return whether any did.

        An earlier release kept no submissions, so a better grade may be that of new work.
        """
        gained = []
        for entry in self.students.recovered:
            before, now = entry.outcome, grades.get(entry)
            if not (before and now) or entry.seed == self.memory.seed or "seed" in self.terms.given:
                continue
            if now.points * before.out_of > before.points * now.out_of + 1e-9:
                gained.append(entry)
        for entry in gained:
            entry.seed = self.memory.seed
            self.students.reasons[entry].append("it may be new work, and so met a new seed")
        return bool(gained)

    def _write(
        self, grader: Grader, grades: dict[Entry, Grade], results: Results, book: Gradebook | None
    ) -> GradesRecord:
        """Write the folder's files, and return the run's record.

        The memory is saved last, so that a run that fails here lists its changes again the next
        time.
        """
        memory, folder = self.memory, self.folder
        if stored(folder) != self._opened:
            raise UsageError(f"{folder}: another run has graded here meanwhile; run this one again")
        is_upgrade = memory.rubric is None
        shared, release = self.terms.keep_rubric(grader), version("regret-arena")
        if memory.version != release:
            shared.append("another release of the arena gave the last grade")
        if is_upgrade:
            shared.append("that release kept neither the rubric nor the work, so either may differ")
        points = {
            grade.student.submission: (grade.points, grade.out_of) for grade in grades.values()
        }
        filled, cells = (book.filled(points), book.cells(points)) if book else (b"", {})
        changes = self._changes(grades, cells, shared, had_sheet=bool(book and memory.sheet))
        self.terms.keep_sheet(book, filled)
        anonymous = bool(self.terms.options.get("pseudonyms"))
        rows = output_folder.write_all(folder, memory.entries, grades, results, filled, anonymous)
        memory.version = release
        save(memory, folder)
        seeds = {entry.seed for entry in grades}
        return GradesRecord(
            game=str(memory.game),
            seed=memory.seed if memory.seed in seeds else min(seeds),
            students=rows,
            unmatched=[
                g.student.name
                for g in grades.values()
                if book and g.student.submission not in cells
            ],
            rubric=self.terms.name,
            changes=changes,
        )

    def _changes(
        self,
        grades: dict[Entry, Grade],
        cells: dict[Submission, str],
        shared: list[str],
        had_sheet: bool,
    ) -> list[GradeChange]:
        """Give each entry its new outcome, and list how they differ from the last run's."""
        for entry, points in edited_points(self.memory, self.folder).items():
            self.students.reasons[entry].append(f"the {points:g} in grades.csv was written over")
        for entry, cell in self.terms.edits.points.items():
            if entry in grades and cells.get(grades[entry].student.submission, cell) != cell:
                self.students.reasons[entry].append(f"the {cell} in gradebook.csv was written over")
        changes = []
        for entry in self.memory.entries:
            grade = grades.get(entry)
            now = outcome_of(grade, cells.get(grade.student.submission)) if grade else None
            if change := change_of(entry, now, self.students.reasons[entry], shared, had_sheet):
                changes.append(change)
            entry.outcome = now
        return [] if self._is_first else changes


def _remarks(students: Sequence[Student], grades: Sequence[Grade]) -> list[str]:
    """Return the warnings about this class that the instructor should read."""
    remarks = []
    played = [match for grade in grades for side in grade.sides for match in side.graded_matches]
    spoiled = [match.record for match in played if match.record.at_fault and not match.forfeited]
    if spoiled:
        first, matches = spoiled[0], counted(len(spoiled), "match", "matches")
        remarks.append(
            f"An opponent forfeited {matches}, which no criterion counts. "
            f"The first was {first.learner} against {first.adversary}: {first.error}"
        )
    if near := [grade.student.name for grade in grades if grade.near_copy]:
        remarks.append(
            f"Nearly a starter or a copy that the arena handed out: {listed(near, 50)}. "
            "That costs no points; near_copy in grades.csv says which."
        )
    for student in students:
        submission = student.submission
        if not submission.sources:
            remarks += [f"{student.name}: {cause}." for cause in submission.unreadable[:1]]
        elif any(player.failure for player in student.graded):
            remarks += [
                f"{student.name} handed in {listed(entries)}, and nothing says which counts; "
                "remove the others, and grade that student's folder again."
                for entries in rivals(submission.sources)
            ]
    return remarks

"""The whole of `arena grade`, from submissions to the files in the output folder."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from arena.classroom.grading import ROUND_ROBIN, Grade, admit, secret_seed
from arena.classroom.lms import Submission
from arena.classroom.output_folder import RESULTS, OutputFolder
from arena.classroom.records import GradesRecord
from arena.classroom.rubric import Rubric
from arena.report.text import counted
from arena.results.records import Results
from arena.rules.errors import UsageError, unknown
from arena.tournament.plan import Plan

Say = Callable[[str], None]


def seeded(rubric: Rubric, folder: Path) -> Rubric:
    """The rubric under the seed that was given, or else under the folder's secret one."""
    if "seed" in rubric.given:
        return rubric
    return rubric.under({"seed": secret_seed(folder / RESULTS)})


def marked_late(submissions: Sequence[Submission], names: Sequence[str]) -> list[Submission]:
    """Only Canvas's downloads say who was late; for the rest, the instructor names them."""
    late = set()
    for name in names:
        fitting = [each for each in submissions if name in (each.student, each.id)]
        if not fitting:
            known = (each.student for each in submissions)
            raise UsageError(f"--late: {unknown('student', name, known)}")
        if len(fitting) > 1:
            raise UsageError(f"--late: several students are called {name!r}; give the id")
        late.add(fitting[0])
    return [replace(each, late=True) if each in late else each for each in submissions]


def grade_class(
    submissions: Sequence[Submission],
    rubric: Rubric,
    output: OutputFolder,
    run: Callable[[Plan], Results],
    round_robin: bool = False,
    say: Say = lambda note: None,
) -> GradesRecord:
    """`run` plays a plan into the folder's results file, and `say` hears what needs a look."""
    grader, students = admit(submissions, rubric, round_robin)
    plan = grader.plan(students, round_robin)
    if round_robin and plan.divisions[-1].heading.name != ROUND_ROBIN:
        say("There is no round robin: it needs one student's learner and another's adversary.")
    if absent := output.absent(submissions):
        say(
            f"Graded here before, but not among these submissions: {', '.join(absent)}. "
            "To keep their rows, grade all the work together; no match is played twice."
        )
    if output.told_its_seed():
        say("This folder's earlier feedback showed its seed; for late work, give a new --seed.")
    output.folder.mkdir(parents=True, exist_ok=True)
    results = run(plan)
    grades = grader.grades(students, results)
    record = output.write(grades, results, grader.rubric.settings)
    for note in _remarks(grades, record):
        say(note)
    return record


def _remarks(grades: Sequence[Grade], record: GradesRecord) -> list[str]:
    remarks = []
    bouts = (bout for grade in grades for side in grade.sides for bout in side.bouts)
    if spoiled := [bout.record for bout in bouts if bout.record.at_fault and not bout.forfeited]:
        first, matches = spoiled[0], counted(len(spoiled), "match", "matches")
        remarks.append(
            f"An opponent forfeited {matches}, which no criterion counts. "
            f"The first was {first.learner} against {first.adversary}: {first.error}"
        )
    if slow := sum(row.status in ("timeout", "memory") for row in record.students):
        remarks.append(
            f"{counted(slow, 'student')} ran out of time or memory. If the machine was to blame, "
            "--retry-forfeits plays only the forfeited matches again."
        )
    return remarks

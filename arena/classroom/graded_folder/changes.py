"""Say which grades a run changed, and why."""

from collections.abc import Sequence

from arena.classroom.gradebook.filling import EXCUSED
from arena.classroom.gradebook.sheet import key_of
from arena.classroom.graded_folder.memory import Entry, Outcome
from arena.classroom.grading.grader import Grade
from arena.classroom.records import GradeChange
from arena.report.text import listed
from arena.rules.text import figure


def outcome_of(grade: Grade, cell: str | None) -> Outcome:
    """Return what the folder remembers of a grade. `cell` is what the gradebook says of it."""
    return Outcome(
        points=grade.points,
        out_of=grade.out_of,
        status=grade.status,
        late=grade.student.submission.late,
        penalty=grade.penalty,
        marks={mark.name: mark.points for mark in grade.marks},
        cell=cell,
    )


def change_of(
    entry: Entry, now: Outcome | None, own: Sequence[str], shared: Sequence[str], has_cells: bool
) -> GradeChange | None:
    """Compare a student's last outcome with the new one, and give None if nothing happened.

    Args:
        entry: The student, who still has the last run's outcome.
        now: The new outcome, or None for a student who was dropped.
        own: What happened to this student's work in this run.
        shared: What changed for the whole class, and so may explain other marks.
        has_cells: Whether both runs filled in a gradebook.
    """
    before = entry.outcome
    if before is None and now is None:
        return None
    if before is None or now is None:
        reasons = [*own] if now is None else ["added to the class", *_lateness(None, now)]
    else:
        reasons = [*own, *_lateness(before, now)]
        if _earned_differs(before, now):
            reasons += shared
            if not (own or shared):
                reasons.append("its matches were played again, and ended otherwise")
            reasons += _criteria(before, now)
        if has_cells and before.cell != now.cell:
            reasons += _cell(before, now)
    if not reasons:
        return None
    return GradeChange(
        student=entry.student,
        id=entry.id,
        before=before.points if before else None,
        after=now.points if now else None,
        line=f"{entry.label}: {_shown(before)} -> {_shown(now)}: {'; '.join(reasons)}",
    )


def _earned_differs(before: Outcome, now: Outcome) -> bool:
    """Return whether the work itself was marked otherwise, whatever the late penalty did."""
    if (before.out_of, before.status) != (now.out_of, now.status):
        return True
    if not before.marks:  # An earlier release kept only the total.
        return before.points != now.points
    return before.points != now.points and (
        before.penalty == now.penalty or sum(before.marks.values()) != sum(now.marks.values())
    )


def _lateness(before: Outcome | None, now: Outcome) -> list[str]:
    cost = f"{100 * now.penalty:g}%"
    if now.late != bool(before and before.late):
        return [f"it is late, which costs {cost}" if now.late else "it is no longer late"]
    if before and before.marks and before.penalty != now.penalty:
        return [f"lateness now costs {cost}"]
    return []


def _criteria(before: Outcome, now: Outcome) -> list[str]:
    """Name the criteria of both runs that are newly met or newly missed."""
    if before.status != now.status:
        return [f"its status went from {before.status} to {now.status}"]
    both = {name: points for name, points in now.marks.items() if name in before.marks}
    met = [repr(name) for name, points in both.items() if points and not before.marks[name]]
    missed = [repr(name) for name, points in both.items() if before.marks[name] and not points]
    return [
        f"it now {verb} {listed(names, 2)}"
        for verb, names in (("meets", met), ("misses", missed))
        if names
    ]


def _cell(before: Outcome, now: Outcome) -> list[str]:
    """Say why the gradebook's cell changed, where the points do not explain that."""
    moved = f"the gradebook's {before.cell} is now {now.cell}"
    if now.cell is None:
        return ["no single row of the gradebook fits any more"]
    if before.cell is None:
        return [f"a row of the gradebook fits now, and gets {now.cell}"]
    if key_of(now.cell) in EXCUSED:
        return [f"{moved}, since the sheet excuses this student"]
    if key_of(before.cell) in EXCUSED:
        return [f"{moved}, since the sheet no longer excuses this student"]
    if (before.points, before.out_of) == (now.points, now.out_of):
        return [f"{moved}, since the column's maximum or its decimal mark changed"]
    return []


def _shown(outcome: Outcome | None) -> str:
    return f"{figure(outcome.points)}/{figure(outcome.out_of)}" if outcome else "no row"

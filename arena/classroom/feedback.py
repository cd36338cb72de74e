"""What a student is told of their grade, as plain text."""

from collections.abc import Iterator
from textwrap import indent

from arena.classroom.diagnoses import explain_failure, misspellings
from arena.classroom.grading import Grade, Side
from arena.classroom.opponents import Measure, first_failure, match_command, opponent, printed
from arena.classroom.roster import spec_of
from arena.classroom.views import excerpt, match_table
from arena.report.terminal import as_text
from arena.report.text import counted, figure, plain
from arena.tournament.settings import Settings


def feedback(grade: Grade, settings: Settings, pseudonym: str | None = None) -> str:
    head = f"{grade.student.name}: {figure(grade.points)} of {counted(grade.out_of, 'point')}"
    marks = [
        f"  {figure(mark.points)}/{figure(mark.out_of)}  {mark.name} ({mark.reason})"
        for mark in grade.marks
    ]
    parts = [head, "\n".join(marks)]
    if pseudonym:
        parts.append(f"On the leaderboard you are {pseudonym}.")
    return plain("\n\n".join([*parts, account(grade, settings)]))


def account(grade: Grade, settings: Settings) -> str:
    """What was graded, and how it played."""
    submission = grade.student.submission
    parts = [*submission.notes, *(f"Not read: {cause}" for cause in submission.unreadable)]
    parts += [part for side in grade.sides for part in _side(side, settings)]
    parts += [finding.message for finding in misspellings(submission.sources)]
    parts += [
        f"Among the class, your {role} ranked {rank}." for role, rank in grade.round_robin.items()
    ]
    return plain("\n\n".join(parts)) + "\n"


def _side(side: Side, settings: Settings) -> Iterator[str]:
    role, spec = side.entrant.role, spec_of(side.entrant)
    failure = first_failure(side.played, role)
    measure = Measure.of(str(settings.game), role)
    if any(match.record.status == "ok" for match in side.played):
        games = f"{counted(settings.repeat, 'game')} of {counted(settings.rounds or 0, 'round')}"
        yield f"Your {role}, {spec}, played {settings.game}: {games} against each opponent."
        yield indent(as_text(match_table([match.record for match in side.played], role)), "  ")
    if failure:
        yield f"Your {role} forfeited ({failure.record.status}):\n  {failure.record.error}"
        if failure.trace:
            yield indent(failure.trace.rstrip(), "  ")
        yield from (finding.message for finding in explain_failure(failure.record))
    if output := printed(side.played, role) or side.entrant.output:
        yield "It printed:\n" + indent(excerpt(output), "  ")
    worst = failure.record if failure else measure.worst(side.played)
    if spec and worst and worst.status != "load-error":
        command = match_command(spec, role, worst, settings)
        where = f"against {opponent(worst, role)}, run this in the folder of your file"
        yield f"To play its worst match again, {where}:\n\n  {command}"
    else:
        yield "Test your file with `arena check FILE` before you hand it in."

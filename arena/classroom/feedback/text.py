"""What a student is told of their grade, as plain text. It never holds the seed."""

from collections.abc import Iterator
from textwrap import indent

from arena.classroom.feedback.counterexamples import paragraphs, script_paragraphs, witnesses
from arena.classroom.feedback.views import excerpt, match_tables
from arena.classroom.grading.grader import Grade
from arena.classroom.grading.matches import printed
from arena.classroom.grading.plan import Side
from arena.classroom.submissions.roster import spec_of
from arena.players.plugins import PluginEntrant
from arena.report.terminal import as_text
from arena.report.text import counted, figure, plain


def feedback(grade: Grade, pseudonym: str | None = None) -> str:
    head = f"{grade.student.name}: {figure(grade.points)} of {counted(grade.out_of, 'point')}"
    marks = [
        f"  {figure(mark.points)}/{figure(mark.out_of)}  {mark.name} ({mark.reason})"
        for mark in grade.marks
    ]
    parts = [head, "\n".join(marks)]
    if grade.penalty:
        earned = counted(grade.earned, "point")
        parts.append(f"It was late, which costs {100 * grade.penalty:g}% of the {earned} earned.")
    if pseudonym:
        parts.append(f"On the leaderboard you are {pseudonym}.")
    return plain("\n\n".join([*parts, account(grade)]))


def account(grade: Grade) -> str:
    """What was graded, how it played, and what cost it points."""
    submission = grade.student.submission
    parts = [*submission.notes, *(f"Not read: {cause}" for cause in submission.unreadable)]
    sides = list(zip(grade.sides, grade.student.graded, strict=True))
    parts += [part for side, entrant in sides for part in _play(side, entrant)]
    parts += [
        f"{finding.message}\n  {finding.labels}" if finding.labels else finding.message
        for finding in grade.findings
    ]
    for side, entrant in sides:
        for witness in witnesses(side, spec_of(entrant), or_worst=False):
            parts += [*paragraphs(witness), *script_paragraphs(witness)]
    if any(not mark.met for mark in grade.marks):
        parts.append("`arena check FILE`, given your course's rubric, shows all this beforehand.")
    parts += [
        f"Among the class, your {role} ranked {rank}." for role, rank in grade.round_robin.items()
    ]
    return plain("\n\n".join(parts)) + "\n"


def _play(side: Side, entrant: PluginEntrant) -> Iterator[str]:
    records = [bout.record for bout in side.bouts]
    if tables := list(match_tables(records, entrant.role)):
        yield f"Your {entrant.role}, {spec_of(entrant)}, played {records[0].game}."
    for caption, grid in tables:
        yield caption
        yield indent(as_text(grid), "  ")
    if failure := side.failure:
        yield f"Your {entrant.role} forfeited ({failure.record.status}):\n  {failure.record.error}"
        if failure.played.trace:
            yield indent(failure.played.trace.rstrip(), "  ")
    if output := printed(side.bouts) or entrant.output:
        yield "In a practice game, it printed:\n" + indent(excerpt(output), "  ")

"""Write the feedback on a grade as plain text. The text never holds the seed."""

from collections.abc import Iterator
from textwrap import indent

from arena.classroom.feedback.counterexamples import counterexamples, paragraphs, script_paragraphs
from arena.classroom.feedback.views import excerpt, match_tables
from arena.classroom.grading.grader import Grade
from arena.classroom.grading.matches import printed
from arena.classroom.grading.plan import PlayerResult
from arena.classroom.submissions.roster import spec_of
from arena.players.plugins import PluginSpec
from arena.report.terminal import as_text
from arena.report.text import plain
from arena.rules.text import counted, figure


def feedback(grade: Grade, pseudonym: str | None = None) -> str:
    """Return a student's whole feedback file: the points, each mark, and then the `account`."""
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
    """Describe what was graded, how it played, and what cost it points."""
    submission = grade.student.submission
    parts = [*submission.notes, *(f"Not read: {cause}" for cause in submission.unreadable)]
    sides = list(zip(grade.sides, grade.student.graded, strict=True))
    parts += [part for side, player in sides for part in _play(side, player)]
    parts += [
        f"{finding.message}\n  {finding.labels}" if finding.labels else finding.message
        for finding in grade.findings
    ]
    for side, player in sides:
        for example in counterexamples(side, spec_of(player), or_worst=False):
            parts += [*paragraphs(example), *script_paragraphs(example)]
    if any(not mark.met for mark in grade.marks):
        parts.append("`arena check FILE`, given your course's rubric, shows all this beforehand.")
    parts += [
        f"Among the class, your {role} ranked {rank}." for role, rank in grade.round_robin.items()
    ]
    return plain("\n\n".join(parts)) + "\n"


def _play(side: PlayerResult, player: PluginSpec) -> Iterator[str]:
    """Yield the paragraphs on one plugin's matches, its forfeit and its output."""
    records = [match.record for match in side.graded_matches]
    if tables := list(match_tables(records, player.role)):
        yield f"Your {player.role}, {spec_of(player)}, played {records[0].game}."
    for caption, grid in tables:
        yield caption
        yield indent(as_text(grid), "  ")
    if failure := side.failure:
        status, error = failure.record.status, failure.record.error
        yield f"Your {player.role} forfeited ({status}):\n  {error}"
        if failure.played.trace:
            yield indent(failure.played.trace.rstrip(), "  ")
    if output := printed(side.graded_matches) or player.output:
        yield "In a practice game, it printed:\n" + indent(excerpt(output), "  ")

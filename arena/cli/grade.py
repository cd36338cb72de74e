"""The command `arena grade`, and the rubric's options that other commands share with it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.cli.options import (
    CONFINEMENT,
    FOR_DATA,
    OPTIONS,
    RULES,
    RUNNING,
    F,
    json_option,
    shared,
    take_run_options,
)

if TYPE_CHECKING:
    from arena.classroom.graded_folder.course import Graded
    from arena.classroom.submissions.submission import System

PATH = click.Path(path_type=Path)
TERMS = (*RULES, *FOR_DATA, "repeat", "effort", "time_limit", "memory_limit", "seed")
"""The options that override a rubric's own."""
SHEET = ("column", "match_by", "groups", "maximum", "decimal")
"""The options that say how to read a gradebook, which `serve` takes too."""


def rubric_options(game: str, seed: str) -> Callable[[F], F]:
    """Add `--rubric` to a command, with the options that override a rubric.

    Args:
        game: What the help gives as the default game, if the rubric names none.
        seed: What the help gives as the default seed.
    """
    defaults = {"game": f"the rubric's, or {game}", "seed": seed}

    def decorate(command: F) -> F:
        for name in reversed(TERMS):
            text = OPTIONS[name]["help"].partition(" [default")[0]
            default = defaults.get(name, "the rubric's")
            described: dict[str, Any] = OPTIONS[name] | {"help": f"{text} [default: {default}]"}
            command = click.option("--" + name.replace("_", "-"), **described)(command)
        about = (
            "What is played and what earns points: a file, or halving, hedge, exp3, ucb or "
            "perceptron. [default: a rubric out of 10 for any game]"
        )
        return click.option("--rubric", metavar="FILE.toml|NAME", help=about)(command)

    return decorate


@click.command()
@click.argument("submissions", type=PATH, required=False)
@click.option("--into", type=PATH, required=True, metavar="DIR", help="The graded folder.")
@click.option("--round-robin", is_flag=True, help="Also play student against student.")
@click.option("--pseudonyms", is_flag=True, help="Publish the leaderboard without names.")
@click.option("--late", multiple=True, metavar="STUDENT", help="Count this work as late.")
@click.option("--not-late", multiple=True, metavar="STUDENT", help="Count this work as on time.")
@click.option(
    "--late-penalty",
    type=float,
    metavar="SHARE",
    help="The share of its points that late work loses, from 0 to 1. [default: the rubric's]",
)
@click.option("--drop", multiple=True, metavar="STUDENT", help="Remove this student's row.")
@click.option(
    "--forget", multiple=True, metavar="OPTION", help="Stop using an option that DIR remembers."
)
@click.option("--retry-forfeits", is_flag=True, help="Play the forfeited matches again.")
@click.option("--gradebook", type=PATH, metavar="SHEET.csv", help="Fill in a copy of this sheet.")
@click.option("--column", metavar="NAME", help="The gradebook's column for the points.")
@click.option("--match-by", metavar="COLUMN", help="The gradebook's column that names students.")
@click.option("--groups", metavar="COLUMN", help="The gradebook's column that names their groups.")
@click.option(
    "--maximum",
    type=float,
    metavar="N",
    help="What full marks are worth in the gradebook. [default: what it states]",
)
@click.option(
    "--decimal",
    type=click.Choice(["point", "comma"]),
    help="The gradebook's decimal mark. [default: the one that it uses]",
)
@click.option(
    "--lms",
    type=click.Choice(["canvas", "moodle", "blackboard", "plain"]),
    help="Who named the submissions' files. [default: told from the names]",
)
@rubric_options(game="what most of the class wrote for", seed="random, and kept in DIR")
@shared(*CONFINEMENT, "jobs", "scheduler")
@json_option
def command(
    submissions: Path | None,
    into: Path,
    retry_forfeits: bool,
    rubric: str | None,
    lms: "System | None",
    as_json: bool,
    **options: Any,
) -> None:
    """Grade a folder, a course site's ZIP or one file.

    DIR remembers its rubric, options, gradebook and everyone's work. A later run adds to it, and
    lists each grade that changed. Without SUBMISSIONS, it grades the work that DIR has.
    """
    from arena.classroom.feedback.views import show_grades
    from arena.classroom.graded_folder import output as folder
    from arena.classroom.graded_folder.course import Course
    from arena.classroom.graded_folder.terms import Request
    from arena.classroom.grading.rubric import read_rubric
    from arena.cli import output
    from arena.results.records import Results
    from arena.sandbox.guards import warning_of_gaps
    from arena.tournament.plan import Plan

    running = take_run_options(options | {"out": into / folder.RESULTS})
    running = replace(running, retry_forfeits=retry_forfeits)
    lists = {
        name: options.pop(name) for name in ("late", "not_late", "drop", "forget", "gradebook")
    }
    given = {n: value for n, value in options.items() if n not in RUNNING and value is not False}
    request = Request(rubric=read_rubric(rubric) if rubric else None, options=given, **lists)
    notes: list[str] = []
    course = Course(into, request, notes.append, notes.append)
    if submissions:
        course.hand_in(submissions, lms)

    def tell() -> None:
        """Print the notes. They wait until the matches start, so that a refusal stands alone."""
        while notes:
            output.note(notes.pop(0))

    def play(plan: Plan) -> Results:
        tell()
        plan = output.with_command(plan, ["grade", "--into", str(into)], {})
        return output.run_with_progress(plan, running)

    with warning_of_gaps(output.note):
        graded = course.grade(play)
    tell()
    if as_json:
        output.show_json(graded.record)
    else:
        output.show(show_grades(graded.record))
    for line in _summary(graded, into):
        output.note(line)


def _summary(graded: "Graded", into: Path) -> Iterator[str]:
    from arena.classroom.graded_folder import output as folder
    from arena.rules.text import counted

    record, book = graded.record, graded.gradebook
    if record.changes:
        yield "Changed since the last run:"
        yield from (f"  {change.line}" for change in record.changes)
    elif not graded.is_first:
        yield "No grade changed since the last run."
    if slow := sum(row.status in ("timeout", "memory") for row in record.students):
        yield (
            f"{counted(slow, 'student')} ran out of time or memory. If the machine was to blame, "
            "--retry-forfeits plays only the forfeited matches again."
        )
    yield f"{into} holds {folder.GRADES}, {folder.LEADERBOARD} and {folder.FEEDBACK}/."
    if book:
        scaled = f", out of its {book.maximum:g}" if book.maximum else ""
        yield f"{into / folder.GRADEBOOK} has the points under {book.title!r}{scaled}."
    if record.unmatched:
        yield f"The gradebook has no single row for: {', '.join(record.unmatched)}."

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from arena.cli.options import OPTIONS, RULES, F, json_option, shared, take_running

PATH = click.Path(path_type=Path)
TERMS = (*RULES, "repeat", "effort", "time_limit", "memory_limit", "seed")
"""The options that override a rubric's own."""
SHEET = ("column", "match_by", "groups", "maximum", "decimal")
"""The options that say how to read a gradebook."""


def rubric_options(game: str, seed: str) -> Callable[[F], F]:
    """The rubric, and the options that override it; `game` and `seed` say their defaults."""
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
@click.argument("submissions", type=PATH)
@click.option("--into", type=PATH, required=True, metavar="DIR", help="Where everything goes.")
@click.option("--round-robin", is_flag=True, help="Also play student against student.")
@click.option("--pseudonyms", is_flag=True, help="Publish the leaderboard without names.")
@click.option("--late", multiple=True, metavar="STUDENT", help="Count this work as late.")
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
@shared("jobs", "scheduler")
@json_option
def command(
    submissions: Path,
    into: Path,
    round_robin: bool,
    pseudonyms: bool,
    late: tuple[str, ...],
    retry_forfeits: bool,
    gradebook: Path | None,
    rubric: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Grade a folder, or a Canvas, Moodle or Blackboard ZIP.

    Run again into the same DIR, it plays only what is new or has changed.
    """
    from arena.classroom import output_folder as folder
    from arena.classroom.course import grade_class, marked_late, seeded
    from arena.classroom.gradebook import open_gradebook
    from arena.classroom.lms import read_submissions
    from arena.classroom.rubric import read_rubric
    from arena.classroom.views import show_grades
    from arena.cli import output
    from arena.results.records import Results
    from arena.rules.errors import UsageError
    from arena.rules.options import flag
    from arena.sandbox.guards import warning_of_gaps
    from arena.tournament.plan import Plan

    sheet = {name: options[name] for name in SHEET if options[name] is not None}
    if sheet and not gradebook:
        raise UsageError(f"{flag(min(sheet))} says how to read --gradebook; give the sheet too")
    running = take_running(options | {"out": into / folder.RESULTS})
    running = replace(running, retry_forfeits=retry_forfeits)
    terms = seeded(read_rubric(rubric).under({name: options[name] for name in TERMS}), into)
    notes: list[str] = []
    handed_in = read_submissions(submissions, skip=into, lms=options["lms"], say=notes.append)
    handed_in = marked_late(handed_in, late)
    book = None
    if gradebook:
        book = open_gradebook(gradebook, sheet.pop("column", None), handed_in, **sheet)
        folder.protect(gradebook, into)
        notes += book.account()

    words = ["grade", str(submissions), "--into", str(into)]
    given = {"rubric": rubric, "round_robin": round_robin, **terms.given}

    def play(plan: Plan) -> Results:
        for note in notes:  # they wait until now, so that a refusal stands alone
            output.note(note)
        return output.run_with_progress(output.with_command(plan, words, given), running)

    with warning_of_gaps(output.note):
        written = folder.OutputFolder(into, book, pseudonyms)
        record = grade_class(handed_in, terms, written, play, round_robin, output.note)

    if as_json:
        output.show_json(record)
    else:
        output.show(show_grades(record))
    output.note(f"{into} holds {folder.GRADES}, {folder.LEADERBOARD} and {folder.FEEDBACK}/.")
    if book:
        scaled = f", out of its {book.maximum:g}" if book.maximum else ""
        output.note(f"{into / folder.GRADEBOOK} has the points under {book.title!r}{scaled}.")
    if record.unmatched:
        output.note(f"{gradebook} has no single row for: {', '.join(record.unmatched)}.")

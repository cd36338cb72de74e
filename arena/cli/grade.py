from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from arena.cli.options import OPTIONS, F, json_option, shared, take_running

PATH = click.Path(path_type=Path)
TERMS = (
    *("sees", "hypotheses", "realizable", "size", "comparator"),
    *("rounds", "repeat", "time_limit", "memory_limit"),
)


def rubric_options(game: str, seed: str) -> Callable[[F], F]:
    """The rubric, and the options that override it; `game` and `seed` say their defaults."""
    defaults = {"game": f"the rubric's, or {game}", "seed": seed}

    def decorate(command: F) -> F:
        for name in reversed(("game", *TERMS, "seed")):
            text = OPTIONS[name]["help"].partition(" [default")[0]
            default = defaults.get(name, "the rubric's")
            described: dict[str, Any] = OPTIONS[name] | {"help": f"{text} [default: {default}]"}
            command = click.option("--" + name.replace("_", "-"), **described)(command)
        about = "What is played and what earns points. [default: a rubric out of 10]"
        return click.option("--rubric", type=PATH, metavar="FILE.toml", help=about)(command)

    return decorate


@click.command()
@click.argument("submissions", type=PATH)
@click.option("--into", type=PATH, required=True, metavar="DIR", help="Where everything goes.")
@click.option("--round-robin", is_flag=True, help="Also play student against student.")
@click.option("--pseudonyms", is_flag=True, help="Publish the leaderboard without names.")
@click.option("--gradebook", type=PATH, metavar="SHEET.csv", help="Fill in a copy of this sheet.")
@click.option("--column", metavar="NAME", help="The gradebook's column for the points.")
@rubric_options(game="what most of the class wrote for", seed="random, and kept in DIR")
@shared("jobs", "scheduler")
@json_option
def command(
    submissions: Path,
    into: Path,
    round_robin: bool,
    pseudonyms: bool,
    gradebook: Path | None,
    column: str | None,
    rubric: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Grade a folder, or a Canvas, Moodle or Blackboard ZIP.

    Run again into the same DIR, it plays only what is new or has changed.
    """
    from arena.classroom import output_folder as folder
    from arena.classroom.gradebook import open_gradebook
    from arena.classroom.grading import ROUND_ROBIN, plan_grading, secret_seed
    from arena.classroom.lms import read_submissions
    from arena.classroom.rubric import read_rubric
    from arena.classroom.views import show_grades
    from arena.cli import output
    from arena.rules.errors import UsageError

    if column and not gradebook:
        raise UsageError("--column names a column of --gradebook; give the sheet too")
    running = take_running(options | {"out": into / folder.RESULTS})
    terms = {name: options[name] for name in ("game", *TERMS, "seed")}
    if terms["seed"] is None:
        terms["seed"] = secret_seed(into / folder.RESULTS)
    criteria = read_rubric(rubric)
    settings = criteria.settings(terms)
    handed_in = read_submissions(submissions, skip=into)
    book = open_gradebook(gradebook, column, handed_in) if gradebook else None
    if gradebook:
        folder.protect(gradebook, into)

    grading = plan_grading(handed_in, criteria, settings, round_robin)
    if round_robin and grading.plan.divisions[-1].heading.name != ROUND_ROBIN:
        output.note("There is no round robin: it needs a learner and an adversary that load.")
    into.mkdir(parents=True, exist_ok=True)
    words = ["grade", str(submissions), "--into", str(into)]
    given = {"rubric": rubric, "round_robin": round_robin} | terms
    results = output.run_with_progress(output.with_command(grading.plan, words, given), running)
    record = folder.OutputFolder(into, book, pseudonyms).write(grading, results)

    if as_json:
        output.show_json(record)
    else:
        output.show(show_grades(record))
    output.note(f"{into} holds {folder.GRADES}, {folder.LEADERBOARD} and {folder.FEEDBACK}/.")
    guards = (match.guards for division in results.divisions for match in division.matches)
    if any(active is not None and "reading" not in active for active in guards):
        output.note("On this system the sandbox contains accidents, not malice.")
    if book:
        scaled = f", out of its {book.maximum:g}" if book.maximum else ""
        output.note(f"{into / folder.GRADEBOOK} has the points under {book.title!r}{scaled}.")
    if record.unmatched:
        output.note(f"{gradebook} has no single row for: {', '.join(record.unmatched)}.")

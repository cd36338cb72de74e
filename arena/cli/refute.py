"""The command `arena refute`, which searches for a game that breaks a learner's bound."""

from pathlib import Path
from typing import Any

import click

from arena.cli.options import LIMITS, RULES, json_option, shared

UNSAVED = ("sees", "source", "documents", "hypotheses", "repeat", "seed")
"""The options that a replay may need, since a script does not always hold them."""


@click.command()
@click.argument("learner")
@click.option("--rounds", type=int, metavar="N", help="The longest game tried. [default: 1000]")
@click.option(
    "--size", type=int, metavar="N", help="The most experts, arms or features tried. [default: 64]"
)
@shared(*(name for name in RULES if name not in ("rounds", "size")), "repeat", "seed", *LIMITS)
@click.option("--effort", metavar="quick|normal|deep", help="How long to search. [default: normal]")
@click.option(
    "--save",
    metavar="FILE",
    multiple=True,
    help="Write the game as a script (.toml), its moves (.csv) or a table (.tex). May be repeated.",
)
@click.option("--jobs", type=int, hidden=True, expose_value=False)  # The search has one process.
@json_option
def command(learner: str, save: tuple[str, ...], as_json: bool, **options: Any) -> int:
    """Search for a short game that breaks a learner's bound.

    The bound is the one that its guarantee() returns. If no game breaks it, the tightest game is
    shown. The exit status is 1 if the bound is refuted, or if the learner fails.
    """
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    from arena.cli import output
    from arena.lab.refute import run_refute
    from arena.lab.refute_report import check_save_path, save_game, show_refutation
    from arena.tournament.settings import settings_from

    for path in save:
        check_save_path(path, [options["source"], options["hypotheses"]])
    errors = output.console(stderr=True)
    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    hidden = not errors.is_terminal
    with Progress(
        *columns, console=errors, transient=True, redirect_stdout=False, disable=hidden
    ) as bar:
        task = bar.add_task("Searching", total=1)
        outcome = run_refute(
            learner,
            settings_from(options),
            lambda stage, done: bar.update(task, description=stage, completed=min(done, 0.99)),
        )
    record = outcome.record
    if as_json:
        output.show_json(record)
    else:
        output.show(show_refutation(record))
    for path in save:
        if outcome.candidate is None:
            output.note(f"There is no game to save, so {path} was not written.")
            continue
        save_game(outcome, path)
        what = "the counterexample" if record.refuted else "the tightest game"
        replay = f"; to replay it: {_replay(learner, path, options)}"
        output.note(f"Saved {what} as {path}{replay if path.lower().endswith('.toml') else '.'}")
    return int(record.refuted or record.status != "ok")


def _replay(learner: str, path: str, options: dict[str, Any]) -> str:
    """Return the command that plays a saved script against the learner again."""
    from arena.rules.text import command_line
    from arena.tournament.settings import flag

    needed = {name: options[name] for name in UNSAVED if options[name] is not None}
    if not Path(needed.get("hypotheses", "")).is_file():
        needed.pop("hypotheses", None)
    words = [word for name, value in needed.items() for word in (flag(name), str(value))]
    return command_line(["arena", "match", learner, path, *words])

"""Prints for the commands: results go to standard output, and progress to standard error."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from msgspec import Struct
from rich import progress
from rich.console import Console, RenderableType

from arena.referee.match import KeepOptions
from arena.report.terminal import WIDTH, as_text
from arena.report.text import plain
from arena.results.records import Results, to_json
from arena.rules.text import command_line
from arena.tournament.plan import Plan
from arena.tournament.run import RunOptions, run
from arena.tournament.settings import flag


def console(stderr: bool = False) -> Console:
    """Return a console without markup, since names and messages are users' text."""
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def show(renderable: RenderableType) -> None:
    """Print tables, in colour on a terminal and otherwise as plain text of a fixed width."""
    out = console()
    if out.is_terminal:
        out.print(renderable, crop=False)
    else:
        _write(as_text(renderable))


def show_json(record: Struct) -> None:
    """Print a record as JSON."""
    _write(to_json(record).encode())


def _write(text: str | bytes) -> None:
    """Print results, and name the standard output as the place if that fails."""
    try:
        click.echo(text)
    except OSError as error:
        error.filename = "the standard output"
        raise


def note(message: str) -> None:
    """Print a remark to standard error, where it does not mix with the results."""
    click.echo(plain(message), err=True)


def run_with_progress(
    plan: Plan,
    running: RunOptions,
    keep: KeepOptions = KeepOptions(),  # noqa: B008
) -> Results:
    """Play a plan, with a progress bar if standard error is a terminal."""
    matches, errors = len(plan.pairings), console(stderr=True)
    columns = ("Playing", progress.BarColumn(), progress.MofNCompleteColumn(), "matches")
    with progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        console=errors,
        transient=True,
        redirect_stdout=False,
        disable=matches == 1 or not errors.is_terminal,
    ) as bar:
        task = bar.add_task("", total=matches)
        return run(plan, running, keep, lambda pairing, played: bar.advance(task))


def with_command(plan: Plan, words: Sequence[str], options: Mapping[str, Any]) -> Plan:
    """Return the plan with the command line that reproduces it.

    Args:
        plan: The plan to play.
        words: The command's name and its arguments.
        options: The shared options by name, of which those without a value are left out.
    """
    line = ["arena", *words]
    for name, value in options.items():
        if value is not None and value is not False:
            line += [flag(name)] if value is True else [flag(name), str(value)]
    return replace(plan, command=command_line(line))


def plot_path(plot: str | None) -> Path | None:
    """Return the path of `--plot`. One that cannot be written is refused before the long run."""
    if plot is None:
        return None
    from arena.report.plots.matches import check_plot_path

    check_plot_path(Path(plot))
    return Path(plot)


def check_latex_path(latex: str | None, in_use: Iterable[Any] = ()) -> None:
    """Refuse a path for `--latex` that cannot be written, before the long run."""
    if latex is not None:
        from arena.report.latex import check_latex_path

        check_latex_path(latex, in_use)

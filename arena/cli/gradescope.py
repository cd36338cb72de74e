"""The command `arena gradescope`, which builds an autograder."""

from pathlib import Path
from typing import Any

import click

from arena.cli.grade import PATH, rubric_options


@click.command()
@click.argument("file", type=PATH, default="autograder.zip", metavar="[FILE.zip]")
@rubric_options(game="binary", seed="a fresh one for each submission")
def command(file: Path, rubric: str | None, seed: int | None, **options: Any) -> None:
    """Build an autograder for Gradescope, by default autograder.zip. It overwrites nothing."""
    from arena.classroom.autograder.gradescope import autograder
    from arena.classroom.grading.rubric import read_rubric
    from arena.classroom.starters import create
    from arena.report.text import plain

    terms = read_rubric(rubric).under(options)
    create(file, autograder(terms, seed))
    click.echo(plain(f"Wrote {file}. Upload it to Gradescope under Configure Autograder."))

"""The command `arena serve`, which runs a contest."""

import sys
from pathlib import Path
from typing import Any

import click

from arena.cli import grade
from arena.cli.options import CONFINEMENT, shared, take_run_options
from arena.web.server.command import listening_options, require_extra

PATH = click.Path(path_type=Path)


@click.command()
@click.argument("folder", type=PATH)
@click.option("--roster", type=PATH, metavar="FILE.csv", help="A column of the students' names.")
@click.option("--roster-column", metavar="NAME", help="That column's heading, if it is unusual.")
@click.option(
    "--deadline",
    metavar="TIME",
    help='Such as "2030-01-31 17:00". [default: when you close it on your page]',
)
@click.option(
    "--quota",
    type=click.IntRange(1, 10_000),
    metavar="N",
    help="A student's uploads in any 24 hours. [default: 20]",
)
@click.option(
    "--names/--pseudonyms", default=None, help="What the leaderboard shows. [default: pseudonyms]"
)
@listening_options
@click.option("--regrade", is_flag=True, help="Accept a changed rubric, and play the work again.")
@grade.rubric_options(game="the first that takes the options", seed="random, and kept in FOLDER")
@shared(*CONFINEMENT, "jobs", "scheduler")
def command(
    folder: Path,
    roster: Path | None,
    host: str,
    port: int,
    public_url: str | None,
    **options: Any,
) -> None:
    """Run a contest that students submit to, with a live leaderboard.

    Everything is kept in FOLDER. To carry on after a stop, name it again; what you leave out stays
    as it was.
    """
    require_extra()
    from arena.cli.output import note
    from arena.web.contest.opening import Opening, opened
    from arena.web.contest.routes import Routes
    from arena.web.server.listening import listen, serve

    opening = Opening(
        folder=folder.expanduser(),
        roster=roster,
        confinement=_given(options, CONFINEMENT),
        running=take_run_options(options),
        terms=_given(options, grade.TERMS),
        sheet=_given(options, grade.SHEET),
        **options,
    )
    listener = listen(host, port, public_url)
    with listener.socket, opened(opening, listener, note) as judge:
        if sys.stderr.isatty():  # A log must not get the token.
            note(f"Yours: {listener.link('instructor', judge.contest.facts.instructor_token)}")
        note(f"The leaderboard is at {listener.url}/. {listener.caution or ''}".strip())
        note("Ctrl-C stops the server, and loses nothing.")
        serve(Routes(judge).application(listener.url), listener)


def _given(options: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """Remove these options, and return those of them that have a value."""
    return {name: value for name in names if (value := options.pop(name)) is not None}


command.params += [p for p in grade.command.params if p.name in ("gradebook", *grade.SHEET)]

import shlex
from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--game",
    default="binary",
    metavar="GAME",
    help="binary, experts, bandit, regression, classification or ranking. [default: binary]",
)
@click.option("--adversary", is_flag=True, help="Start an adversary, rather than a learner.")
def command(file: Path, game: str, adversary: bool) -> None:
    """Write a working plugin to start from. It overwrites nothing."""
    from arena.classroom.starters import write_starter
    from arena.report.text import plain
    from arena.tournament.settings import settings_from

    game = str(settings_from({"game": game}).game)
    write_starter(file, game, "adversary" if adversary else "learner")
    click.echo(plain(f"Wrote {file}. Edit it, then run: arena check {shlex.quote(str(file))}"))

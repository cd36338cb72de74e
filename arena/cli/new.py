from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--game",
    metavar="GAME",
    help="One of those in `arena list`. [default: binary, or the first that --from plays]",
)
@click.option("--adversary", is_flag=True, help="Start an adversary, rather than a learner.")
@click.option(
    "--from", "built_in", metavar="NAME", help="Start from a plain copy of this built-in."
)
def command(file: Path, game: str | None, adversary: bool, built_in: str | None) -> None:
    """Write a working plugin to start from. It overwrites nothing."""
    from arena.classroom.starters import copy_of, starter, write_plugin
    from arena.report.text import plain
    from arena.rules.shell import command_line
    from arena.tournament.settings import settings_from

    game = settings_from({"game": game}).game
    check, what = ["arena", "check", str(file)], ""
    if built_in is None:
        write_plugin(file, starter(game or "binary", "adversary" if adversary else "learner"))
    else:
        copy = copy_of(built_in, game, "adversary" if adversary else None)
        write_plugin(file, copy.source.encode())
        what = f", a copy of the {copy.role} {copy.name} of the game {copy.game}"
        if game not in (None, copy.game):
            check += ["--game", str(game)]
    click.echo(plain(f"Wrote {file}{what}. Edit it, then run: {command_line(check)}"))

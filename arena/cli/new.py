"""The command `arena new`, which writes a plugin or a rubric to start from."""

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
@click.option(
    "--rubric",
    metavar="NAME",
    help="Write out this shipped rubric: default, halving, hedge, exp3, ucb or perceptron.",
)
def command(
    file: Path, game: str | None, adversary: bool, built_in: str | None, rubric: str | None
) -> None:
    """Write a plugin (FILE.py) or a rubric (FILE.toml) to start from. It overwrites nothing."""
    from arena.classroom.starters import copy_of, starter, write_plugin, write_rubric
    from arena.report.text import listed, plain
    from arena.rules.errors import UsageError
    from arena.rules.text import command_line
    from arena.tournament.settings import settings_from

    if rubric is not None or file.suffix.lower() == ".toml":
        if game or adversary or built_in:
            raise UsageError("--game, --adversary and --from are for a plugin, not for a rubric")
        written = listed([str(path) for path in write_rubric(file, rubric or "default")], 9)
        grade = ["arena", "grade", "SUBMISSIONS", "--into", "graded", "--rubric", str(file)]
        click.echo(plain(f"Wrote {written}. Edit the rubric, then run: {command_line(grade)}"))
        return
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

"""The command `arena site`, which builds the static site."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Write the story, free play and the workshop as a static site.

    Any file host can serve FOLDER. Building it takes the extra wasm, and the first time a network.
    """
    from arena.cli.output import note
    from arena.report.text import plain
    from arena.rules.text import command_line
    from arena.web.site.build import build

    size = build(folder, lambda step: note(f"{step}..."))
    serve = f"python -m http.server --bind 127.0.0.1 --directory {command_line([str(folder)])}"
    click.echo(plain(f"Wrote {folder} ({size / 1e6:.1f} MB). To try it, run: {serve}"))

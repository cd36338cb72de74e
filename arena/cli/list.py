import click

from arena.cli.options import json_option


@click.command()
@click.argument("name", required=False)
@click.option("--game", metavar="GAME", help="Only the strategies of this game.")
@json_option
def command(name: str | None, game: str | None, as_json: bool) -> None:
    """Browse the strategies and presets, or read about one strategy."""
    from arena.cli import output
    from arena.report.catalogue import catalogue, show_catalogue, show_descriptions
    from arena.tournament.presets import presets
    from arena.tournament.settings import settings_from

    titles = {name: table.get("title", "") for name, table in presets().items()}
    found = catalogue(settings_from({"game": game}).game, name, {} if game or name else titles)
    if as_json:
        output.show_json(found)
    else:
        output.show(show_descriptions(found) if name else show_catalogue(found))

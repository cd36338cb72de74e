"""The command `arena list`, which shows the installed games, strategies and presets."""

import click

from arena.cli.options import json_option


@click.command()
@click.argument("name", required=False, metavar="[GAME or STRATEGY]")
@click.option("--game", metavar="GAME", help="Only the strategies of this game.")
@click.option("--all", "every_game", is_flag=True, help="List the strategies of every game.")
@json_option
def command(name: str | None, game: str | None, every_game: bool, as_json: bool) -> None:
    """Browse the games, strategies and presets.

    With a game's name, it lists that game's strategies. With a strategy's name, it gives that
    strategy's parameters and its theorem.
    """
    from arena.cli import output
    from arena.report import catalogue
    from arena.tournament.presets import presets
    from arena.tournament.settings import settings_from

    if name is not None and game is None and catalogue.names_a_game(name):
        name, game = None, name
    titles = {}
    if not (game or name):
        titles = {preset: table.get("title", "") for preset, table in presets().items()}
    found = catalogue.catalogue(settings_from({"game": game}).game, name, titles)
    if as_json:
        output.show_json(found)
    elif name:
        output.show(catalogue.show_descriptions(found))
    elif game or every_game:
        output.show(catalogue.show_catalogue(found))
    else:
        output.show(catalogue.show_games(found))

"""The games, one to a file."""

from importlib import import_module
from pkgutil import iter_modules

from arena.rules.game import Game


def _found() -> list[type[Game]]:
    modules = [import_module(f"{__name__}.{info.name}") for info in iter_modules(__path__)]
    return [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Game)
        and value.__module__ == module.__name__
    ]


GAMES = {game.name: game for game in sorted(_found(), key=lambda game: game.order)}

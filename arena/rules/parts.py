"""Finds a game's optional parts in the game's folder, and imports each only when it is needed.

A game's folder is a package whose `rules.py` defines the game. Beside that file it may hold:

    layout.py               LAYOUT, which says what the columns of a data file mean
    tactics.py              TACTICS, the moves that the worst-case search may try
    board.py                BOARD, which draws a round in the window
    starters/learner.py     what `arena new` writes, and likewise `starters/adversary.py`
    presets/NAME.toml       a tournament that `arena tournament NAME` plays

The rules import none of these, so a match without a window never loads pygame. A game that
lacks a layout, tactics or a board uses those of the game that it inherits from.
"""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pkgutil import resolve_name
from typing import Any, Literal

from arena.rules.errors import Role, UsageError
from arena.rules.game import Game

PartName = Literal["layout", "board", "tactics"]
"""The parts that a game's folder may hold as modules."""


def load_part(game: type[Game], name: PartName) -> Any:
    """Return the game's layout, board or tactics, or None if the game has none.

    >>> from arena.rules.registry import GAMES
    >>> load_part(GAMES["bandit"], "layout").rewards
    True
    """
    declared = _declared(game, name)
    if not isinstance(declared, str):
        return declared
    module, _, attribute = declared.partition(":")
    if attribute and not hasattr(resolve_name(module), attribute.partition(".")[0]):
        raise UsageError(f"the game {game.name}: {module} must define {attribute}")
    return resolve_name(declared)


def module_of_part(game: type[Game], name: PartName) -> str | None:
    """Return the name of the module that holds one of the game's parts, without importing it.

    >>> from arena.rules.registry import GAMES
    >>> module_of_part(GAMES["experts"], "tactics")
    'arena.games.experts.tactics'
    """
    declared = _declared(game, name)
    if isinstance(declared, str):
        return declared.partition(":")[0]
    return getattr(declared, "__module__", None)


def starter_of(game: type[Game], role: Role) -> bytes | None:
    """Return the source of the plugin that a student starts from, or None if there is none."""
    if game.starters is not None:
        package, _, folder = game.starters.partition(":")
        file = files(package).joinpath(folder, f"{game.name}_{role}.py")
    elif package := _package(game):
        file = files(package).joinpath("starters", f"{role}.py")
    else:
        return None
    return file.read_bytes() if file.is_file() else None


def preset_files(game: type[Game], ending: str = ".toml") -> list[Traversable]:
    """Return the files in the game's folder `presets` whose names have this ending."""
    package = _package(game)
    if not package or not (folder := files(package) / "presets").is_dir():
        return []
    return [file for file in folder.iterdir() if file.name.endswith(ending)]


def _declared(game: type[Game], name: PartName) -> Any:
    """Return the part, or its place as "module:name", from the nearest class that has one."""
    for base in game.__mro__:
        if name in vars(base):
            return getattr(base, name)
        package = _package(base)
        if package and files(package).joinpath(f"{name}.py").is_file():
            return f"{package}.{name}:{name.upper()}"
    return None


def _package(game: type) -> str:
    """Return the game's folder as a package name, or "" if the game is not in a `rules.py`."""
    package, _, module = game.__module__.rpartition(".")
    return package if module == "rules" else ""

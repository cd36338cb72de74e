"""Finds the installed games through the entry-point group `arena.games`, and imports
them lazily.
"""

import inspect
import warnings
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points

from arena.rules.errors import UsageError, unknown
from arena.rules.game import Game


class Games(Mapping[str, type[Game]]):
    """Maps each game's name to its class.

    The built-in games come first, so that no package can change which game is a default.

    >>> GAMES["bandit"].unit
    'arms'
    """

    def __init__(self) -> None:
        self._loaded: dict[str, type[Game]] = {}

    def __getitem__(self, name: str) -> type[Game]:
        if name not in self._loaded:
            self._loaded[name] = self._load(name)
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._entry_points

    def __iter__(self) -> Iterator[str]:
        return iter(self._loadable)

    def __len__(self) -> int:
        return len(self._loadable)

    def is_built_in(self, name: str) -> bool:
        """Return whether the game comes with the arena, and not with another package."""
        return name in self and _is_built_in(self._entry_points[name])

    @cached_property
    def _entry_points(self) -> dict[str, EntryPoint]:
        points = sorted(entry_points(group="arena.games"), key=_is_built_in)
        return {point.name: point for point in points}

    @cached_property
    def _loadable(self) -> list[str]:
        """The names of the games that load, in order. A game that fails to load gives a warning."""
        places = []
        for name in self._entry_points:
            try:
                places.append((not self.is_built_in(name), self[name].order, name))
            except UsageError as error:
                warnings.warn(str(error), stacklevel=1)
        return [name for *_, name in sorted(places)]

    def _load(self, name: str) -> type[Game]:
        if name not in self:
            raise UsageError(f"{unknown('game', name, self)}, or install the package that has it")
        point = self._entry_points[name]
        try:
            game = point.load()
        except Exception as error:
            raise UsageError(f"the game {name} did not load from {point.value}: {error}") from error
        if not (isinstance(game, type) and issubclass(game, Game)):
            raise UsageError(f"the game {name}: {point.value} is not a subclass of arena.Game")
        if inspect.isabstract(game):
            lacking = ", ".join(sorted(game.__abstractmethods__))
            raise UsageError(f"the game {name}: {point.value} must define {lacking}")
        if getattr(game, "name", None) != name:
            raise UsageError(f'the game {name}: give {point.value} the line name = "{name}"')
        return game


def _is_built_in(point: EntryPoint) -> bool:
    return point.module.startswith("arena.games.")


GAMES = Games()

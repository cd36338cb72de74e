"""Finds the installed strategies through the entry-point group `arena.strategies`."""

import inspect
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

from arena.rules.adapters import games_of, role_of
from arena.rules.errors import Role
from arena.rules.players import Player


@dataclass(frozen=True)
class Installed:
    """One installed strategy, with the name by which users choose it."""

    name: str
    role: Role
    strategy: type[Player]

    @property
    def games(self) -> tuple[str, ...]:
        """The games that the strategy can play."""
        return games_of(self.role, self.strategy.game)

    @property
    def summary(self) -> str:
        """The first paragraph of the strategy's docstring, as one line."""
        return (inspect.getdoc(self.strategy) or "").partition("\n\n")[0].replace("\n", " ")


def name_of(strategy: type) -> str:
    """Return a strategy's own `name`, or else its class's name in lower case with hyphens.

    >>> name_of(type("FollowTheLeader", (), {}))
    'follow-the-leader'
    """
    name = vars(strategy).get("name")
    if isinstance(name, str):
        return name
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", strategy.__name__).lower()


@cache
def installed() -> tuple[Installed, ...]:
    """Return every strategy, sorted by name. An entry point names a class, a module or
    a package.
    """
    found: dict[tuple[str, Role, str], Installed] = {}
    points = entry_points(group="arena.strategies")
    for point in sorted(points, key=lambda point: (point.name != "built-in", point.name)):
        try:
            strategies = list(_classes(point.load()))
        except Exception as error:
            if point.name == "built-in":
                raise
            warnings.warn(f"the strategies of {point.value} did not load: {error}", stacklevel=1)
            continue
        for strategy in strategies:
            if (role := role_of(strategy)) and not inspect.isabstract(strategy):
                entry = Installed(name_of(strategy), role, strategy)
                found.setdefault((entry.name, role, strategy.game), entry)
    return tuple(found[key] for key in sorted(found))


def _classes(target: type | ModuleType) -> Iterator[Any]:
    """Yield the class itself, or the public classes that a module or a package defines."""
    if isinstance(target, type):
        yield target
        return
    inside = walk_packages(getattr(target, "__path__", []), f"{target.__name__}.")
    for module in [target, *(import_module(info.name) for info in inside)]:
        for name, value in vars(module).items():
            own = isinstance(value, type) and value.__module__ == module.__name__
            if own and not name.startswith("_"):
                yield value

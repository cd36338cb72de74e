"""Turns what a user typed or passed into the specs of the players that it names."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from arena.players.classes import ClassSpec
from arena.players.models import is_model, model_spec
from arena.players.objects import class_of, object_player_spec
from arena.players.registry import installed
from arena.players.spec import PlayerSpec
from arena.plugins.parameters import parse_parameters
from arena.rules.adapters import role_of
from arena.rules.errors import Role, UsageError, unknown
from arena.sandbox.limits import Limits

PLUGIN = re.compile(
    r"(?P<path>.+\.(?:py|ipynb))(::(?P<cls>\w+))?(:(?P<parameters>[^/\\]*))?", re.I | re.S
)
DATA = (".txt", ".csv", ".tsv", ".svm")


def resolve(
    spec: Any, role: Role, limits: Limits, other_names: Iterable[str] = ()
) -> list[PlayerSpec]:
    """Return the spec of one player or, for a folder or a ZIP, of all that side's players in it.

    Args:
        spec: A name, a path, a class, an instance, a `partial`, an estimator or data.
        role: The side that the player must take.
        limits: The limits under which a plugin's files are probed.
        other_names: More names that the caller knows, to suggest for a mistyped one.
    """
    if isinstance(spec, PlayerSpec):
        return [spec]
    if is_model(spec):
        return [model_spec(spec, role)]
    if isinstance(spec, type) or role_of(class_of(spec)):
        return [object_player_spec(spec, role)]
    if callable(spec) or spec is None:
        raise UsageError(f"the {role} must be a name, a path or a subclass of arena.{role.title()}")
    if not isinstance(spec, str | os.PathLike):
        return [_stream(spec, role)]
    text = str(os.fspath(spec))
    if isinstance(spec, str) and (player := _installed(text, role)):
        return [player]
    return _files(text, role, limits, other_names)


def installed_players(role: Role, game: str) -> list[PlayerSpec]:
    """Return a spec for every installed strategy of one side of a game."""
    return [
        ClassSpec(entry.name, role, (entry.strategy,))
        for entry in installed()
        if entry.role == role and game in entry.games
    ]


def suggest_file(spec: str) -> None:
    """Refuse a name that is a plugin's file without its ending, and say what to type instead."""
    name, colon, rest = spec.partition(":")
    for stem in (name, name.lower(), name.replace("-", "_")):
        for ending in (".py", ".ipynb"):
            if os.path.isfile(os.path.expanduser(stem + ending)):  # noqa: PTH111, PTH113
                raise UsageError(
                    f"no built-in is called {name!r}; for your own file, "
                    f"write {stem}{ending}{colon}{rest}"
                )


def _installed(spec: str, role: Role) -> PlayerSpec | None:
    name, _, parameters = spec.partition(":")
    strategies = tuple(e.strategy for e in installed() if (e.name, e.role) == (name, role))
    if not strategies:
        return None
    return ClassSpec(spec, role, strategies, parse_parameters(parameters, spec))


def _files(spec: str, role: Role, limits: Limits, other_names: Iterable[str]) -> list[PlayerSpec]:
    from arena.players.plugins import plugin_file, plugins_in

    path = Path(spec).expanduser()
    if spec and (os.path.isdir(path) or path.suffix.lower() == ".zip"):  # noqa: PTH112
        return list(plugins_in(path, role, limits))
    if named := PLUGIN.fullmatch(spec):
        parameters = parse_parameters(named["parameters"] or "", spec)
        file = Path(named["path"]).expanduser()
        return [plugin_file(file, named["cls"], parameters, role, limits)]
    if path.suffix.lower() in DATA:
        return [_stream(path, role)]
    name = spec.partition(":")[0]
    if any(entry.name == name for entry in installed()):
        other = "an adversary" if role == "learner" else "a learner"
        raise UsageError(
            f"{name} is {other}; name the learner first, and then the adversary "
            "(or, with --matrix, two learners)"
        )
    if os.path.exists(path):  # noqa: PTH110
        if role == "adversary":
            return [_stream(path, role)]
        raise UsageError(f"{spec}: a player's file ends in .py or .ipynb")
    suggest_file(spec)
    if "/" in name or os.sep in name:
        raise UsageError(f"{spec}: no such file or folder")
    names = [entry.name for entry in installed() if entry.role == role]
    advice = "`arena list` shows the built-ins, and the name of a plugin's file ends in .py"
    raise unknown(role, name, dict.fromkeys([*names, *other_names]), advice)


def _stream(data: Any, role: Role) -> PlayerSpec:
    from arena.players.stream import stream

    if role != "adversary":
        raise UsageError("recorded data takes the adversary's place; name a learner first")
    return stream(data)

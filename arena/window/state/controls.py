"""Turns a strategy's parameters and a game's options into short lists of values to choose from."""

import ast
import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from arena.players.classes import ClassSpec
from arena.players.plugins import PluginSpec
from arena.players.spec import PlayerSpec
from arena.rules.options import Option

ROUND_NUMBERS = [float(f"{m}e{power}") for power in range(-4, 7) for m in (1, 1.5, 2, 3, 5, 7)]
SHARES = [step / 20 for step in range(21)]


@dataclass(frozen=True)
class Control:
    """A parameter or an option, with the values that the window offers for it."""

    name: str
    values: tuple[Any, ...]
    """The values on offer. None, if it is among them, leaves the choice to the strategy or the
    game.
    """
    default: Any


def option_control(name: str, option: Option, most: float) -> Control:
    """Make the control for a game's option, with no number above `most`.

    The control has no values if the option has to be typed, as a file's path does.
    """
    values: Iterable[Any] = option.choices
    if option.type is bool:
        values = False, True
    elif option.type in (int, float):
        high = min(option.high, most)
        values = _numbers(option.type, option.default, lambda value: option.low <= value <= high)
    return Control(name, (*values,), option.default)


def parameter_controls(player: PlayerSpec) -> list[Control]:
    """Make a control for each parameter of a player that has several values to offer."""
    if isinstance(player, ClassSpec):
        return [control for control in _class_controls(player.strategy) if len(control.values) > 1]
    return list(_plugin_controls(player)) if isinstance(player, PluginSpec) else []


def spec_of(name: object, parameters: dict[str, Any]) -> str:
    """Write a player with its parameters, as it would be typed on the command line.

    >>> spec_of("hedge", {"eta": 0.1})
    'hedge:eta=0.1'
    """
    listed = ",".join(f"{key}={value}" for key, value in parameters.items())
    return f"{name}:{listed}" if listed else str(name)


def _class_controls(strategy: type) -> Iterator[Control]:
    """Read a class's parameters from its signature, and call it to find which values are legal."""
    for name, parameter in inspect.signature(strategy).parameters.items():
        hint, default = parameter.annotation, parameter.default

        def legal(value: float, name: str = name) -> bool:
            with suppress(Exception):
                return strategy(**{name: value}) is not None
            return False

        kinds = {type(default), hint, *get_args(hint)}
        if get_origin(hint) is Literal:
            yield Control(name, get_args(hint), default)
        elif bool in kinds:
            yield Control(name, (False, True), default)
        elif kinds & {int, float} and isinstance(default, int | float | None):
            yield Control(name, _numbers(float if float in kinds else int, default, legal), default)


def _plugin_controls(plugin: PluginSpec) -> Iterator[Control]:
    """Read a plugin's parameters from its source, since it may run only in the sandbox."""
    if plugin.profile is None:
        return
    tree = ast.parse(plugin.code.files[plugin.profile.entry])
    classes = (node for node in tree.body if isinstance(node, ast.ClassDef))
    own = (node for cls in classes if cls.name == plugin.profile.class_name for node in cls.body)
    for method in own:
        if isinstance(method, ast.FunctionDef) and method.name == "__init__":
            listed = method.args
            names = [*listed.args[len(listed.args) - len(listed.defaults) :], *listed.kwonlyargs]
            for argument, node in zip(names, [*listed.defaults, *listed.kw_defaults], strict=False):
                if not isinstance(node, ast.Constant):
                    continue
                if isinstance(value := node.value, bool):
                    yield Control(argument.arg, (False, True), value)
                elif isinstance(value, int | float | None):
                    kind = int if isinstance(value, int) else float
                    yield Control(argument.arg, _numbers(kind, value, lambda v: v > 0), value)


def _numbers(kind: type, default: Any, legal: Callable[[float], bool]) -> tuple[Any, ...]:
    """Return legal round numbers around the default, in even steps if they lie between 0 and 1."""
    middle = abs(default or 1)
    if kind is int:
        spread = [*range(13), *(round(n) for n in ROUND_NUMBERS if 12 < n <= max(30, 10 * middle))]
        values: list[Any] = [value for value in spread if legal(value)]
    else:
        values = [n for n in (0.0, *ROUND_NUMBERS) if not n or middle / 100 <= n <= 100 * middle]
        values = [value for value in values if legal(value)]
        if middle >= 0.05 and max(values, default=2) <= 1:
            values = [share for share in SHARES if legal(share)]
    if default is None:
        return None, *values
    return tuple(sorted({default, *values}))

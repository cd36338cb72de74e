"""Players that are passed from Python as a class, a `functools.partial` of one, or an instance."""

import inspect
from copy import deepcopy
from functools import partial
from numbers import Real
from typing import Any

from arena.players.classes import ClassSpec
from arena.players.registry import name_of
from arena.plugins.spelling import stray_method
from arena.rules.adapters import role_of
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.registry import GAMES


def class_of(spec: Any) -> type:
    """Return the class itself, the class that a `partial` calls, or the class of an instance."""
    target = spec.func if isinstance(spec, partial) else spec
    return target if isinstance(target, type) else type(target)


def object_player_spec(spec: Any, role: Role) -> ClassSpec:
    """Return the spec for a class, a `partial` or an instance, with a name such as `hedge:eta=0.1`.

    Every game gets its own deep copy of an instance or of a partial's arguments, so that games
    share nothing and the user's object is never changed.
    """
    strategy = class_of(spec)
    if role_of(strategy) != role:
        raise UsageError(f"{strategy.__name__} is not a subclass of arena.{role.capitalize()}")
    if (game := str(getattr(strategy, "game", ""))) not in GAMES:
        raise UsageError(f"{strategy.__name__}: {unknown('game', game, GAMES)}")
    if stray := stray_method(strategy):
        raise UsageError(f"{strategy.__name__}, line {stray.line}: {stray.problem}")
    if spec is strategy:
        return ClassSpec(name_of(strategy), role, (strategy,))
    factory = _copying_factory(spec, strategy)
    shown = {name: written(value) for name, value in _parameters(spec, strategy).items()}
    typed_parameters = ",".join(
        f"{name}={text}" for name, text in shown.items() if text is not None
    )
    name = f"{name_of(strategy)}:{typed_parameters}" if typed_parameters else name_of(strategy)
    return ClassSpec(name, role, (strategy,), factory=factory)


def written(value: Any) -> str | None:
    """Return a parameter's value as it is typed after a name, or None if it cannot be typed.

    >>> written(True), written((0.3, 0.7)), written({})
    ('true', '0.3,0.7', None)
    """
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, Real):
        return str(value).lower()
    if isinstance(value, tuple | list) and value and all(isinstance(v, Real) for v in value):
        return ",".join(map(str, value))
    return None


def _copying_factory(spec: Any, strategy: type) -> partial[Any]:
    """Return a function that makes a player from a copy. It is tried now, to show
    mistakes early.
    """
    try:
        factory = partial(_from_copy, deepcopy(spec))
    except TypeError as error:
        raise UsageError(
            f"each game needs its own copy of this {strategy.__name__}, which cannot be copied "
            f"({error}); pass the class, and make that part in start"
        ) from error
    try:
        factory()
    except (TypeError, ValueError) as error:
        raise UsageError(f"{strategy.__name__}: {error}") from error
    return factory


def _from_copy(original: Any) -> Any:
    copy = deepcopy(original)
    if isinstance(copy, partial):
        return copy()
    vars(copy).pop("rng", None)  # A generator from earlier use would repeat itself in every game.
    return copy


def _parameters(spec: Any, strategy: type) -> dict[str, Any]:
    """Return a partial's arguments, or an instance's attributes that differ from the defaults."""
    declared = inspect.signature(strategy).parameters
    if isinstance(spec, partial):
        return dict(zip(declared, spec.args, strict=False)) | spec.keywords
    own = {name: vars(spec)[name] for name in declared if name in vars(spec)}
    return {name: v for name, v in own.items() if written(v) != written(declared[name].default)}

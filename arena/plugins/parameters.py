"""Reads and checks the parameters that may follow a player's name, as in `hedge:eta=0.1`."""

import inspect
import math
from collections.abc import Mapping
from types import UnionType
from typing import Any, get_args, get_origin

import msgspec

from arena.rules.errors import UsageError, unknown

Parameters = Mapping[str, Any]
WORDS = {"true": True, "false": False, "none": None}


def parse_parameters(text: str, spec: str) -> dict[str, Any]:
    """Read the parameters in `text`. `spec` is the player's whole name, for error messages.

    A number without a name continues a list.

    >>> parse_parameters("means=0.3,0.7,shuffle=true", "bernoulli")
    {'means': (0.3, 0.7), 'shuffle': True}
    """
    values: dict[str, list[Any]] = {}
    latest: list[Any] = []
    for item in text.replace(":", ",").split(",") if text else ():
        name, _, value = (part.strip() for part in item.partition("="))
        if name.isidentifier() and value:
            latest = values[name] = [_value(value, spec)]
            continue
        latest.append(_value(item.strip(), spec))
        if len(latest) < 2 or not all(type(each) in (int, float) for each in latest):
            raise UsageError(f"{spec}: write parameters as name=value, with commas between")
    return {name: tuple(own) if len(own) > 1 else own[0] for name, own in values.items()}


def _value(text: str, spec: str) -> Any:
    for kind in (int, float):
        try:
            number = kind(text)
            if math.isfinite(number):
                return number
        except ValueError:
            continue
        except OverflowError:
            pass
        raise UsageError(f"{spec}: {text} is not a finite number")
    return WORDS.get(text.lower(), text)


def fit_parameters(strategy: type, parameters: Parameters, spec: str) -> dict[str, Any]:
    """Convert parameters to the types that a strategy's `__init__` declares, or refuse them."""
    if not parameters:
        return {}
    try:
        declared = inspect.signature(strategy, eval_str=True).parameters
    except NameError:  # Only a type checker can resolve one of the annotations.
        declared = inspect.signature(strategy).parameters
    open_ended = any(p.kind is p.VAR_KEYWORD for p in declared.values())
    fitted = dict(parameters)
    for name, value in parameters.items():
        if name not in declared:
            if open_ended:
                continue
            raise UsageError(f"{spec}: {unknown('parameter', name, declared)}")
        kind = declared[name].annotation
        if kind is inspect.Parameter.empty or isinstance(kind, str):
            continue
        kinds = get_args(kind) if isinstance(kind, UnionType) else (kind,)
        is_list = float not in kinds and any(get_origin(each) in (tuple, list) for each in kinds)
        try:
            lone = is_list and type(value) in (int, float)
            fitted[name] = msgspec.convert((value,) if lone else value, kind)
        except msgspec.ValidationError:
            wanted = inspect.formatannotation(kind).replace("Literal", "one of ")
            wanted = "a list of numbers, such as 0.3,0.7" if is_list else wanted
            raise UsageError(f"{spec}: {name} must be {wanted}, not {value!r}") from None
    try:
        strategy(**fitted)
    except (ValueError, TypeError) as error:
        raise UsageError(f"{spec}: {error}") from None
    return fitted

"""The `:eta=0.1,ties=split` that may follow a player's name."""

import inspect
import math
from collections.abc import Mapping
from typing import Any

import msgspec

from arena.rules.errors import UsageError, unknown

Parameters = Mapping[str, Any]
WORDS = {"true": True, "false": False, "none": None}


def parse_parameters(text: str, spec: str) -> dict[str, Any]:
    parameters = {}
    for item in text.replace(":", ",").split(",") if text else ():
        name, _, value = (part.strip() for part in item.partition("="))
        if not (name.isidentifier() and value):
            raise UsageError(f"{spec}: write parameters as name=value, with commas between")
        parameters[name] = _value(value, spec)
    return parameters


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
    """The parameters as the strategy's `__init__` declares them, or a `UsageError`."""
    if not parameters:
        return {}
    try:
        declared = inspect.signature(strategy, eval_str=True).parameters
    except NameError:  # an annotation that only a type checker can resolve
        declared = inspect.signature(strategy).parameters
    open_ended = any(p.kind is p.VAR_KEYWORD for p in declared.values())
    fitted = dict(parameters)
    for name, value in parameters.items():
        if name not in declared:
            if open_ended:
                continue
            raise UsageError(f"{spec}: {unknown('parameter', name, declared)}")
        kind = declared[name].annotation
        try:
            if kind is not inspect.Parameter.empty and not isinstance(kind, str):
                fitted[name] = msgspec.convert(value, kind)
        except msgspec.ValidationError:
            wanted = inspect.formatannotation(kind).replace("Literal", "one of ")
            raise UsageError(f"{spec}: {name} must be {wanted}, not {value!r}") from None
    try:
        strategy(**fitted)
    except (ValueError, TypeError) as error:
        raise UsageError(f"{spec}: {error}") from None
    return fitted

"""Reads what a sweep is to vary, from `--vary` or from a Python mapping, and checks it."""

import inspect
import os
import re
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice
from math import isfinite, prod
from typing import Any

from arena.players.classes import ClassSpec
from arena.players.objects import class_of, written
from arena.players.resolve import PLUGIN
from arena.plugins.parameters import parse_parameters
from arena.results.sweeps import Variable
from arena.rules.adapters import role_of
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.options import whole_number
from arena.tournament.lineup import Entry, named
from arena.tournament.settings import RANGES, Settings, flag

RULES = ("rounds", "size")
MOST_VALUES = 200
MOST_COMBINATIONS = 2_500
NAME = re.compile(r"\s*(?:(?P<owner>learner|adversary)\.)?(?P<name>\w+)\s*")
EXAMPLE = "write a name and its values, as in eta=0.01,0.1,1"

Vary = Mapping[str, Iterable[Any]] | str | Iterable[str]


def read_variables(vary: Vary, learner: Any, adversary: Any, settings: Settings) -> list[Variable]:
    """Return one variable, or two for a grid. `rounds` comes first, so that growth is fitted.

    Args:
        vary: Text such as "eta=0.1,1", several such texts, or a mapping from names to values.
        learner: The learner, whose parameters are searched for a name first.
        adversary: The adversary, whose parameters are searched next.
        settings: The rules, which must not also fix what varies.
    """
    if isinstance(vary, Mapping):
        pairs = [(name, _given(name, values)) for name, values in vary.items()]
    else:
        pairs = [_typed(str(text)) for text in ([vary] if isinstance(vary, str) else vary)]
    if not 1 <= len(pairs) <= 2:
        raise UsageError("a sweep varies one thing or two; fix any other, as in hedge:eta=0.1")
    if (count := prod(len(values) for _, values in pairs)) > MOST_COMBINATIONS:
        raise UsageError(f"--vary: {count:,} combinations, and the limit is {MOST_COMBINATIONS:,}")
    specs: dict[Role, Any] = {"learner": learner, "adversary": adversary}
    variables = [_variable(name, values, specs, settings) for name, values in pairs]
    if len({(each.of, each.parameter) for each in variables}) < len(variables):
        raise UsageError(f"--vary {pairs[0][0]} is given twice; put all its values in one list")
    return sorted(variables, key=lambda variable: not variable.is_horizon)


def one_player(spec: Any, role: Role, settings: Settings) -> Entry:
    """Resolve a name, a path or a class, and refuse one that stands for several players."""
    entries = named([spec], role, settings.limits)
    if len(entries) != 1:
        raise UsageError(f"{spec} is several players; a sweep names each one")
    return Entry(entries[0].player, "refuse")


def _typed(vary: str) -> tuple[str, list[Any]]:
    """Parse text such as `eta=0.1,0.2`, `adversary.p=0.3,0.5` or `rounds=100,1000`."""
    name, _, rest = vary.partition("=")
    texts = re.findall(r"[^,;\s]+", rest)
    if not (texts and NAME.fullmatch(name)) or {"=", ":"} & {*rest}:
        raise UsageError(f"--vary {vary}: {EXAMPLE}")
    _check_count(name, len(texts))
    values = [parse_parameters(f"value={text}", f"--vary {name}")["value"] for text in texts]
    for index, text in enumerate(texts):
        if re.fullmatch("0[0-9]+", text) or values[index] in values[:index]:
            raise UsageError(
                f"--vary {vary}: {text} is not a value of its own; give each once, and write "
                "numbers as 1000 and 0.5, since a comma starts the next"
            )
    return name, values


def _given(name: str, values: Any) -> list[Any]:
    """Return the values of a list, a range or an array as plain Python values."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise UsageError(f"vary: give {name} a list of values, not {values!r}")
    plain = [v.tolist() if hasattr(v, "tolist") else v for v in islice(values, MOST_VALUES + 1)]
    _check_count(name, len(plain))
    for index, value in enumerate(plain):
        if written(value) is None or (isinstance(value, float) and not isfinite(value)):
            raise UsageError(
                f"vary: a value of {name} is a finite number, a list of numbers, text, a flag or "
                f"None, and not {value!r}"
            )
        if value in plain[:index]:
            raise UsageError(f"vary: {name} has the value {value!r} twice; give each once")
    return plain


def _check_count(name: str, count: int) -> None:
    if not 1 <= count <= MOST_VALUES:
        raise UsageError(f"--vary {name}: give from 1 to {MOST_VALUES} values")


def _variable(key: str, values: list[Any], specs: dict[Role, Any], settings: Settings) -> Variable:
    if not (found := NAME.fullmatch(str(key))):
        raise UsageError(f"--vary {key}: {EXAMPLE}")
    name = found["name"]
    if found["owner"] or name not in RULES:
        return Variable(name, _owner(name, found["owner"], specs, settings), values)
    if getattr(settings, name) is not None:
        raise UsageError(f"--vary {name} takes the place of {flag(name)}; leave that out")
    whole = (int(v) if isinstance(v, float) and v.is_integer() else v for v in values)
    return Variable(name, "rules", [whole_number(name, value, *RANGES[name]) for value in whole])


def _owner(name: str, asked: str | None, specs: dict[Role, Any], settings: Settings) -> Role:
    """Return the first side that has a parameter. A plugin file is assumed to have it."""
    known = [] if asked else list(RULES)
    for role, spec in specs.items():
        if asked not in (None, role):
            continue
        player = one_player(spec, role, settings).player
        strategies = player.strategies if isinstance(player, ClassSpec) else ()
        own = [word for strategy in strategies for word in inspect.signature(strategy).parameters]
        text = str(os.fspath(spec)) if isinstance(spec, str | os.PathLike) else ""
        if name in own or PLUGIN.fullmatch(text):
            if role_of(type(spec)):
                kind = class_of(spec).__name__
                raise UsageError(f"to vary {name}, pass the class {kind} or a partial of it")
            fixed = isinstance(spec, partial) and name in [*own[: len(spec.args)], *spec.keywords]
            if fixed or re.search(rf"[:,]\s*{name}\s*=", text):
                who = text or player.name
                raise UsageError(f"{who} fixes {name}, which --vary varies; leave it out there")
            return role
        known += own
    raise UsageError(f"--vary: {unknown('parameter', name, dict.fromkeys(known))}")

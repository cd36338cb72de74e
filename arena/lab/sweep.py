"""One pairing, played again for each value of a parameter, the horizon or the size."""

import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from msgspec import Struct

from arena.entrants.classes import ClassEntrant
from arena.entrants.resolve import PLUGIN
from arena.lab.growth import growth_exponent
from arena.plugins.parameters import parse_parameters
from arena.results.records import MatchRecord, Results
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.options import whole_number
from arena.rules.traits import Measure
from arena.tournament.lineup import Entry, named
from arena.tournament.plan import DivisionPlan, Pairing, Plan, plan_division
from arena.tournament.settings import RANGES, Settings, flag

Owner = Literal["learner", "adversary", "rules"]
RULES = ("rounds", "size")
MOST_VALUES = 200
VARY = re.compile(r"\s*(?:(?P<owner>learner|adversary)\.)?(?P<name>\w+)\s*=(?P<values>[^=:]+)")


@dataclass(frozen=True)
class Variable:
    """What is varied. `texts` are the values as they were typed."""

    owner: Owner
    name: str
    texts: list[str]
    values: list[Any]


class Series(Struct, frozen=True, kw_only=True):
    """A learner's matches, one for each value."""

    learner: str
    growth_exponent: float | None
    matches: list[MatchRecord]


class SweepRecord(Struct, frozen=True, kw_only=True):
    """The fields are the JSON's keys."""

    parameter: str
    of: Owner
    values: list[Any]
    adversary: str
    measure: Measure
    series: list[Series]


def read_variable(vary: str, learner: str, adversary: str, settings: Settings) -> Variable:
    """`eta=0.1,0.2`, `adversary.p=0.3,0.5` or `rounds=100,1000`."""
    found = VARY.fullmatch(vary)
    texts = re.findall(r"[^,;\s]+", found["values"]) if found else []
    if not (found and texts):
        raise UsageError(f"--vary {vary}: write a name and its values, as in eta=0.01,0.1,1")
    name = found["name"]
    if len(texts) > MOST_VALUES:
        raise UsageError(f"--vary {name}: {len(texts):,} values, and the limit is {MOST_VALUES}")
    values = [parse_parameters(f"value={text}", f"--vary {name}")["value"] for text in texts]
    for index, text in enumerate(texts):
        if re.fullmatch("0[0-9]+", text) or values[index] in values[:index]:
            raise UsageError(
                f"--vary {vary}: {text} is not a value of its own; give each once, and write "
                "numbers as 1000 and 0.5, since a comma starts the next"
            )
    if found["owner"] or name not in RULES:
        role = _owner(name, found["owner"], {"learner": learner, "adversary": adversary}, settings)
        return Variable(role, name, texts, values)
    if getattr(settings, name) is not None:
        raise UsageError(f"--vary {name} takes the place of {flag(name)}; leave that out")
    whole = (int(v) if isinstance(v, float) and v.is_integer() else v for v in values)
    counts = [whole_number(name, value, *RANGES[name]) for value in whole]
    return Variable("rules", name, list(map(str, counts)), counts)


def plan_sweep(
    learners: Sequence[str], adversary: str, variable: Variable, settings: Settings
) -> Plan:
    """A division for each value. Learners after the first play as they are written."""
    divisions: list[DivisionPlan] = []
    opponent: str | Entry = adversary
    for text, value in zip(variable.texts, variable.values, strict=True):
        change, first, rules = f"{variable.name}={text}", learners[0], settings
        if variable.owner == "learner":
            first = _with(first, change)
        elif variable.owner == "adversary":
            opponent = _with(adversary, change)
        else:
            rules = replace(settings, **{variable.name: value})
        side = [_one(spec, "learner", settings) for spec in (first, *learners[1:])]
        division = plan_division(change, side, [_one(opponent, "adversary", settings)], rules)
        if division.pairings[0].adversary.recorded:
            if variable.owner == "rules":
                raise UsageError(f"{adversary} sets the {variable.name}; vary a parameter instead")
            opponent = Entry(division.pairings[0].adversary, "refuse")  # read only once
        if divisions and variable.owner == "learner":
            division.pairings[1:] = divisions[0].pairings[1:]  # nothing changes for them
        divisions.append(division)
    _distinguish(divisions, variable)
    return Plan(divisions, f"{learners[0]} against {adversary}, by {variable.name}")


def summarize_sweep(
    results: Results, learners: Sequence[str], adversary: str, variable: Variable
) -> SweepRecord:
    measure = results.divisions[0].traits.ranked_by
    series = []
    for place, learner in enumerate(learners):
        matches = [division.matches[place] for division in results.divisions]
        exponent = None
        if (variable.owner, variable.name) == ("rules", "rounds"):
            exponent = growth_exponent(variable.values, [getattr(m, measure) for m in matches])
        series.append(Series(learner=learner, growth_exponent=exponent, matches=matches))
    return SweepRecord(
        parameter=variable.name,
        of=variable.owner,
        values=variable.values,
        adversary=adversary,
        measure=measure,
        series=series,
    )


def _one(spec: str | Entry, role: Role, settings: Settings) -> Entry:
    entries = named([spec], role, settings.limits)
    if len(entries) != 1:
        raise UsageError(f"{spec} is several players; a sweep names each one")
    return Entry(entries[0].entrant, "refuse")


def _with(spec: str, change: str) -> str:
    return f"{spec}{',' if '=' in spec.rpartition(':')[2] and ':' in spec else ':'}{change}"


def _owner(name: str, asked: str | None, specs: dict[Role, str], settings: Settings) -> Role:
    """The first player to have the parameter. A plugin file is taken at its word."""
    known = [] if asked else list(RULES)
    for role, spec in specs.items():
        if asked not in (None, role):
            continue
        entrant = _one(spec, role, settings).entrant
        strategies = entrant.strategies if isinstance(entrant, ClassEntrant) else ()
        own = [word for strategy in strategies for word in inspect.signature(strategy).parameters]
        if name in own or PLUGIN.fullmatch(spec):
            if re.search(rf"[:,]\s*{name}\s*=", spec):
                raise UsageError(f"{spec} fixes {name}, which --vary varies; leave it out there")
            return role
        known += own
    raise UsageError(f"--vary: {unknown('parameter', name, dict.fromkeys(known))}")


def _distinguish(divisions: list[DivisionPlan], variable: Variable) -> None:
    """Name the varied player apart in each division, or one timeout would forfeit them all."""
    if variable.owner == "rules":
        return
    key = f"{variable.owner}_name"
    for division in divisions:
        varied: list[Pairing] = division.pairings[: 1 if variable.owner == "learner" else None]
        for place, pairing in enumerate(varied):
            if not (name := getattr(pairing, key)).endswith(division.heading.name):
                changes: dict[str, Any] = {key: _with(name, division.heading.name)}
                division.pairings[place] = replace(pairing, **changes)

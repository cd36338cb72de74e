"""Plans the matches of a sweep, and sorts their results into series."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from msgspec import Struct

from arena.lab.sweep.growth import GrowthFit, fit_growth
from arena.lab.sweep.variables import one_player
from arena.players.objects import written
from arena.plugins.parameters import parse_parameters
from arena.results.records import Interval, MatchRecord, Results
from arena.results.sweeps import Owner, SweepLayout, Variable
from arena.rules.errors import Role, UsageError
from arena.rules.traits import Measure
from arena.tournament.lineup import Entry
from arena.tournament.plan import DivisionPlan, Pairing, Plan, plan_division
from arena.tournament.settings import Settings

Point = list[tuple[Variable, Any]]
"""One point of a sweep: each variable with one of its values."""


class Series(Struct, frozen=True, kw_only=True):
    """A learner's matches, one for each of the sweep's values."""

    learner: str
    at: dict[str, Any] = {}
    """In a grid, the second variable and its value, unless it leaves this learner unchanged."""
    growth_exponent: float | None
    growth_exponent_ci95: Interval | None = None
    flat_from: int | None = None
    """The horizon from which the figure has stopped growing, if it has."""
    matches: list[MatchRecord]


class SweepRecord(Struct, frozen=True, kw_only=True):
    """The results of a sweep. The fields are the keys of its JSON."""

    parameter: str
    of: Owner
    values: list[Any]
    second: Variable | None = None
    """In a grid, the other variable."""
    adversary: str
    measure: Measure
    series: list[Series]

    @property
    def first(self) -> Variable:
        """The variable whose values each series runs through."""
        return Variable(self.parameter, self.of, self.values)

    def is_baseline(self, series: Series) -> bool:
        """Return whether a learner is only there to compare with, and is the same at
        every value.
        """
        varied = len(self.second.values) if self.second else 1
        return self.of == "learner" and any(series is other for other in self.series[varied:])


def plan_sweep(
    learners: Sequence[Any], adversary: Any, variables: list[Variable], settings: Settings
) -> Plan:
    """Plan a division for each value, or for each pair of values.

    Args:
        learners: The learner whose parameters may vary, and then any that play as they are written.
        adversary: Their one opponent.
        variables: The one or two things to vary.
        settings: The rules that stay the same.
    """
    first, *others = (one_player(spec, "learner", settings) for spec in learners)
    opponent = one_player(adversary, "adversary", settings)
    labels = [_label(*each) for each in zip(learners, (first, *others), strict=True)]
    layout = SweepLayout(labels, _label(adversary, opponent), variables)
    for name in (variable.parameter for variable in variables if variable.of == "rules"):
        if settings.given.get(name) is not None:
            raise UsageError(f"--{name} does not apply with --vary {name}; drop one")
    divisions: list[DivisionPlan] = []
    baselines: dict[str, list[Pairing]] = {}
    for values in product(*(variable.values for variable in reversed(variables))):
        point = list(zip(variables, reversed(values), strict=True))
        own = _varied(learners[0], "learner", point, settings) or first
        opponent = _varied(adversary, "adversary", point, settings) or opponent
        rules = replace(settings, **{v.parameter: value for v, value in point if v.of == "rules"})
        division = plan_division(", ".join(_changes(point)), [own, *others], [opponent], rules)
        if (played := division.pairings[0].adversary).recorded:
            if fixed := [v.parameter for v in variables if v.of == "rules"]:
                raise UsageError(
                    f"{layout.adversary} sets the {fixed[0]}; vary a parameter instead"
                )
            opponent = Entry(played, "refuse")  # The data is read only once.
        _name_apart(division, point)
        # The other learners' matches do not depend on the first learner's parameters.
        rest = repr([value for variable, value in point if variable.of != "learner"])
        division.pairings[1:] = baselines.setdefault(rest, division.pairings[1:])
        divisions.append(division)
    names = " and ".join(variable.parameter for variable in variables)
    plan = Plan(divisions, f"{labels[0]} against {layout.adversary}, by {names}", sweep=layout)
    return plan.using(settings.given)


def summarize_sweep(results: Results, layout: SweepLayout | None = None) -> SweepRecord:
    """Sort a finished sweep's matches into a series for each learner and second value."""
    layout = layout or results.sweep
    assert layout is not None
    first, second = layout.variables[0], next(iter(layout.variables[1:]), None)
    measure, count = results.divisions[0].traits.ranked_by, len(first.values)
    series = []
    for place, learner in enumerate(layout.learners):
        lines: list[dict[str, Any]] = [{}]
        if second and (place == 0 or second.of != "learner"):
            lines = [{second.parameter: value} for value in second.values]
        for line, at in enumerate(lines):
            matches = [d.matches[place] for d in results.divisions[line * count :][:count]]
            fit = _growth(first.values, matches, measure) if first.is_horizon else GrowthFit()
            series.append(
                Series(
                    learner=learner,
                    at=at,
                    growth_exponent=fit.exponent,
                    growth_exponent_ci95=fit.interval,
                    flat_from=fit.flat_from,
                    matches=matches,
                )
            )
    return SweepRecord(
        parameter=first.parameter,
        of=first.of,
        values=first.values,
        second=second,
        adversary=layout.adversary,
        measure=measure,
        series=series,
    )


def stored_sweep(results: Results) -> SweepRecord | None:
    """Return the sweep in these results, or None unless they hold one that was played
    to its end.
    """
    if results.unplayed or not (layout := results.sweep or _layout_from_names(results)):
        return None
    return summarize_sweep(results, layout)


def _layout_from_names(results: Results) -> SweepLayout | None:
    """Recover the layout of an older file, which names each division for its value, as
    in `eta=1`.
    """
    if not results.command.startswith("arena sweep "):
        return None
    players, _, name = results.title.rpartition(", by ")
    learner, _, adversary = players.partition(" against ")
    owner: Owner = "rules"
    for role in ("adversary", "learner"):
        if all(getattr(d.matches[0], role).endswith(d.name) for d in results.divisions):
            owner = role
    values = [parse_parameters(d.name, d.name)[name] for d in results.divisions]
    others = [match.learner for match in results.divisions[0].matches[1:]]
    return SweepLayout([learner, *others], adversary, [Variable(name, owner, values)])


def _growth(horizons: list[int], matches: list[MatchRecord], measure: Measure) -> GrowthFit:
    finished = [(t, m) for t, m in zip(horizons, matches, strict=True) if m.status == "ok"]
    return fit_growth((t, getattr(m, measure), getattr(m, f"{measure}_ci95")) for t, m in finished)


def _label(spec: Any, entry: Entry) -> str:
    return str(os.fspath(spec)) if isinstance(spec, str | os.PathLike) else entry.player.name


def _changes(point: Point) -> list[str]:
    return [f"{variable.parameter}={written(value)}" for variable, value in point]


def _varied(spec: Any, role: Role, point: Point, settings: Settings) -> Entry | None:
    """Return the player with its parameters at this point, or None if none of them varies."""
    if not (own := [(variable, value) for variable, value in point if variable.of == role]):
        return None
    if isinstance(spec, str | os.PathLike):
        return one_player(_with(str(os.fspath(spec)), _changes(own)), role, settings)
    return one_player(partial(spec, **{v.parameter: value for v, value in own}), role, settings)


def _with(spec: str, changes: list[str]) -> str:
    """Add parameters such as `eta=1` to a player's name or path."""
    joint = "," if ":" in spec and "=" in spec.rpartition(":")[2] else ":"
    return spec + joint + ",".join(changes)


def _name_apart(division: DivisionPlan, point: Point) -> None:
    """Give a varied player a name for each value, or one timeout would forfeit them all."""
    for role, places in (("learner", 1), ("adversary", None)):
        changes = _changes([(variable, value) for variable, value in point if variable.of == role])
        for place, pairing in enumerate(division.pairings[:places]):
            if not (name := getattr(pairing, f"{role}_name")).endswith(",".join(changes)):
                renamed: dict[str, Any] = {f"{role}_name": _with(name, changes)}
                division.pairings[place] = replace(pairing, **renamed)

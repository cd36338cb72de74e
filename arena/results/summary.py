"""Turns the totals of a match's games into its record, with the verdict on its guarantee."""

from typing import get_args

import numpy as np
from msgspec.structs import replace

from arena.referee.anytime import worst_breach
from arena.referee.intervals import interval
from arena.referee.match import Totals
from arena.results.records import MatchRecord
from arena.rules.arrays import Floats, exceeds
from arena.rules.errors import Forfeit
from arena.rules.guarantee import DRAW_VISIBLE, Figure, Guarantee, breaks, is_on_expectation
from arena.rules.traits import Measure

UNEXPLAINED = "the learner says that a precondition of its theorem failed"


def summarize(blank: MatchRecord, totals: Totals) -> MatchRecord:
    """Fill in the figures of a record that so far only names the match."""
    figures = totals.measured(blank.sees)
    rounds, claim = float(totals.rounds.mean()), totals.claim()
    record = replace(
        blank,
        rounds=int(rounds) if rounds.is_integer() else rounds,
        repeat=len(totals.rounds),
        **{name: _mean(values) for name, values in figures.items()},
        **{f"{name}_ci95": interval(figures[name]) for name in {*get_args(Measure)} & {*figures}},
        figures={
            name: _mean(values) if np.isfinite(values).all() else None
            for name, values in totals.figures.items()
        },
    )
    return record if claim is None else _judged(record, claim, figures, totals)


def forfeited(blank: MatchRecord, forfeit: Forfeit) -> MatchRecord:
    """Fill in the record of a match that ended in a forfeit."""
    return replace(blank, status=forfeit.status, at_fault=forfeit.role, error=str(forfeit))


def _mean(values: Floats) -> float:
    # Average the differences from the first value, so that equal games give exactly that value.
    return float(values[0] + (values - values[0]).mean())


def _judged(
    record: MatchRecord, claim: Guarantee, figures: dict[str, Floats], totals: Totals
) -> MatchRecord:
    """Add the bound, the figure that was checked against it, and the verdict to a record."""
    bound, void = np.asarray(claim.bound), np.asarray(claim.void)
    if (values := figures.get(claim.on)) is None and not void.all():
        return record
    checked = None if values is None else _mean(values)
    record = replace(record, bound=_mean(bound), bound_on=claim.on, checked=checked)

    if record.sees == "draw" and totals.traits.randomized and is_on_expectation(claim):
        return replace(record, verdict="void", void_because=DRAW_VISIBLE)
    if values is not None and not claim.on_average:
        game = worst_breach(values, bound, void, totals.rounding)
        if game is not None:
            broken = {"checked": float(values[game]), "bound": float(bound[game])}
            return replace(record, verdict="violated", **broken)
    if early := totals.breach:
        broken = {"checked": early.checked, "bound": early.bound, "checked_after": early.round}
        return replace(record, verdict="violated", **broken)
    if values is None or void.any():
        return replace(record, verdict="void", void_because=claim.void_because or UNEXPLAINED)

    # An anytime bound that is out of reach in the last round may have been tight before.
    vacuous = not claim.anytime and _is_vacuous(claim.on, bound, totals)
    record = replace(record, verdict="held", vacuous=vacuous)
    if not claim.on_average or vacuous:
        return record
    if (span := interval(values)) is None:
        return replace(record, verdict="none")
    broke = breaks(span[0], record.bound, totals.rounding.mean())
    return replace(record, verdict="violated") if broke else record


def _is_vacuous(figure: Figure, bound: Floats, totals: Totals) -> bool:
    """Return whether even the greatest loss in every round would have kept within the bound."""
    if totals.loss_range is None:
        return False
    least, most = totals.loss_range
    a_round = most - least if figure.endswith("regret") else most
    return not exceeds(a_round * totals.rounds, bound).any()

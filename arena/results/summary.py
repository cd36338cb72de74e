"""From each game's totals to a match's record, with the verdict on its guarantee."""

from typing import get_args

import numpy as np
from msgspec.structs import replace

from arena.referee.intervals import interval
from arena.referee.match import Totals
from arena.results.records import MatchRecord, Verdict
from arena.rules.arrays import Floats, exceeds
from arena.rules.errors import Forfeit
from arena.rules.guarantee import Guarantee
from arena.rules.traits import Measure

EXPECTATIONS = ("expected_regret", "expected_loss", "pseudo_regret")


def summarize(blank: MatchRecord, totals: Totals) -> MatchRecord:
    """Fill in the figures of a record that so far only names the match."""
    figures = _figures(blank, totals)
    rounds, claim = float(totals.rounds.mean()), totals.guarantee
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
    if claim is None or claim.on not in figures:
        return record
    visible = blank.sees == "draw" and totals.traits.randomized
    verdict = _verdict(claim, figures[claim.on], visible)
    return replace(record, bound=_mean(np.asarray(claim.bound)), bound_on=claim.on, verdict=verdict)


def forfeited(blank: MatchRecord, forfeit: Forfeit) -> MatchRecord:
    return replace(blank, status=forfeit.status, at_fault=forfeit.role, error=str(forfeit))


def _mean(values: Floats) -> float:
    # Around the first value, so that the mean of equal games is exactly their value.
    return float(values[0] + (values - values[0]).mean())


def _figures(match: MatchRecord, totals: Totals) -> dict[str, Floats]:
    """Each figure of the record, game by game."""
    counted = totals.loss if match.sees == "draw" else totals.expected_loss
    figures = {
        "loss": totals.loss,
        "expected_loss": totals.expected_loss,
        "overruled": totals.overruled,
    }
    if totals.traits.counts_mistakes:
        figures["mistakes"] = totals.loss
    if (best := totals.best_loss) is not None:
        figures["best_loss"] = best
        figures["sampled_regret"] = totals.loss - best
        figures["expected_regret"] = totals.expected_loss - best
        figures["regret"] = counted - best
    if (arms := totals.arm_losses) is not None:
        # Average over the games first, and choose the best arm second.
        figures["pseudo_regret"] = counted - arms[:, arms.mean(axis=0).argmin()]
    return figures


def _verdict(claim: Guarantee, values: Floats, draw_visible: bool) -> Verdict:
    if draw_visible and (claim.on_average or claim.on in EXPECTATIONS):
        return "void"
    void = np.asarray(claim.void)
    if not claim.on_average:
        if (exceeds(values, claim.bound) & ~void).any():
            return "violated"
        return "void" if void.any() else "held"
    if void.any():
        return "void"
    if (span := interval(values)) is None:
        return "none"
    return "violated" if exceeds(span[0], np.mean(claim.bound)) else "held"

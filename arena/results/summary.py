"""From each game's totals to a match's record, with the verdict on its guarantee."""

from typing import get_args

import numpy as np
from msgspec.structs import replace

from arena.referee.intervals import interval
from arena.referee.match import Totals
from arena.results.records import MatchRecord
from arena.rules.arrays import Floats, exceeds
from arena.rules.errors import Forfeit
from arena.rules.guarantee import Figure, Guarantee
from arena.rules.traits import Measure

EXPECTATIONS = ("expected_regret", "expected_loss", "pseudo_regret")
DRAW_VISIBLE = "the adversary sees the draw, and the bound is on an expectation"
UNEXPLAINED = "the learner says that a precondition of its theorem failed"


def summarize(blank: MatchRecord, totals: Totals) -> MatchRecord:
    """Fill in the figures of a record that so far only names the match."""
    figures = game_figures(blank, totals)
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
    return record if claim is None else _judged(record, claim, figures, totals)


def forfeited(blank: MatchRecord, forfeit: Forfeit) -> MatchRecord:
    return replace(blank, status=forfeit.status, at_fault=forfeit.role, error=str(forfeit))


def _mean(values: Floats) -> float:
    # Around the first value, so that the mean of equal games is exactly their value.
    return float(values[0] + (values - values[0]).mean())


def game_figures(match: MatchRecord, totals: Totals) -> dict[str, Floats]:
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
    if totals.pseudo_regret is not None:
        figures["pseudo_regret"] = totals.pseudo_regret
    elif (arms := totals.arm_losses) is not None:
        # A table fixed beforehand may be conditioned on, so each game has its own best arm.
        figures["pseudo_regret"] = counted - (
            arms.min(axis=1) if totals.oblivious else _pooled(arms)
        )
    return figures


def _pooled(arms: Floats) -> Floats:
    """Each game's loss for one arm, chosen on the other half of the games so as not to peek."""
    losses = arms.min(axis=1)
    if len(arms) > 1:
        for half in (0, 1):
            losses[half::2] = arms[half::2, arms[1 - half :: 2].mean(axis=0).argmin()]
    return np.asarray(losses)


def _judged(
    record: MatchRecord, claim: Guarantee, figures: dict[str, Floats], totals: Totals
) -> MatchRecord:
    """The record with the bound, the figure that was checked against it, and the verdict."""
    bound, void = np.asarray(claim.bound), np.asarray(claim.void)
    if (values := figures.get(claim.on)) is None and not void.all():
        return record
    untold = totals.pseudo_regret is None and claim.needs_iid and not void.any()
    if claim.on == "pseudo_regret" and untold and totals.arm_losses is not None:
        # Without the true means the best arm is taken in hindsight, where luck adds this much.
        bound = bound + np.sqrt(totals.rounds * np.log(totals.arm_losses.shape[1]) / 2)
    checked = None if values is None else _mean(values)
    record = replace(record, bound=_mean(bound), bound_on=claim.on, checked=checked)

    visible = record.sees == "draw" and totals.traits.randomized
    if visible and (claim.on_average or claim.on in EXPECTATIONS):
        return replace(record, verdict="void", void_because=DRAW_VISIBLE)
    if values is not None and not claim.on_average:
        excess = np.where(exceeds(values, bound) & ~void, values - bound, 0)
        if excess[game := excess.argmax()]:
            broken = {"checked": float(values[game]), "bound": float(bound[game])}
            return replace(record, verdict="violated", **broken)
    if values is None or void.any():
        return replace(record, verdict="void", void_because=claim.void_because or UNEXPLAINED)

    record = replace(record, verdict="held", vacuous=_is_vacuous(claim.on, bound, totals))
    if not claim.on_average or record.vacuous:
        return record
    if (span := interval(values)) is None:
        return replace(record, verdict="none")
    return replace(record, verdict="violated") if exceeds(span[0], record.bound) else record


def _is_vacuous(figure: Figure, bound: Floats, totals: Totals) -> bool:
    """Whether even the greatest loss in every round would have kept within the bound."""
    if totals.loss_range is None:
        return False
    least, most = totals.loss_range
    a_round = most - least if figure.endswith("regret") else most
    return not exceeds(a_round * totals.rounds, bound).any()

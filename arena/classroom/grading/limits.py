"""Decide whether a player's figures meet a criterion's limit, and say why."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.classroom.grading.criteria import Criterion
from arena.classroom.grading.growth import last_exponent
from arena.rules.arrays import exceeds
from arena.rules.text import figure


@dataclass(frozen=True, eq=False)
class Measured:
    """A player's figure in the games of one length and size, with the limit that applies there."""

    rounds: int
    size: int
    value: float
    limit: float
    where: str
    """The words that tell these games from the criterion's others, or nothing if it has none."""
    shorter: tuple[int, float | None] | None = None
    """The length and the figure of the shorter game that the search played on its way here."""


@dataclass(frozen=True)
class LimitDecision:
    """The decision on one criterion's limit, with the reason that the student reads."""

    met: bool
    reason: str
    deciding: Measured
    """The figure that missed the limit or, if none did, came closest to it."""


def decide_limit(criterion: Criterion, figures: Sequence[Measured]) -> LimitDecision:
    """Decide whether every figure is within its limit, or is excused by the criterion.

    >>> figures = [Measured(rounds=100, size=2, value=4, limit=5, where="")]
    >>> decide_limit(Criterion(points=1, at_most=5), figures).reason
    'yours is 4, within the limit of 5'
    """
    sign = -1 if criterion.at_most is None else 1
    longest_first = sorted(figures, key=lambda each: -each.rounds)
    missed = [each for each in longest_first if exceeds(sign * each.value, sign * each.limit)]
    if not missed:
        closest = max(longest_first, key=lambda each: sign * each.value / (abs(each.limit) or 1))
        side = "within" if sign == 1 else "which reaches"
        return LimitDecision(True, _beside_limit(closest, side), closest)
    decisions = []
    for each in missed:
        reason = _beside_limit(each, "above" if sign == 1 else "below")
        excused, why = _excuse(criterion, each, longest_first)
        if excused:
            reason = f"it passes because {why}, although {reason}"
        elif why:
            reason = f"{reason}, and {why}"
        decisions.append(LimitDecision(excused, reason, each))
    return next((decision for decision in decisions if not decision.met), decisions[0])


def _beside_limit(measured: Measured, side: str) -> str:
    value, limit = figure(measured.value), figure(measured.limit)
    return f"yours is {value}{measured.where}, {side} the limit of {limit}"


def _excuse(
    criterion: Criterion, missed: Measured, longest_first: Sequence[Measured]
) -> tuple[bool, str]:
    """Return whether a figure above its limit passes all the same, and the grounds."""
    longer = [each for each in longest_first if each.rounds > missed.rounds and each.limit > 0]
    if (steady := criterion.or_steady_within) is not None and longer and missed.limit > 0:
        best = min(longer, key=lambda each: each.value / each.limit)
        expected = best.value / best.limit * missed.limit
        if missed.value <= steady * expected:
            return True, "it does about as well there as in longer games, beside the reference"
        return False, (
            f"beside the reference it does far better in {best.rounds:,} rounds, "
            "which happens when a learning rate suits only one length"
        )
    if (most := criterion.or_growth_at_most) is None:
        return False, ""
    longest, *others = longest_first
    same_size = ((each.rounds, each.value) for each in others if each.size == longest.size)
    shorter = longest.shorter or next(same_size, None)
    if shorter is None:
        return False, ""
    power = last_exponent([shorter, (longest.rounds, longest.value)])
    if power is None:
        return False, ""
    pace = "no faster" if power <= most else "faster"
    return power <= most, (
        f"it grows like T^{power:.2f} from {shorter[0]:,} to {longest.rounds:,} rounds, "
        f"{pace} than the T^{most:g} allowed"
    )

"""Measure how a player's worst case grows with the length of the game, and describe that."""

from collections.abc import Sequence

from arena.classroom.grading.matches import GradedMatch, Metric
from arena.classroom.records import Growth, Horizon
from arena.lab.sweep.growth import growth_exponent
from arena.search.value import minimax_value

LONG_ENOUGH = 1_000
"""In a shorter game, linear regret can lie below a sound learner's, and look like a root."""
ROOT, LINEAR = 0.7, 0.85
"""An exponent up to `ROOT` passes for a square root, and one above `LINEAR` for a line."""
CLOSE = 1.5
"""Within this multiple of the reference's figure, a steep rise may be the search's luck."""


def last_exponent(points: Sequence[tuple[float, float | None]]) -> float | None:
    """Return the power of T between the two longest games, where a slow flaw shows best.

    >>> round(last_exponent([(25, 1), (100, 10), (400, 20)]), 2)
    0.5
    """
    return growth_exponent([rounds for rounds, _ in points[-2:]], [y for _, y in points[-2:]])


def worst_cases(metric: Metric, matches: Sequence[GradedMatch]) -> dict[int, float | None]:
    """Return the figure by the length of the game, with the longest last.

    The shorter lengths are those that a search played on its way to the longest.
    """
    searches = [match for match in matches if match.template.opponent.player_spec.searches]
    # In a game without regret, some opponent may beat every learner. The search plays fair.
    counted = searches or matches
    rounds = max((match.template.rules.rounds for match in counted), default=0)
    longest = [match for match in counted if match.template.rules.rounds == rounds]
    worst = metric.worst(longest) if searches else None
    shorter = dict(worst.played.shorter) if worst else {}
    return {**shorter, rounds: metric.value(longest)}


def growth_of(
    metric: Metric, matches: Sequence[GradedMatch], reference: Sequence[GradedMatch]
) -> Growth:
    """Return the player's figure at each length, beside the reference's, with their exponents."""
    own, other = worst_cases(metric, matches), worst_cases(metric, reference)
    rules = matches[0].template.rules
    solved = rules.constants and rules.sees != "draw" and not rules.realizable
    solved = solved and metric.role == "learner"
    rows = [
        Horizon(rounds, value, other.get(rounds), minimax_value(rounds) if solved else None)
        for rounds, value in own.items()
    ]
    name = getattr(reference[0].record, metric.role) if reference else ""
    exponents = last_exponent([*own.items()]), last_exponent([*other.items()])
    return Growth(metric.name, name, rows, *exponents)


def is_linear(growth: Growth) -> bool:
    """Return whether the games were long enough, and the rise steep enough, to call it linear."""
    longest = growth.horizons[-1]
    shown = longest.rounds >= LONG_ENOUGH and not _is_close(longest)
    return shown and growth.exponent is not None and growth.exponent > LINEAR


def _is_close(row: Horizon) -> bool:
    return row.reference is not None and (row.value or 0) <= CLOSE * row.reference


def growth_sentence(growth: Growth) -> str:
    """Describe the growth in a sentence that claims no more than these games have shown."""
    if len(growth.horizons) < 2:
        return ""
    shorter, longest = (row.rounds for row in growth.horizons[-2:])
    if longest < LONG_ENOUGH:
        return f"Games this short cannot show how that grows; it takes {LONG_ENOUGH:,} rounds."
    if growth.exponent is None:
        return ""
    sentence = f"From {shorter:,} to {longest:,} rounds, yours grows like T^{growth.exponent:.2f}"
    if growth.reference_exponent is not None:
        sentence += f", and {growth.reference}'s like T^{growth.reference_exponent:.2f}"
    if is_linear(growth):
        return f"{sentence}. That is linear, or worse: what it loses per round does not shrink."
    if growth.exponent > ROOT and _is_close(growth.horizons[-1]):
        return f"{sentence}. It is not far above {growth.reference}'s yet, so that may be chance."
    if growth.exponent > ROOT:
        return f"{sentence}. That is faster than √T, and may be the start of a straight line."
    return f"{sentence}. A longer game could still show a flaw that these did not."

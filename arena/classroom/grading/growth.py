"""How a player's worst case grows with the length of the game, and what may be said of that."""

from collections.abc import Sequence

from arena.classroom.grading.matches import GradedMatch, Metric
from arena.classroom.records import Growth, Horizon
from arena.lab.sweep.growth import growth_exponent
from arena.search.value import minimax_value

LONG_ENOUGH = 1_000
"""In a shorter game, linear regret can lie below a sound learner's, and look like a root."""
ROOT, LINEAR = 0.7, 0.85
"""Between the exponents 1/2 and 1, the first still passes for a root and the second for a line."""
CLOSE = 1.5
"""Within this multiple of the reference's figure, a steep rise may be the search's luck."""


def last_exponent(points: Sequence[tuple[float, float | None]]) -> float | None:
    """The power of T between the two longest games, where a slow flaw shows best."""
    return growth_exponent([rounds for rounds, _ in points[-2:]], [y for _, y in points[-2:]])


def worst_cases(metric: Metric, graded_matches: Sequence[GradedMatch]) -> dict[int, float | None]:
    """The figure in the longest of these matches and, from a search, in shorter games too."""
    searched = [
        graded_match
        for graded_match in graded_matches
        if graded_match.template.opponent.player_spec.searches
    ]
    rounds = max(
        (graded_match.template.rules.rounds for graded_match in searched or graded_matches),
        default=0,
    )
    searched = [
        graded_match for graded_match in searched if graded_match.template.rules.rounds == rounds
    ]
    worst = metric.worst(searched)
    # Without a regret, some opponent may beat every learner; the search keeps to what is fair.
    longest = searched or [
        graded_match
        for graded_match in graded_matches
        if graded_match.template.rules.rounds == rounds
    ]
    return {**dict(worst.played.shorter if worst else ()), rounds: metric.value(longest)}


def growth_of(
    metric: Metric, graded_matches: Sequence[GradedMatch], reference: Sequence[GradedMatch]
) -> Growth:
    own, other = worst_cases(metric, graded_matches), worst_cases(metric, reference)
    rules = graded_matches[0].template.rules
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
    longest = growth.horizons[-1]
    shown = longest.rounds >= LONG_ENOUGH and not _is_close(longest)
    return shown and growth.exponent is not None and growth.exponent > LINEAR


def _is_close(row: Horizon) -> bool:
    return row.reference is not None and (row.value or 0) <= CLOSE * row.reference


def growth_sentence(growth: Growth) -> str:
    """It claims no more than these games have shown."""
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

"""Puts a bound, the figure that was checked against it and the verdict into words."""

from arena.results.records import LearnerRow, MatchRecord
from arena.rules.arrays import exceeds
from arena.rules.guarantee import Figure
from arena.rules.text import figure
from arena.rules.traits import Traits

LIMITED = {
    "regret": "regret",
    "expected_regret": "regret",
    "sampled_regret": "regret",
    "pseudo_regret": "pseudo-regret",
    "expected_loss": "expected loss",
    "loss": "loss",
    "mistakes": "mistakes",
}
MEANINGS = {
    "held": "these games did not break the bound, which is no proof",
    "violated": "a game broke the bound",
    "vacuous": "no learner could have broken the bound",
    "void": "a precondition of the theorem failed",
    "none": "nothing is claimed, or one game cannot judge an average",
}
PSEUDO_REGRET = (
    "pseudo-regret: against the arm that is best on average, and not in hindsight, "
    "so it may be far below the regret."
)


def verdict_word(judged: LearnerRow | MatchRecord) -> str:
    """Return the verdict as tables show it, where a bound that could not break is "vacuous"."""
    return "vacuous" if judged.vacuous else judged.verdict


def limited(bound_on: Figure, traits: Traits) -> str:
    """Return the figure that a bound limits, without "expected" in a game that draws nothing."""
    return bound_on if traits.randomized else bound_on.removeprefix("expected_")


def comparison(judged: LearnerRow | MatchRecord, traits: Traits) -> str:
    """Return text such as "regret 7.95 ≤ 8.33". A mean that is above only by chance gets "≈"."""
    if judged.bound_on is None:
        return "–"
    what, bound = LIMITED[limited(judged.bound_on, traits)], figure(judged.bound)
    if judged.checked is None or judged.verdict == "void":
        return f"{what} ≤ {bound}"
    if judged.verdict != "violated":
        sign = "≈" if exceeds(judged.checked, judged.bound) else "≤"
        return f"{what} {figure(judged.checked)} {sign} {bound}"
    when = f" after round {judged.checked_after:,}" if judged.checked_after else ""
    return f"{what} {' > '.join(told_apart(judged.checked, judged.bound or 0.0))}{when}"


def told_apart(one: float, other: float) -> tuple[str, str]:
    """Write two figures with as many digits as it takes to show that they differ.

    >>> told_apart(3.0, 2.5), told_apart(1.001, 1.002)
    (('3', '2.50'), ('1.001', '1.002'))
    """
    texts = [(figure(one), figure(other))]
    texts += [(f"{one:.{digits}g}", f"{other:.{digits}g}") for digits in range(3, 18)]
    for first, second in texts:
        if float(first.replace(",", "")) != float(second.replace(",", "")):
            return first, second
    return texts[0]


def void_causes(rows: list[LearnerRow]) -> dict[str, list[str]]:
    """Return each cause of a void verdict, with the learners that it applies to."""
    causes: dict[str, list[str]] = {}
    for row in rows:
        if row.void_because:
            causes.setdefault(row.void_because, []).append(row.name)
    return causes

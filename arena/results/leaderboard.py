"""Ranks a division's learners by their worst match, and its adversaries by the harm they do."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum
from typing import Any, get_args

from msgspec.structs import asdict, replace

from arena.results.records import (
    AdversaryRow,
    Division,
    Heading,
    Interval,
    LearnerRow,
    MatchRecord,
)
from arena.rules.arrays import exceeds
from arena.rules.errors import Role, Status
from arena.rules.traits import Measure

JUDGEMENT = ("bound", "bound_on", "checked", "checked_after", "verdict", "vacuous", "void_because")
"""A learner's row takes all of these fields from one match, so that they can be read together."""


def rank_division(
    heading: Heading, matches: Sequence[MatchRecord], as_adversaries: bool = False
) -> Division:
    """Rank the learners and the adversaries of one division.

    Args:
        heading: The rules that the matches have in common.
        matches: The division's matches, including those that were forfeited.
        as_adversaries: If true, learners are ranked by the figure that ranks the adversaries, even
            where the draw is visible.
    """
    traits = heading.traits
    # Once the draw is visible, the lesson is that every round can be a mistake.
    by_mistakes = heading.sees == "draw" and traits.counts_mistakes and not as_adversaries
    measure: Measure = "mistakes" if by_mistakes else traits.ranked_by
    return Division(
        **asdict(heading),
        ranked_by=measure,
        matches=list(matches),
        learners=_learners(matches, measure),
        adversaries=_adversaries(matches, traits.ranked_by, heading.adversaries_by),
    )


def worst_match(matches: Sequence[MatchRecord], measure: Measure) -> MatchRecord:
    """Return the match that is highest on a measure. Ties go to more regret, then to the first."""
    scale = _scale(matches)
    for key in (measure, "regret"):
        most = max(getattr(match, key) or 0.0 for match in matches)
        matches = [m for m in matches if not exceeds(most, getattr(m, key) or 0.0, scale)]
    return matches[0]


def _scale(matches: Sequence[MatchRecord]) -> float:
    """Return the size of the losses if they are all below 1, so that they do not all
    count as ties.
    """
    losses = [abs(loss) for m in matches for loss in (m.expected_loss, m.best_loss) if loss]
    return min(1.0, max(losses, default=1.0))


def counted_matches(matches: Sequence[MatchRecord]) -> list[MatchRecord]:
    """Return the matches that learners are judged on: all but those of a forfeiting adversary."""
    out = _forfeits(matches, "adversary")
    return [match for match in matches if match.adversary not in out]


def _forfeits(matches: Sequence[MatchRecord], role: Role) -> dict[str, Status]:
    """Return the status of each player's first forfeit, by the player's name."""
    return {getattr(m, role): m.status for m in reversed(matches) if m.at_fault == role}


def _split_by_player(
    matches: Sequence[MatchRecord], role: Role
) -> tuple[dict[str, list[MatchRecord]], dict[str, Status]]:
    """Return the matches of each player that can be scored, and the status of every
    other player.
    """
    counted = counted_matches(matches)
    failed: dict[Role, dict[str, Status]] = {
        "adversary": _forfeits(matches, "adversary"),
        "learner": _forfeits(counted or matches, "learner"),
    }
    scored: dict[str, list[MatchRecord]] = defaultdict(list)
    for match in counted:
        if match.learner not in failed["learner"]:
            scored[getattr(match, role)].append(match)
    # A player whose every opponent forfeited has no score, through no fault of its own.
    names = dict.fromkeys(getattr(match, role) for match in matches)
    unscored = {name: failed[role].get(name, "ok") for name in names if name not in scored}
    return scored, dict(sorted(unscored.items(), key=lambda item: item[1] != "ok"))


def _learners(matches: Sequence[MatchRecord], measure: Measure) -> list[LearnerRow]:
    """Rank the learners. One shares a rank if its interval overlaps that of the rank's first."""
    scored, unscored = _split_by_player(matches, "learner")
    worst = {name: worst_match(own, measure) for name, own in scored.items()}
    rows: list[LearnerRow] = []
    rank, ceiling, scale = 0, 0.0, _scale(matches)
    for name in sorted(worst, key=lambda n: (round(getattr(worst[n], measure) / scale, 9), n)):
        value = getattr(worst[name], measure)
        span: Interval = getattr(worst[name], f"{measure}_ci95") or (value, value)
        if not rows or exceeds(span[0], ceiling, scale):
            rank, ceiling = len(rows) + 1, span[1]
        rows.append(_learner_row(rank, scored[name], worst[name]))
    return rows + _unscored_rows(LearnerRow, len(rows), unscored)


def _learner_row(rank: int, matches: list[MatchRecord], worst: MatchRecord) -> LearnerRow:
    by_regret, scale = worst_match(matches, "regret"), _scale(matches)
    judged = next((match for match in matches if match.verdict == "violated"), worst)
    return LearnerRow(
        rank=rank,
        name=worst.learner,
        worst_regret=by_regret.regret,
        worst_regret_ci95=by_regret.regret_ci95,
        worst_adversary=worst.adversary,
        worst_mistakes=worst_match(matches, "mistakes").mistakes,
        worst_loss=worst_match(matches, "loss").loss,
        exact=any(m.exact and not exceeds(by_regret.regret, m.regret, scale) for m in matches),
        **{key: getattr(judged, key) for key in JUDGEMENT},
    )


def _adversaries(matches: Sequence[MatchRecord], measure: Measure, by: str) -> list[AdversaryRow]:
    scored, unscored = _split_by_player(matches, "adversary")
    scale = _scale(matches)

    def standing(row: AdversaryRow) -> tuple[float, float]:
        least, mean = (getattr(row, f"{kind}_{measure}") / scale for kind in ("least", "mean"))
        return (mean, least) if by == "mean" else (least, mean)

    unranked = [_adversary_row(name, own) for name, own in scored.items()]
    rows: list[AdversaryRow] = []
    for row in sorted(unranked, key=lambda row: ([-round(v, 9) for v in standing(row)], row.name)):
        tied = rows and not any(map(exceeds, standing(rows[-1]), standing(row)))
        rows.append(replace(row, rank=rows[-1].rank if tied else len(rows) + 1))
    return rows + _unscored_rows(AdversaryRow, len(rows), unscored)


def _adversary_row(name: str, matches: list[MatchRecord]) -> AdversaryRow:
    figures: dict[str, Any] = {}
    for measure in get_args(Measure):
        values = [getattr(match, measure) for match in matches]
        if None not in values:
            figures[f"least_{measure}"] = min(values)
            figures[f"mean_{measure}"] = fsum(values) / len(values)
    return AdversaryRow(rank=0, name=name, **figures)


def _unscored_rows(row: Any, ranked: int, unscored: dict[str, Status]) -> list[Any]:
    """Return rows for the players without a score, in which those who forfeited come last."""
    blameless = sum(status == "ok" for status in unscored.values())
    return [
        row(rank=ranked + 1 + (0 if status == "ok" else blameless), name=name, status=status)
        for name, status in unscored.items()
    ]

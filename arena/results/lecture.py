"""Ranks the students of a lecture by the sum of their scores in all the acts."""

from dataclasses import dataclass

from arena.results.records import Division, Results
from arena.rules.arrays import exceeds

TITLE = "The lecture hall"
"""The title that marks a run as a lecture, in the files of every release."""
REMOVED = "-removed"
"""The end of the name of a division that holds the games of students without a name."""


@dataclass(frozen=True)
class OverallRow:
    """One student's place on the overall leaderboard."""

    rank: int
    name: str
    scores: tuple[float | None, ...]
    """The student's score in each act, or None for an act that they missed."""
    points: float


@dataclass(frozen=True)
class Overall:
    """The leaderboard that the projector shows at the end."""

    acts: list[str]
    rows: list[OverallRow]


def overall(results: Results) -> Overall | None:
    """Return the overall leaderboard of a lecture, or None for any other run."""
    acts = [division for division in results.divisions if not division.name.endswith(REMOVED)]
    if results.title != TITLE or not acts:
        return None
    by_act = [_scores(act) for act in acts]
    points = {name: sum(act.get(name, 0.0) for act in by_act) for act in by_act for name in act}
    rows: list[OverallRow] = []
    for name in sorted(points, key=lambda name: (-round(points[name], 9), name)):
        is_tied = rows and not exceeds(rows[-1].points, points[name])
        rank = rows[-1].rank if is_tied else len(rows) + 1
        rows.append(OverallRow(rank, name, tuple(act.get(name) for act in by_act), points[name]))
    return Overall([act.name for act in acts], rows)


def _scores(act: Division) -> dict[str, float]:
    return {match.adversary: getattr(match, act.traits.ranked_by) for match in act.matches}

"""The leaderboards, ranked as `arena grade` ranks, and their ranks over time."""

import time
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from arena.classroom.grading.opponents import OTHER
from arena.classroom.grading.plan import DIVISIONS, GradingPlan
from arena.report.lesson import terms
from arena.results.leaderboard import rank_division
from arena.results.records import Division, Heading, MatchRecord
from arena.results.schedule import ROLES
from arena.rules.errors import Role
from arena.web.contest.meetings import MeetingProgress

MOMENTS = 40
"""A board remembers its ranks at this many times."""
STUDENT = "\0"
"""While a division is ranked, this follows a student's name, which may also be a reference's."""


class Place(Struct, frozen=True, kw_only=True):
    rank: int | None
    """None while it has classmates left to meet."""
    name: str
    status: str = "ok"
    value: float | None = None
    against: str | None = None
    """The adversary that did a learner the most harm."""
    reference: bool = False
    ranks: Sequence[int | None] = ()
    """Its rank at each of the board's `times`."""


class RankList(Struct, frozen=True, kw_only=True):
    key: str
    title: str
    role: Role
    terms: str
    figure: str
    rows: list[Place]
    times: Sequence[float] = ()


Moment = tuple[float, dict[str, int]]
"""A time, and each student's rank then, by alias."""


def grading_plan_board(
    grading_plan: GradingPlan,
    students: Mapping[str, list[MatchRecord]],
    references: list[MatchRecord],
    final: bool = False,
) -> RankList:
    """The students, by the names that are shown, against the rubric's opponents."""
    role = grading_plan.role
    heading = next(iter(grading_plan.main.templates.values())).heading
    matches = [
        replace(match, **{role: name + STUDENT}) for name, own in students.items() for match in own
    ]
    division = _division(heading, [*references, *matches])
    figure, rows = _places(division, role)
    key = f"final {DIVISIONS[role]}" if final else DIVISIONS[role]
    title = key.capitalize()
    return RankList(
        key=key, title=title, role=role, terms=terms(division), figure=figure, rows=rows
    )


def class_boards(
    heading: Heading, survey: MeetingProgress, names: Mapping[int, str]
) -> list[RankList]:
    """Each side of the class against the other; `names` are those of the uploads' owners.

    An upload is ranked only once it has met everyone, since a worst case of few would flatter it.
    """
    marked = {number: name + STUDENT for number, name in names.items()}
    matches = [
        replace(match, learner=marked[learner], adversary=marked[adversary])
        for (learner, adversary), match in survey.complete.items()
    ]
    division = _division(heading, matches)

    def board(role: Role) -> RankList:
        figure, rows = _places(division, role)
        out = [(names[n], m.status) for (side, n), m in survey.forfeits.items() if side == role]
        rows += [Place(rank=len(rows) + 1, name=name, status=why) for name, why in sorted(out)]
        waiting = sorted(names[number] for side, number in survey.owing if side == role)
        rows += [Place(rank=None, name=name, status="running") for name in waiting]
        return RankList(
            key=f"class {DIVISIONS[role]}",
            title=f"{DIVISIONS[role].capitalize()} against the class",
            role=role,
            terms=f"{terms(division)}, against every classmate's {OTHER[role]}",
            figure=figure,
            rows=rows,
        )

    return [board(role) for role in ROLES]


def _division(heading: Heading, matches: list[MatchRecord]) -> Division:
    return rank_division(replace(heading, name="", adversaries_by="mean"), matches)


def _places(division: Division, role: Role) -> tuple[str, list[Place]]:
    """The figure that ranks this side, and its rows."""
    measure = division.ranked_by if role == "learner" else division.traits.ranked_by
    over = "worst" if role == "learner" else "mean"
    rows = [
        Place(
            rank=row.rank,
            name=row.name.removesuffix(STUDENT),
            status=row.status,
            value=getattr(row, f"{over}_{measure}"),
            against=(getattr(row, "worst_adversary", None) or "").removesuffix(STUDENT) or None,
            reference=not row.name.endswith(STUDENT),
        )
        for row in getattr(division, DIVISIONS[role])
    ]
    return f"{over} {division.traits.word(measure)}{'' if role == 'learner' else ' forced'}", rows


def remembered(moments: list[Moment], ranks: dict[str, int]) -> list[Moment]:
    """The moments with the present one, if a rank has changed. Where they crowd, one goes."""
    if ranks == (moments[-1][1] if moments else {}):
        return moments
    kept = [*moments, (time.time(), ranks)]
    if len(kept) > MOMENTS:
        del kept[min(range(1, len(kept) - 1), key=lambda n: kept[n + 1][0] - kept[n - 1][0])]
    return kept


def with_history(board: RankList, moments: list[Moment], aliases: Mapping[str, str]) -> RankList:
    """`aliases` has the alias behind each name that is shown."""
    rows = [
        row
        if row.reference
        else replace(row, ranks=[ranks.get(aliases[row.name]) for _, ranks in moments])
        for row in board.rows
    ]
    return replace(board, rows=rows, times=[round(moment, 1) for moment, _ in moments])

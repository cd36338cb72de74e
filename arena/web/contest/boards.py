"""Builds the contest's leaderboards, ranked as in `arena grade`, and tracks ranks over time."""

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
"""A leaderboard's history keeps the ranks of at most this many moments."""
STUDENT = "\0"
"""A suffix that marks students' names during ranking, in case a reference has the same name."""


class Place(Struct, frozen=True, kw_only=True):
    """One row of a leaderboard: a student's player, or a reference player of the rubric."""

    rank: int | None
    """The rank is None while the player still has classmates to meet."""
    name: str
    status: str = "ok"
    value: float | None = None
    against: str | None = None
    """The adversary that did a learner the most harm."""
    reference: bool = False
    ranks: Sequence[int | None] = ()
    """The player's rank at each of the leaderboard's `times`."""


class RankList(Struct, frozen=True, kw_only=True):
    """One leaderboard, as the pages receive it.

    Attributes:
        key: The name under which the leaderboard's history is stored.
        terms: A description of the game and its options.
        figure: The name of the figure that ranks the rows, such as "worst regret".
        times: The moments of the history, in seconds since 1970.
    """

    key: str
    title: str
    role: Role
    terms: str
    figure: str
    rows: list[Place]
    times: Sequence[float] = ()


Moment = tuple[float, dict[str, int]]
"""A time, and each student's rank then, by alias."""


def rubric_board(
    grading_plan: GradingPlan,
    students: Mapping[str, list[MatchRecord]],
    references: list[MatchRecord],
    final: bool = False,
) -> RankList:
    """Rank the students by their matches against the rubric's opponents.

    Args:
        grading_plan: The plan for the side that is ranked.
        students: Each student's matches, by the name that the class sees.
        references: The matches of the reference players, which are ranked among the students.
        final: True if the matches are those of the final run.
    """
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
    """Rank the class's learners against its adversaries, and the other way round.

    An upload is ranked only once it has met everyone, since a worst case over a few opponents would
    flatter it.

    Args:
        heading: The terms on which the students meet.
        survey: The meetings so far.
        names: The name to show for each upload, by the upload's number.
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
    """Return the name of the figure that ranks this side, and the side's rows."""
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
    """Return the history with the present ranks added, if any rank has changed.

    When the history is full, the moment whose neighbours lie closest together is dropped.
    """
    if ranks == (moments[-1][1] if moments else {}):
        return moments
    kept = [*moments, (time.time(), ranks)]
    if len(kept) > MOMENTS:
        gaps = {n: kept[n + 1][0] - kept[n - 1][0] for n in range(1, len(kept) - 1)}
        del kept[min(gaps, key=gaps.__getitem__)]
    return kept


def with_history(board: RankList, moments: list[Moment], aliases: Mapping[str, str]) -> RankList:
    """Return the leaderboard with each student's earlier ranks filled in.

    The history is kept by pseudonym, so `aliases` gives the pseudonym behind each shown name.
    """
    rows = [
        row
        if row.reference
        else replace(row, ranks=[ranks.get(aliases[row.name]) for _, ranks in moments])
        for row in board.rows
    ]
    return replace(board, rows=rows, times=[round(moment, 1) for moment, _ in moments])

"""Refuse an option that would change none of a rubric's matches."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from arena.classroom.grading.plan import GradingPlan
from arena.classroom.grading.rubric import Rubric
from arena.rules.errors import UsageError
from arena.rules.options import flag
from arena.tournament.unused_options import refuse_unused


def refuse_unused_by(
    rubric: Rubric, options: Mapping[str, Any], remembered: Collection[str] = ()
) -> None:
    """Raise `UsageError` for the first of these options that no criterion's matches would use.

    The criteria of both sides count, so that a course's options suit every student's work.

    Args:
        rubric: The rubric, with its game settled and the options laid over it.
        options: The options that the user gave.
        remembered: The names of the options that a graded folder would supply again.
    """
    plans = []
    for role in rubric.sides:
        with suppress(UsageError):  # A side that cannot be graded is refused if someone plays it.
            plans.append(GradingPlan(rubric, role))
    for name, value in options.items():
        try:
            if plans and value is not None and value is not False:
                _refuse_one(name, value, plans)
        except UsageError as error:
            if name not in remembered:
                raise
            raise UsageError(
                f"{error}, and give --forget {flag(name)[2:]}, since the folder remembers it"
            ) from None


def _refuse_one(name: str, value: Any, plans: Sequence[GradingPlan]) -> None:
    pairings = [
        template.pairing
        for plan in plans
        for bound, groups in plan.bound_criteria.items()
        if not plan.rubric.overrules(bound.criterion, name)
        for group in groups
        for template in group.templates.values()
    ]
    if not pairings:
        raise UsageError(
            f"{flag(name)} does not apply here: every criterion of the rubric sets its own; "
            "leave it out"
        )
    refuse_unused({name: value}, ((each.adversary, each.rules) for each in pairings))

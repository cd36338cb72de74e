"""Grade a class in which some work keeps an earlier seed, in one run of one results file."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from msgspec import structs

from arena.classroom.grading.grader import Grade, Grader, round_robin_of
from arena.classroom.submissions.roster import Student
from arena.results.records import Results
from arena.tournament.plan import DivisionPlan, Plan

EARLIER = ", under an earlier seed"


def grade_cohorts(
    grader: Grader, seeds: Mapping[Student, int], play: Callable[[Plan], Results], round_robin: bool
) -> tuple[list[Grade], Results]:
    """Grade each student under their own seed, beside references that play under the same.

    Work under another seed than the grader's gets tables of its own on the leaderboard.
    """
    main = grader.rubric.settings.seed
    cohorts = []
    for seed in sorted({*seeds.values()}, key=lambda seed: seed != main):
        own = grader if seed == main else Grader(grader.rubric.under({"seed": seed}))
        students = [student for student in seeds if seeds[student] == seed]
        cohorts.append((own, students, own.plan(students)))
    divisions = []
    for number, (_, _, plan) in enumerate(cohorts):
        for division in plan.divisions:
            heading = structs.replace(
                division.heading, name=division.heading.name + EARLIER * number
            )
            divisions.append(DivisionPlan(heading, division.pairings))
    among = round_robin_of([*seeds], grader.rubric.opening) if round_robin else []
    results = play(replace(cohorts[0][2], divisions=divisions + among))

    grades: dict[Student, Grade] = {}
    start = 0
    # Each cohort's grader is shown only its own divisions, under the names that it gave them.
    for own, students, plan in cohorts:
        names = [division.heading.name for division in (*plan.divisions, *among)]
        places = [*range(start, start + len(plan.divisions)), *range(-len(among), 0)]
        start += len(plan.divisions)
        view = Results(
            [
                structs.replace(results.divisions[p], name=n)
                for p, n in zip(places, names, strict=True)
            ],
            [results.played[place] for place in places],
        )
        grades |= zip(students, own.grades(students, view), strict=True)
    return [grades[student] for student in seeds], results

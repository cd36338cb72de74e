"""Grading a class: the matches to play, and each student's grade once they are played."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from arena.classroom.lms import Submission
from arena.classroom.marking import Mark, Standard
from arena.classroom.opponents import against_house, by_player, first_failure
from arena.classroom.roster import Student, enrol, usual_game
from arena.classroom.rubric import Rubric
from arena.entrants.plugins import PluginEntrant
from arena.results.records import MatchRecord, Played, Results
from arena.results.schedule import ROLES
from arena.results.store import read_results
from arena.rules.errors import Role, Status, UsageError
from arena.tournament.plan import DivisionPlan, Plan, plan_division
from arena.tournament.settings import Settings, make_rules

DIVISIONS: dict[Role, str] = {"learner": "learners", "adversary": "adversaries"}
ROUND_ROBIN = "round robin"


@dataclass(frozen=True, eq=False)
class Side:
    """One of a student's plugins, against the house."""

    entrant: PluginEntrant
    played: list[Played]
    marks: list[Mark]


@dataclass(frozen=True, eq=False)
class Grade:
    student: Student
    sides: list[Side]
    round_robin: dict[Role, int]
    """The student's ranks there, which earn no points."""

    @property
    def marks(self) -> list[Mark]:
        return [mark for side in self.sides for mark in side.marks]

    @property
    def points(self) -> float:
        return round(sum(mark.points for mark in self.marks), 9)

    @property
    def out_of(self) -> float:
        return round(sum(mark.out_of for mark in self.marks), 9)

    @property
    def failure(self) -> MatchRecord | None:
        failures = (first_failure(side.played, side.entrant.role) for side in self.sides)
        return next((failure.record for failure in failures if failure), None)

    @property
    def status(self) -> Status:
        return self.failure.status if self.failure else "ok"


@dataclass(frozen=True, eq=False)
class Grading:
    """Everything that is settled before a match is played."""

    students: list[Student]
    settings: Settings
    standards: dict[Role, list[Standard]]
    plan: Plan

    def grades(self, results: Results) -> list[Grade]:
        divisions = {division.name: division for division in results.divisions}
        played = dict(zip(divisions, results.played, strict=True))
        house = {role: by_player(played.get(DIVISIONS[role], []), role) for role in ROLES}
        ranks: dict[Role, dict[str, int]] = {}
        if among := divisions.get(ROUND_ROBIN):
            ranks = {r: {row.name: row.rank for row in getattr(among, DIVISIONS[r])} for r in ROLES}

        def side(name: str, entrant: PluginEntrant) -> Side:
            everyone, standards = house[entrant.role], self.standards[entrant.role]
            marks = [standard.mark(everyone[name], everyone) for standard in standards]
            return Side(entrant, everyone[name], marks)

        return [
            Grade(
                student,
                [side(student.name, entrant) for entrant in student.graded],
                {role: own[student.name] for role, own in ranks.items() if student.name in own},
            )
            for student in self.students
        ]


def secret_seed(results_file: Path | None = None) -> int:
    """The seed of an earlier run, so that this one resumes; or one that no plugin can guess."""
    try:
        divisions = read_results(results_file).divisions if results_file else []
    except UsageError:  # there is none yet; a damaged file is refused when the run opens it
        divisions = []
    seeds = (match.seed for division in divisions for match in division.matches)
    return next(seeds, secrets.randbits(128))


def plan_grading(
    submissions: Sequence[Submission], rubric: Rubric, settings: Settings, round_robin: bool = False
) -> Grading:
    students = enrol(submissions, rubric, settings.limits, round_robin)
    settings = replace(
        settings, game=settings.game or usual_game(students, [*settings.game_options])
    )
    standards, divisions = {}, []
    for role in ROLES:
        players = {s.name: e for s in students for e in s.graded if e.role == role}
        if players:
            standards[role] = _standards(rubric, role, settings)
            divisions.append(_house_division(role, players, standards[role], settings))
    if round_robin:
        divisions += _round_robin(students, settings)
    return Grading(students, settings, standards, Plan(divisions, "Class leaderboard"))


def _standards(rubric: Rubric, role: Role, settings: Settings) -> list[Standard]:
    rules = make_rules(settings, str(settings.game))
    if not (criteria := rubric.criteria(role, rules.game)):
        raise UsageError(f"the rubric has no [[{role}]] criterion for the game {rules.game}")
    return [Standard(criterion, role, rules) for criterion in criteria]


def _house_division(
    role: Role, players: Mapping[str, PluginEntrant], standards: list[Standard], settings: Settings
) -> DivisionPlan:
    """The reference players come first, and stand on the leaderboard as yardsticks."""
    references = {standard.reference: standard.reference for standard in standards}
    entrants = [*references.items(), *players.items()]
    plans = [against_house(player, role, name, settings) for name, player in entrants]
    opponents = [
        p.adversary_name if role == "learner" else p.learner_name for p in plans[0].pairings
    ]
    for standard in standards:
        standard.verify(opponents)
    heading = structs.replace(plans[0].heading, name=DIVISIONS[role])
    return DivisionPlan(heading, [pairing for plan in plans for pairing in plan.pairings])


def _round_robin(students: Sequence[Student], settings: Settings) -> list[DivisionPlan]:
    """It is last in the plan, so a timeout here forfeits no match against the house."""
    fit = [
        # Under the student's name, two plugins with one file name cannot share their coins.
        replace(entrant, name=student.name)
        for student in students
        for entrant in (*student.graded, *student.spare)
        if entrant.profile and settings.game in entrant.games
    ]
    sides = [[entrant for entrant in fit if entrant.role == role] for role in ROLES]
    return [plan_division(ROUND_ROBIN, sides[0], sides[1], settings)] if all(sides) else []

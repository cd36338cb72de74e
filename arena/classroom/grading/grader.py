"""Grading a class: the matches to play, and each student's grade once they are played."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from arena.classroom.feedback.diagnoses import diagnose, provocation, stopped_learning
from arena.classroom.feedback.practice import disclosed
from arena.classroom.grading.marking import Mark
from arena.classroom.grading.matches import GradedMatch
from arena.classroom.grading.plan import DIVISIONS, GradingPlan, PlayerResult
from arena.classroom.grading.ranges import kept_in_range
from arena.classroom.grading.rubric import Rubric
from arena.classroom.records import Finding, GradeStatus
from arena.classroom.submissions.handouts import is_unchanged
from arena.classroom.submissions.lms import Submission
from arena.classroom.submissions.roster import Student, enrol, usual_game
from arena.players.spec import PlayerSpec
from arena.referee.match import KeepOptions
from arena.results.records import Results
from arena.results.schedule import ROLES
from arena.rules.errors import Role
from arena.rules.registry import GAMES
from arena.tournament.plan import DivisionPlan, Plan, plan_division
from arena.tournament.play import play_pairing
from arena.tournament.run import RunOptions, run
from arena.tournament.settings import Settings

ROUND_ROBIN = "round robin"


@dataclass(frozen=True, eq=False)
class Grade:
    student: Student
    sides: list[PlayerResult]
    findings: list[Finding]
    round_robin: dict[Role, int]
    """The student's ranks there, which earn no points."""
    penalty: float
    """The share of the points that lateness costs."""

    @property
    def marks(self) -> list[Mark]:
        return [mark for side in self.sides for mark in side.marks]

    @property
    def earned(self) -> float:
        return round(sum(mark.points for mark in self.marks), 9)

    @property
    def points(self) -> float:
        return round(self.earned * (1 - self.penalty), 9)

    @property
    def out_of(self) -> float:
        return round(sum(mark.out_of for mark in self.marks), 9)

    @property
    def failure(self) -> GradedMatch | None:
        return next((side.failure for side in self.sides if side.failure), None)

    @property
    def status(self) -> GradeStatus:
        if self.failure:
            return self.failure.record.status
        return "unchanged" if any(side.unchanged for side in self.sides) else "ok"

    @property
    def near_copy(self) -> str:
        """The arena's own starters or copies that the work differs little from, if any."""
        near = (side.likeness for side in self.sides if not side.unchanged)
        return "; ".join(each.handout for each in near if each)

    @property
    def standings(self) -> list[tuple[str, float, bool]]:
        """The figures for a leaderboard: a name, a value, and whether lower is better."""
        return [
            (metric.name.capitalize(), value, metric.role == "learner")
            for side in self.sides
            for metric in (side.metric, replace(side.metric, over="mean"))
            if (value := metric.value(side.graded_matches)) is not None
        ]


@dataclass(eq=False)
class Grader:
    """A rubric whose game is settled. It can grade one class again and again as the class grows."""

    rubric: Rubric
    grading_plans: dict[Role, GradingPlan] = field(default_factory=dict)
    findings: dict[PlayerSpec, list[Finding]] = field(default_factory=dict)

    def grading_plan(self, role: Role) -> GradingPlan:
        if role not in self.grading_plans:
            self.grading_plans[role] = GradingPlan(self.rubric, role)
        return self.grading_plans[role]

    def plan(self, students: Sequence[Student]) -> Plan:
        divisions = [
            division
            for role in ROLES
            if (players := _players(students, role))
            for division in self.grading_plan(role).plan(players)
        ]
        return Plan(divisions, "Class leaderboard")

    def grades(self, students: Sequence[Student], results: Results) -> list[Grade]:
        """Each student's grade, which holds nothing that their plugin wrote under the seed."""
        sides = {
            role: self.grading_plan(role).sides(players, results)
            for role in ROLES
            if (players := _players(students, role))
        }
        ranks = {
            role: {row.name: row.rank for row in getattr(division, DIVISIONS[role])}
            for division in results.divisions
            if division.name == ROUND_ROBIN
            for role in ROLES
        }

        def grade(student: Student) -> Grade:
            own = [
                disclosed(
                    sides[player_spec.role][student.name], self.grading_plan(player_spec.role)
                )
                for player_spec in student.graded
            ]
            findings = [finding for side in own for finding in self._diagnosed(side)]
            among = {role: row[student.name] for role, row in ranks.items() if student.name in row}
            penalty = self.rubric.scheme.late_penalty if student.submission.late else 0.0
            return Grade(student, own, list(dict.fromkeys(findings)), among, penalty)

        return [grade(student) for student in students]

    def _diagnosed(self, side: PlayerResult) -> list[Finding]:
        """Only a plugin that lost points is made to play further games for this."""
        grading_plan, lost = (
            self.grading_plan(side.player_spec.role),
            not all(mark.met for mark in side.marks),
        )
        if side.failure:
            return diagnose(side, grading_plan)
        if side.player_spec not in self.findings:
            findings = diagnose(side, grading_plan, probing=lost)
            if [each.kind for each in findings] == ["linear"] and GAMES[
                grading_plan.game
            ].randomized:
                pairing = provocation(side, grading_plan, grading_plan.main.settings.rounds or 0)
                if pairing:
                    findings += stopped_learning(play_pairing(pairing, KeepOptions(replays=True)))
            self.findings[side.player_spec] = findings
        return self.findings[side.player_spec]


def admit(
    submissions: Sequence[Submission], rubric: Rubric, round_robin: bool = False
) -> tuple[Grader, list[Student]]:
    """Load the class's plugins. Unless the game is named, it is the one that most wrote for."""
    settings = rubric.opening
    students = enrol(submissions, rubric, settings.limits, round_robin)
    game = settings.game or usual_game(students, [*settings.game_options])
    return Grader(rubric.under({"game": game})), students


def grade_alone(submission: Submission, rubric: Rubric) -> Grade:
    """Grade one submission in this process, and keep nothing."""
    grader, students = admit([submission], rubric)
    return grader.grades(students, run(grader.plan(students), RunOptions(jobs=1)))[0]


def secret_seed() -> int:
    """A seed that no plugin can guess."""
    return secrets.randbits(128)


def _players(students: Sequence[Student], role: Role) -> dict[str, PlayerSpec]:
    return {
        s.name: player_spec
        for s in students
        for player_spec in s.graded
        if player_spec.role == role
    }


def round_robin_of(students: Sequence[Student], settings: Settings) -> list[DivisionPlan]:
    """It is last in the plan, so a timeout here forfeits no match that earns points."""
    fit = [
        # Under the student's name, two plugins with one file name cannot share their coins.
        kept_in_range(replace(player_spec, name=student.name), str(settings.game))
        for student in students
        for player_spec in (*student.graded, *student.spare)
        if player_spec.profile
        and settings.game in player_spec.games
        and not is_unchanged(player_spec)
    ]
    learners, adversaries = (
        [player_spec for player_spec in fit if player_spec.role == r] for r in ROLES
    )
    if not (learners and adversaries):
        return []
    plan = plan_division(ROUND_ROBIN, learners, adversaries, replace(settings, shuffle=False))
    pairings = [each for each in plan.pairings if each.learner_name != each.adversary_name]
    heading = structs.replace(plan.heading, adversaries_by="mean")
    return [DivisionPlan(heading, pairings)] if pairings else []

"""Grade a class: list the matches to play, and compute each student's grade from their results."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from arena.classroom.feedback.diagnoses import diagnose, probing_match, stopped_learning
from arena.classroom.feedback.practice import without_secrets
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
    """One student's grade, with everything that their feedback shows."""

    student: Student
    sides: list[PlayerResult]
    """The result of each plugin that was graded: a learner, an adversary, or both."""
    findings: list[Finding]
    round_robin: dict[Role, int]
    """The student's rank on each side of the round robin, which earns no points."""
    penalty: float
    """The share of the points that lateness costs."""

    @property
    def marks(self) -> list[Mark]:
        """The mark for each criterion, of both sides."""
        return [mark for side in self.sides for mark in side.marks]

    @property
    def earned(self) -> float:
        """The points before any late penalty."""
        return round(sum(mark.points for mark in self.marks), 9)

    @property
    def points(self) -> float:
        """The final grade: the points that were earned, less the late penalty."""
        return round(self.earned * (1 - self.penalty), 9)

    @property
    def out_of(self) -> float:
        """The most points that the rubric gives."""
        return round(sum(mark.out_of for mark in self.marks), 9)

    @property
    def failure(self) -> GradedMatch | None:
        """The first match that the student's plugins forfeited, if there is one."""
        return next((side.failure for side in self.sides if side.failure), None)

    @property
    def status(self) -> GradeStatus:
        """The status of the first forfeit, or else `unchanged` or `ok`."""
        if self.failure:
            return self.failure.record.status
        return "unchanged" if any(side.unchanged for side in self.sides) else "ok"

    @property
    def near_copy(self) -> str:
        """The names of the arena's starters or copies that the work differs little from, if any."""
        near = (side.likeness for side in self.sides if not side.unchanged)
        return "; ".join(each.handout for each in near if each)

    @property
    def standings(self) -> list[tuple[str, float, bool]]:
        """The figures for a leaderboard, each as a name, a value, and whether lower is better."""
        return [
            (metric.name.capitalize(), value, metric.role == "learner")
            for side in self.sides
            for metric in (side.metric, replace(side.metric, over="mean"))
            if (value := metric.value(side.graded_matches)) is not None
        ]


@dataclass(eq=False)
class Grader:
    """Grades students by a rubric whose game is settled.

    Play the matches of `plan`, and pass their results to `grades`. One grader can grade a class
    again and again as the class grows.
    """

    rubric: Rubric
    grading_plans: dict[Role, GradingPlan] = field(default_factory=dict)
    findings: dict[PlayerSpec, list[Finding]] = field(default_factory=dict)
    """The diagnoses made so far, which are kept because they take further games."""

    def grading_plan(self, role: Role) -> GradingPlan:
        """Return the matches and criteria for one side, which are worked out on first use."""
        if role not in self.grading_plans:
            self.grading_plans[role] = GradingPlan(self.rubric, role)
        return self.grading_plans[role]

    def plan(self, students: Sequence[Student]) -> Plan:
        """Return the matches that these students and the references must play."""
        divisions = [
            division
            for role in ROLES
            if (players := _players(students, role))
            for division in self.grading_plan(role).plan(players)
        ]
        return Plan(divisions, "Class leaderboard")

    def grades(self, students: Sequence[Student], results: Results) -> list[Grade]:
        """Compute each student's grade from the results of the matches that `plan` listed.

        A grade holds nothing that the student's plugin printed or raised under the secret seed.
        """
        marked = {}
        for role in ROLES:
            if players := _players(students, role):
                marked[role] = self.grading_plan(role).player_results(players, results)
        ranks = _round_robin_ranks(results)

        def grade(student: Student) -> Grade:
            roles = [player.role for player in student.graded]
            sides = [
                without_secrets(marked[role][student.name], self.grading_plan(role))
                for role in roles
            ]
            findings = [finding for side in sides for finding in self._findings(side)]
            among = {role: row[student.name] for role, row in ranks.items() if student.name in row}
            penalty = self.rubric.scheme.late_penalty if student.submission.late else 0.0
            return Grade(student, sides, list(dict.fromkeys(findings)), among, penalty)

        return [grade(student) for student in students]

    def _findings(self, side: PlayerResult) -> list[Finding]:
        """Diagnose a plugin. Only one that lost points is made to play further games for this."""
        plan = self.grading_plan(side.player_spec.role)
        if side.failure:
            return diagnose(side, plan)
        if side.player_spec not in self.findings:
            findings = diagnose(side, plan, probing=not all(mark.met for mark in side.marks))
            only_linear = [finding.kind for finding in findings] == ["linear"]
            if only_linear and GAMES[plan.game].randomized:
                pairing = probing_match(side, plan, plan.main.settings.rounds or 0)
                if pairing:
                    findings += stopped_learning(play_pairing(pairing, KeepOptions(replays=True)))
            self.findings[side.player_spec] = findings
        return self.findings[side.player_spec]


def _round_robin_ranks(results: Results) -> dict[Role, dict[str, int]]:
    """Return each student's rank in the round robin, by side, or nothing if none was played."""
    return {
        role: {row.name: row.rank for row in getattr(division, DIVISIONS[role])}
        for division in results.divisions
        if division.name == ROUND_ROBIN
        for role in ROLES
    }


def load_class(
    submissions: Sequence[Submission], rubric: Rubric, round_robin: bool = False
) -> tuple[Grader, list[Student]]:
    """Load each student's plugins, and return a grader with the students.

    If neither the rubric nor an option names the game, it is the one that most students wrote for.
    """
    settings = rubric.opening
    students = enrol(submissions, rubric, settings.limits, round_robin)
    game = settings.game or usual_game(students, [*settings.game_options])
    return Grader(rubric.under({"game": game})), students


def grade_alone(submission: Submission, rubric: Rubric) -> Grade:
    """Grade one submission in this process, and keep nothing."""
    grader, students = load_class([submission], rubric)
    return grader.grades(students, run(grader.plan(students), RunOptions(jobs=1)))[0]


def secret_seed() -> int:
    """Return a random seed that is too large for a plugin to guess."""
    return secrets.randbits(128)


def _players(students: Sequence[Student], role: Role) -> dict[str, PlayerSpec]:
    return {s.name: player for s in students for player in s.graded if player.role == role}


def round_robin_of(students: Sequence[Student], settings: Settings) -> list[DivisionPlan]:
    """Return the division in which each student's learner meets the others' adversaries, if any do.

    Put it last in a plan, so that a timeout there forfeits no match that earns points.
    """
    fit = [
        # Under the student's name, two plugins with one file name cannot share their coins.
        kept_in_range(replace(player, name=student.name), str(settings.game))
        for student in students
        for player in (*student.graded, *student.spare)
        if player.profile and settings.game in player.games and not is_unchanged(player)
    ]
    learners, adversaries = ([player for player in fit if player.role == r] for r in ROLES)
    if not (learners and adversaries):
        return []
    plan = plan_division(ROUND_ROBIN, learners, adversaries, replace(settings, shuffle=False))
    pairings = [each for each in plan.pairings if each.learner_name != each.adversary_name]
    heading = structs.replace(plan.heading, adversaries_by="mean")
    return [DivisionPlan(heading, pairings)] if pairings else []

"""Grades one upload as `arena grade` would, and pairs one student's upload with another's."""

import threading
from collections.abc import Callable, Container, Iterator
from dataclasses import replace as changed
from pathlib import Path

import msgspec
from msgspec.structs import replace

from arena.classroom.feedback.text import account
from arena.classroom.grading.grader import Grade, Grader
from arena.classroom.grading.matches import Metric
from arena.classroom.grading.opponents import OTHER
from arena.classroom.grading.plan import GradingPlan
from arena.classroom.grading.ranges import kept_in_range
from arena.classroom.grading.rubric import Rubric
from arena.classroom.records import MarkRow
from arena.classroom.submissions.handouts import is_unchanged
from arena.classroom.submissions.lms import Submission
from arena.classroom.submissions.roster import enrol, load
from arena.players.plugins import PluginSpec
from arena.players.spec import PlayerSpec
from arena.referee.match import KeepOptions
from arena.results.records import MatchRecord, PlayedMatch, Results
from arena.results.schedule import ROLES, Schedule, ScheduledMatch, assemble, settle
from arena.rules.errors import Role
from arena.rules.text import encodable
from arena.tournament.lineup import Entry, Ineligible
from arena.tournament.plan import DivisionPlan, Pairing, Plan, plan_division
from arena.tournament.run import RunOptions, run
from arena.web.contest.records import MatchProgress, Report, Verdict
from arena.web.contest.replay import worst_game

Play = Callable[[Pairing, KeepOptions], PlayedMatch]


class UploadGrader:
    """Grades uploads by a rubric. Several threads may use one grader at once."""

    def __init__(self, rubric: Rubric) -> None:
        self.rubric = rubric
        self.grading_plans = {role: GradingPlan(rubric, role) for role in rubric.sides}
        self.class_heading = self._between(*(Ineligible("", role, "") for role in ROLES)).heading
        """The terms on which students meet one another."""
        self.references: dict[Role, list[MatchRecord]] = {}
        """The references' matches that stand on the leaderboard, once they are played."""
        self._played: dict[str, PlayedMatch] = {}
        self._lock = threading.Lock()

    def play_references(self, running: RunOptions, file: Path) -> None:
        """Play the reference players' matches, unless the results file `file` already has them."""
        with self._lock:
            if self.references:
                return
            plans = self.grading_plans.values()
            divisions = [division for plan in plans for division in plan.plan({})]
            results = run(Plan(divisions), changed(running, out=file))
            for plan in plans:
                # Judge the references now, so that a fault in the rubric shows before any upload.
                plan.player_results(plan.main.references, results)
            for division, matches in zip(results.divisions, results.played, strict=True):
                self._played |= {_key(division.name, each.record): each for each in matches}
            self.references = references_in(results, self.grading_plans)

    def grade(
        self, submission: Submission, play: Play, show: Callable[[list[MatchProgress]], None]
    ) -> Report:
        """Play the submission's own matches, and return its report.

        Args:
            submission: The student's files.
            play: Plays one match.
            show: Is called with the state of all the matches, before each is played.
        """
        limits = self.rubric.opening.limits
        [student] = enrol([submission], self.rubric, limits, round_robin=True)
        spare = next((each for each in student.spare if self._suits(each)), None)
        if spare and not any(each.profile for each in student.graded):
            note = f"The rubric gives no points for this side. Your {spare.role} meets the class."
            return Report(Verdict(status="ok", sides=(spare.role,)), note + "\n")
        grader = Grader(self.rubric, self.grading_plans)
        results = self._results(grader.plan([student]), student.name, play, show)
        [grade] = grader.grades([student], results)
        game = next(filter(None, map(worst_game, grade.sides)), None)
        verdict = replace(
            verdict_of(grade, results, self.grading_plans),
            spare=spare and spare.role,
            has_replay=bool(game),
        )
        return Report(verdict, account(grade), msgspec.json.encode(game) if game else None)

    def load_player(self, submission: Submission, role: Role) -> PluginSpec:
        """Load the submission's player for one side, confined as a student's code must be."""
        return load(submission, role, changed(self.rubric.opening.limits, from_class=True))

    def meeting(self, players: dict[str, PluginSpec]) -> Pairing:
        """Plan the match of a learner and an adversary, as `arena grade --round-robin` would.

        `players` has the learner and then the adversary, each under its owner's pseudonym.
        """
        game = str(self.rubric.settings.game)
        return self._between(
            *(kept_in_range(changed(one, name=name), game) for name, one in players.items())
        ).pairings[0]

    def _between(self, *players: PlayerSpec) -> DivisionPlan:
        learners, adversaries = ([Entry(each, "forfeit")] for each in players)
        return plan_division("", learners, adversaries, changed(self.rubric.opening, shuffle=False))

    def _suits(self, player: PluginSpec) -> bool:
        plays = bool(player.profile) and self.rubric.settings.game in player.games
        return plays and not is_unchanged(player)

    def _results(
        self, plan: Plan, name: str, play: Play, show: Callable[[list[MatchProgress]], None]
    ) -> Results:
        slots = [
            (division.heading, pairing, _slot(division.heading.name, pairing))
            for division in plan.divisions
            for pairing in division.pairings
        ]
        schedule = Schedule(
            [(d.heading, [s for h, _, s in slots if h is d.heading]) for d in plan.divisions]
        )
        done = dict(self._played)

        def lines(settled: list[PlayedMatch | None], now: int) -> Iterator[MatchProgress]:
            for place, ((heading, _, slot), played) in enumerate(zip(slots, settled, strict=True)):
                if slot.key not in self._played:
                    role: Role = "learner" if slot.learner == name else "adversary"
                    metric, opponent = Metric.of(heading.traits, role), getattr(slot, OTHER[role])
                    line = MatchProgress(opponent, slot.rounds, "waiting", metric.word)
                    if played:
                        value = getattr(played.record, metric.figure)
                        line = replace(line, status=played.record.status, value=value)
                    yield replace(line, status="running") if place == now else line

        while True:
            settled = [each for part in settle(schedule, done.get) for each in part]
            if None not in settled:
                break
            now = settled.index(None)
            _, pairing, slot = slots[now]
            show(list(lines(settled, now)))
            done[slot.key] = play(pairing, KeepOptions(replays=True))
        return assemble(schedule, done.get)


def verdict_of(grade: Grade, results: Results, grading_plans: dict[Role, GradingPlan]) -> Verdict:
    """Reduce a grade to what the contest keeps: the points, and the matches that rank it."""
    ranked = {}
    for side in (side for side in grade.sides if not side.unchanged):
        role = side.player_spec.role
        if not side.failure:
            ranked[role] = _ranking(results, grading_plans[role], {grade.student.name})
        elif side.failure.record.status != "load-error":
            ranked[role] = [slim(side.failure.record)]
    return Verdict(
        status=grade.status,
        error=_json_safe(grade.failure.record.error) if grade.failure else None,
        sides=tuple(ranked),
        points=grade.points,
        out_of=grade.out_of,
        marks=tuple(
            MarkRow(m.name, m.points, m.out_of, m.met, _json_safe(m.reason)) for m in grade.marks
        ),
        ranked=ranked,
    )


def references_in(
    results: Results, grading_plans: dict[Role, GradingPlan]
) -> dict[Role, list[MatchRecord]]:
    """Return, for each side, the reference players' matches that stand on the leaderboard."""
    return {
        role: _ranking(results, grading_plan, grading_plan.main.references)
        for role, grading_plan in grading_plans.items()
    }


def _ranking(
    results: Results, grading_plan: GradingPlan, names: Container[str]
) -> list[MatchRecord]:
    """Return these players' matches in the division that ranks the class.

    A division that only compares a player with a model, for `equals`, ranks nobody.
    """
    return [
        slim(match)
        for division in results.divisions
        if division.name == grading_plan.main.title and not grading_plan.main.models
        for match in division.matches
        if getattr(match, grading_plan.role) in names
    ]


def slim(record: MatchRecord) -> MatchRecord:
    """Return a match's record without what ranking does not need, such as the secret seed."""
    error = record.error and _json_safe(record.error)
    return replace(record, seed=0, guards=None, data=None, figures={}, error=error)


def _json_safe(text: str | None) -> str:
    """Replace lone surrogates, which a plugin's message may hold but JSON cannot."""
    return encodable(text or "")


def _slot(division: str, pairing: Pairing) -> ScheduledMatch:
    names = pairing.learner_name, pairing.adversary_name
    return ScheduledMatch(
        repr((division, *names)), *names, pairing.rules.rounds, pairing.repeat, pairing.seed
    )


def _key(division: str, record: MatchRecord) -> str:
    return repr((division, record.learner, record.adversary))

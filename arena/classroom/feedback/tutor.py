"""`arena check`: grade one plugin as the grader would, and say what is wrong with it."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import structs

from arena.classroom.feedback import diagnoses
from arena.classroom.feedback.counterexamples import witnesses
from arena.classroom.grading.growth import growth_of
from arena.classroom.grading.matches import printed
from arena.classroom.grading.plan import GradingPlan, PlayerResult
from arena.classroom.grading.rubric import Rubric
from arena.classroom.records import CheckRecord, Finding, MarkRow
from arena.classroom.submissions.lms import Submission, read_files
from arena.classroom.submissions.roster import load, spec_of
from arena.players.classes import ClassSpec
from arena.players.objects import class_of
from arena.players.plugins import PluginSpec, plugin_file
from arena.players.resolve import PLUGIN, resolve, suggest_file
from arena.players.spec import PlayerSpec
from arena.plugins.parameters import parse_parameters
from arena.referee.match import KeepOptions
from arena.report.text import counted, figure
from arena.results.records import PlayedMatch, Results
from arena.rules.adapters import role_of
from arena.rules.errors import UsageError
from arena.rules.registry import GAMES
from arena.tournament.lineup import Entry, Ineligible, choose_game
from arena.tournament.plan import DivisionPlan, Plan
from arena.tournament.settings import Settings

LONG_GAME = 20_000
"""Long enough for weights that shrink by a tenth at each error to reach zero."""
YOURS = "yours"

Runner = Callable[[Plan, KeepOptions], Results]


def open_plugin(plugin: Any, rubric: Rubric) -> PlayerSpec:
    """A class, a file, or a folder or ZIP as it would be handed in."""
    limits = rubric.opening.limits
    if not isinstance(plugin, str | os.PathLike):
        role = role_of(class_of(plugin))
        if role is None:
            raise UsageError("give a subclass of arena.Learner or arena.Adversary, or its file")
        return resolve(plugin, role, limits)[0]
    spec, side = str(os.fspath(plugin)), rubric.sides[0] if len(rubric.sides) == 1 else None
    path = Path(spec).expanduser()
    if path.is_dir() or path.suffix.lower() == ".zip":
        return load(Submission(path.stem or spec, files=read_files(path)), side, limits)
    if not (named := PLUGIN.fullmatch(spec)):
        suggest_file(spec)
        raise UsageError(f"{spec}: name a plugin's .py file; `arena new mine.py` writes one")
    file, parameters = Path(named["path"]), parse_parameters(named["parameters"] or "", spec)
    player_spec = plugin_file(file.expanduser(), named["cls"], parameters, None, limits)
    if player_spec.profile and side not in (None, player_spec.role):
        # The file may hold both sides. If not, it gets the grader's own words.
        return load(Submission(player_spec.name, files=dict(player_spec.code.files)), side, limits)
    return player_spec


def check(
    player_spec: PlayerSpec, rubric: Rubric, run: Runner, long_game: int = LONG_GAME
) -> CheckRecord:
    rubric = rubric.under({"game": _game(player_spec, rubric.settings)})
    grading_plan, players = GradingPlan(rubric, player_spec.role), {YOURS: player_spec}
    plan = Plan(grading_plan.plan(players, handouts=True))
    declined = _declined(plan, grading_plan, player_spec)
    side = grading_plan.sides(players, run(plan, KeepOptions()))[YOURS]
    if declined:
        side = replace(
            side, graded_matches=[b for b in side.graded_matches if b.record.status != "load-error"]
        )
    findings = diagnoses.diagnose(side, grading_plan) + declined
    failure = side.failure.played if side.failure else None
    if not failure and (marathon := _marathon(side, grading_plan, long_game, run)):
        findings += _endurance(marathon, grading_plan)
        if marathon.record.at_fault == "learner" and marathon.record.status != "timeout":
            failure = marathon
    spec = _spec(player_spec)
    linear = any(finding.kind == "linear" for finding in findings)
    output = printed(side.graded_matches) or getattr(player_spec, "output", "")
    # One adversary beats every classifier, and one learner every adversary, so there use the mean.
    searched = any(
        graded_match.template.opponent.player_spec.searches for graded_match in side.graded_matches
    )
    by_worst = searched or (player_spec.role == "learner" and GAMES[grading_plan.game].has_regret)
    metric = replace(side.metric, over="worst" if by_worst else "mean")
    measured = side.graded_matches and not side.failure
    return CheckRecord(
        name=player_spec.name,
        side=player_spec.role,
        game=grading_plan.game,
        rubric=rubric.path.stem if rubric.shipped else rubric.path.name,
        status="unchanged" if side.unchanged else failure.record.status if failure else "ok",
        error=_error(failure, grading_plan) if failure else None,
        trace=failure.trace if failure else "",
        output=output or (failure.learner_output if failure else ""),
        findings=findings,
        matches=[
            structs.replace(b.record, **{player_spec.role: player_spec.name})
            for b in side.graded_matches
        ],
        growth=growth_of(metric, side.graded_matches, side.reference) if measured else None,
        points=round(sum(mark.points for mark in side.marks), 9),
        out_of=round(sum(mark.out_of for mark in side.marks), 9),
        marks=[MarkRow(m.name, m.points, m.out_of, m.met, m.reason) for m in side.marks],
        witnesses=witnesses(side, spec, linear, rubric.settings.seed),
    )


def verdict(found: CheckRecord) -> str:
    """The closing sentence of a check."""
    points = f"{figure(found.points)} of {counted(found.out_of, 'point')}"
    if found.status == "unchanged":
        return f"It is unchanged from what the arena handed out, so it would get {points}."
    if found.error:
        return f"It failed, and would get {points}."
    if found.points < found.out_of or found.findings:
        return f"It plays legally and would get {points}, but see above."
    return f"It passes with {points}: every move was legal, and no classic error showed."


def _game(player_spec: PlayerSpec, settings: Settings) -> str:
    """The one that it was written for, unless the options belong to another that it plays."""
    own = None
    if isinstance(player_spec, ClassSpec):
        own = player_spec.strategy.game
    elif isinstance(player_spec, PluginSpec) and player_spec.profile:
        own = player_spec.profile.game
    if own and not settings.game and {*settings.game_options} <= {*GAMES[own].options}:
        return own
    return choose_game([Entry(player_spec, "refuse")], settings)


def _declined(plan: Plan, grading_plan: GradingPlan, player_spec: PlayerSpec) -> list[Finding]:
    """A plugin that supports none of the matches is refused; one that supports some is told."""
    if isinstance(grading_plan.admitted(player_spec), Ineligible):  # it borrows the built-ins
        return []
    own = [p for p in plan.pairings if getattr(p, f"{grading_plan.role}_name") == YOURS]
    seated = [getattr(pairing, grading_plan.role) for pairing in own]
    causes = [each.cause for each in seated if isinstance(each, Ineligible)]
    if len(causes) == len(own):
        raise UsageError(causes[0])
    if not causes:
        return []
    advice = f"It declines {len(causes)} of its {len(own)} matches, which counts as a forfeit"
    return [Finding("declines", f"{advice}: {causes[0]}.")]


def _marathon(
    side: PlayerResult, grading_plan: GradingPlan, rounds: int, run: Runner
) -> PlayedMatch | None:
    """One game that is longer than the grader's, for a learner whose weights could underflow."""
    if grading_plan.role != "learner" or not GAMES[grading_plan.game].randomized:
        return None
    rounds = max(rounds, grading_plan.main.settings.rounds or 0)
    if (pairing := diagnoses.provocation(side, grading_plan, rounds)) is None:
        return None
    pairing = replace(pairing, limits=replace(pairing.limits, seconds=3 * pairing.limits.seconds))
    division = DivisionPlan(side.graded_matches[0].template.heading, [pairing])
    return run(Plan([division]), KeepOptions(replays=True)).played[0][0]


def _endurance(marathon: PlayedMatch, grading_plan: GradingPlan) -> list[Finding]:
    if marathon.record.status == "timeout":
        rounds, seconds = marathon.record.rounds, 3 * grading_plan.main.settings.time_limit
        note = f"It needs over {seconds:g} s for {rounds:,} rounds, so underflow was not tested."
        return [Finding("slow", note)]
    return diagnoses.explain_failure(marathon) + diagnoses.stopped_learning(marathon)


def _spec(player_spec: PlayerSpec) -> str | None:
    """What names it on a command line, with the parameters that it was given."""
    if not isinstance(player_spec, PluginSpec) or not (spec := spec_of(player_spec)):
        return None
    given = ",".join(f"{name}={value}" for name, value in player_spec.code.parameters.items())
    return f"{spec}:{given}" if given else spec


def _error(failure: PlayedMatch, grading_plan: GradingPlan) -> str:
    match = failure.record
    if match.rounds == grading_plan.opening.rounds or match.status == "load-error":
        return str(match.error)
    return f"{match.error} (in a game of {match.rounds:,} rounds)"

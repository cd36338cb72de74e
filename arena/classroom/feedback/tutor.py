"""Run `arena check`, which grades one plugin as the grader would and says what is wrong with it."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import structs

from arena.classroom.feedback import diagnoses
from arena.classroom.feedback.counterexamples import counterexamples
from arena.classroom.grading.growth import growth_of
from arena.classroom.grading.matches import printed
from arena.classroom.grading.plan import GradingPlan, PlayerResult
from arena.classroom.grading.rubric import Rubric
from arena.classroom.grading.unused_options import refuse_unused_by
from arena.classroom.records import CheckRecord, Finding, GradeStatus, Growth, MarkRow
from arena.classroom.submissions.lms import Submission, read_files
from arena.classroom.submissions.roster import load, spec_of
from arena.players.classes import ClassSpec
from arena.players.objects import class_of
from arena.players.plugins import PluginSpec, plugin_file
from arena.players.resolve import PLUGIN, resolve, suggest_file
from arena.players.spec import PlayerSpec
from arena.plugins.parameters import parse_parameters
from arena.referee.match import KeepOptions
from arena.results.records import PlayedMatch, Results
from arena.rules.adapters import role_of
from arena.rules.errors import UsageError
from arena.rules.registry import GAMES
from arena.rules.text import counted, figure
from arena.tournament.lineup import Entry, Ineligible, choose_game
from arena.tournament.plan import DivisionPlan, Plan
from arena.tournament.settings import Settings

LONG_GAME = 20_000
"""This many rounds are enough for weights that shrink by a tenth at each error to reach zero."""
YOURS = "yours"
"""The checked player's name in the plan and in its results."""

Runner = Callable[[Plan, KeepOptions], Results]


def check_plugin(plugin: Any, rubric: Rubric, run: Runner) -> CheckRecord:
    """Load a plugin and check it. An option that the rubric has no use for is refused."""
    player = open_plugin(plugin, rubric)
    rubric = rubric.under({"game": _game(player, rubric.settings)})
    refuse_unused_by(rubric, rubric.given)
    return check(player, rubric, run)


def open_plugin(plugin: Any, rubric: Rubric) -> PlayerSpec:
    """Load the player to check from a class, a file, or a folder or ZIP as it would be
    handed in.
    """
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
    player = plugin_file(file.expanduser(), named["cls"], parameters, None, limits)
    if player.profile and side not in (None, player.role):
        # The file may hold both sides. If not, it gets the grader's own words.
        return load(Submission(player.name, files=dict(player.code.files)), side, limits)
    return player


def check(
    player: PlayerSpec, rubric: Rubric, run: Runner, long_game: int = LONG_GAME
) -> CheckRecord:
    """Grade one player as `arena grade` would, and diagnose it.

    Args:
        player: The learner or adversary to check.
        rubric: The rubric, with the command's options laid over it.
        run: Plays a plan, and returns its results.
        long_game: The length of the extra game that tests for underflow.
    """
    rubric = rubric.under({"game": _game(player, rubric.settings)})
    grading_plan, players = GradingPlan(rubric, player.role), {YOURS: player}
    plan = Plan(grading_plan.plan(players, handouts=True))
    declined = _declined(plan, grading_plan, player)
    side = grading_plan.player_results(players, run(plan, KeepOptions()))[YOURS]
    if declined:
        accepted = [match for match in side.graded_matches if match.record.status != "load-error"]
        side = replace(side, graded_matches=accepted)
    findings = diagnoses.diagnose(side, grading_plan) + declined
    failure = side.failure.played if side.failure else None
    if not failure and (long_match := _play_long_game(side, grading_plan, long_game, run)):
        findings += _long_game_findings(long_match, grading_plan)
        if long_match.record.at_fault == "learner" and long_match.record.status != "timeout":
            failure = long_match
    status: GradeStatus = failure.record.status if failure else "ok"
    is_linear = any(finding.kind == "linear" for finding in findings)
    output = printed(side.graded_matches) or getattr(player, "output", "")
    return CheckRecord(
        name=player.name,
        side=player.role,
        game=grading_plan.game,
        rubric=rubric.path.stem if rubric.shipped else rubric.path.name,
        status="unchanged" if side.unchanged else status,
        error=_error(failure, grading_plan) if failure else None,
        trace=failure.trace if failure else "",
        output=output or (failure.learner_output if failure else ""),
        findings=findings,
        matches=[
            structs.replace(match.record, **{player.role: player.name})
            for match in side.graded_matches
        ],
        growth=_growth(side, grading_plan.game),
        points=round(sum(mark.points for mark in side.marks), 9),
        out_of=round(sum(mark.out_of for mark in side.marks), 9),
        marks=[MarkRow(m.name, m.points, m.out_of, m.met, m.reason) for m in side.marks],
        witnesses=counterexamples(side, _spec(player), is_linear, rubric.settings.seed),
    )


def _growth(side: PlayerResult, game: str) -> Growth | None:
    """Return how the player's figure grows with the game, or None if the player forfeited."""
    if side.failure or not side.graded_matches:
        return None
    searched = any(match.template.opponent.player_spec.searches for match in side.graded_matches)
    # One adversary beats every classifier, and one learner every adversary, so there use the mean.
    by_worst = searched or (side.player_spec.role == "learner" and GAMES[game].has_regret)
    metric = replace(side.metric, over="worst" if by_worst else "mean")
    return growth_of(metric, side.graded_matches, side.reference)


def verdict(found: CheckRecord) -> str:
    """Return the closing sentence of a check."""
    points = f"{figure(found.points)} of {counted(found.out_of, 'point')}"
    if found.status == "unchanged":
        return f"It is unchanged from what the arena handed out, so it would get {points}."
    if found.error:
        return f"It failed, and would get {points}."
    if found.points < found.out_of or found.findings:
        return f"It plays legally and would get {points}, but see above."
    return f"It passes with {points}: every move was legal, and no classic error showed."


def _game(player: PlayerSpec, settings: Settings) -> str:
    """Return the game that the player was written for, unless the options belong to another."""
    own = None
    if isinstance(player, ClassSpec):
        own = player.strategy.game
    elif isinstance(player, PluginSpec) and player.profile:
        own = player.profile.game
    if own and not settings.game and {*settings.game_options} <= {*GAMES[own].options}:
        return own
    return choose_game([Entry(player, "refuse")], settings)


def _declined(plan: Plan, grading_plan: GradingPlan, player: PlayerSpec) -> list[Finding]:
    """Report the matches that the plugin's `supports` declines, and refuse it if that is all."""
    if isinstance(grading_plan.admitted(player), Ineligible):  # A built-in was imported.
        return []
    own = [p for p in plan.pairings if getattr(p, f"{grading_plan.role}_name") == YOURS]
    own_players = [getattr(pairing, grading_plan.role) for pairing in own]
    causes = [each.cause for each in own_players if isinstance(each, Ineligible)]
    if len(causes) == len(own):
        raise UsageError(causes[0])
    if not causes:
        return []
    advice = f"It declines {len(causes)} of its {len(own)} matches, which counts as a forfeit"
    return [Finding("declines", f"{advice}: {causes[0]}.")]


def _play_long_game(
    side: PlayerResult, grading_plan: GradingPlan, rounds: int, run: Runner
) -> PlayedMatch | None:
    """Play one game that is longer than the grader's, if the learner has weights to underflow."""
    if grading_plan.role != "learner" or not GAMES[grading_plan.game].randomized:
        return None
    rounds = max(rounds, grading_plan.main.settings.rounds or 0)
    if (pairing := diagnoses.probing_match(side, grading_plan, rounds)) is None:
        return None
    pairing = replace(pairing, limits=replace(pairing.limits, seconds=3 * pairing.limits.seconds))
    division = DivisionPlan(side.graded_matches[0].template.heading, [pairing])
    return run(Plan([division]), KeepOptions(replays=True)).played[0][0]


def _long_game_findings(long_match: PlayedMatch, grading_plan: GradingPlan) -> list[Finding]:
    if long_match.record.status == "timeout":
        rounds, seconds = long_match.record.rounds, 3 * grading_plan.main.settings.time_limit
        note = f"It needs over {seconds:g} s for {rounds:,} rounds, so underflow was not tested."
        return [Finding("slow", note)]
    return diagnoses.explain_failure(long_match) + diagnoses.stopped_learning(long_match)


def _spec(player: PlayerSpec) -> str | None:
    """Return the plugin's name on a command line, with the parameters that it was given."""
    if not isinstance(player, PluginSpec) or not (spec := spec_of(player)):
        return None
    given = ",".join(f"{name}={value}" for name, value in player.code.parameters.items())
    return f"{spec}:{given}" if given else spec


def _error(failure: PlayedMatch, grading_plan: GradingPlan) -> str:
    match = failure.record
    if match.rounds == grading_plan.opening.rounds or match.status == "load-error":
        return str(match.error)
    return f"{match.error} (in a game of {match.rounds:,} rounds)"

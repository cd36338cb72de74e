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
from arena.classroom.grading.plan import Exam, Side
from arena.classroom.grading.rubric import Rubric
from arena.classroom.records import CheckRecord, Finding, MarkRow
from arena.classroom.submissions.lms import Submission, read_files
from arena.classroom.submissions.roster import load, spec_of
from arena.players.classes import ClassEntrant
from arena.players.objects import class_of
from arena.players.plugins import PluginEntrant, plugin_file
from arena.players.resolve import PLUGIN, resolve
from arena.players.spec import Entrant
from arena.plugins.parameters import parse_parameters
from arena.referee.match import Keep
from arena.report.text import counted, figure
from arena.results.records import Played, Results
from arena.rules.adapters import role_of
from arena.rules.errors import UsageError
from arena.rules.registry import GAMES
from arena.tournament.lineup import Entry, Ineligible, choose_game
from arena.tournament.plan import DivisionPlan, Plan
from arena.tournament.settings import Settings

LONG_GAME = 20_000
"""Long enough for weights that shrink by a tenth at each error to reach zero."""
YOURS = "yours"

Runner = Callable[[Plan, Keep], Results]


def open_plugin(plugin: Any, rubric: Rubric) -> Entrant:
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
        raise UsageError(f"{spec}: name a plugin's .py file; `arena new mine.py` writes one")
    file, parameters = Path(named["path"]), parse_parameters(named["parameters"] or "", spec)
    entrant = plugin_file(file.expanduser(), named["cls"], parameters, None, limits)
    if entrant.profile and side not in (None, entrant.role):
        # The file may hold both sides. If not, it gets the grader's own words.
        return load(Submission(entrant.name, files=dict(entrant.code.files)), side, limits)
    return entrant


def check(entrant: Entrant, rubric: Rubric, run: Runner, long_game: int = LONG_GAME) -> CheckRecord:
    rubric = rubric.under({"game": _game(entrant, rubric.settings)})
    exam, players = Exam(rubric, entrant.role), {YOURS: entrant}
    plan = Plan(exam.plan(players, handouts=True))
    declined = _declined(plan, exam, entrant)
    side = exam.sides(players, run(plan, Keep()))[YOURS]
    if declined:
        side = replace(side, bouts=[b for b in side.bouts if b.record.status != "load-error"])
    findings = diagnoses.diagnose(side, exam) + declined
    failure = side.failure.played if side.failure else None
    if not failure and (marathon := _marathon(side, exam, long_game, run)):
        findings += _endurance(marathon, exam)
        if marathon.record.at_fault == "learner" and marathon.record.status != "timeout":
            failure = marathon
    spec = _spec(entrant)
    linear = any(finding.kind == "linear" for finding in findings)
    output = printed(side.bouts) or getattr(entrant, "output", "")
    # One adversary beats every classifier, and one learner every adversary, so there use the mean.
    searched = any(bout.fixture.opponent.entrant.searches for bout in side.bouts)
    by_worst = searched or (entrant.role == "learner" and GAMES[exam.game].has_regret)
    gauge = replace(side.gauge, over="worst" if by_worst else "mean")
    measured = side.bouts and not side.failure
    return CheckRecord(
        name=entrant.name,
        side=entrant.role,
        game=exam.game,
        rubric=rubric.path.stem if rubric.shipped else rubric.path.name,
        status="unchanged" if side.unchanged else failure.record.status if failure else "ok",
        error=_error(failure, exam) if failure else None,
        trace=failure.trace if failure else "",
        output=output or (failure.learner_output if failure else ""),
        findings=findings,
        matches=[structs.replace(b.record, **{entrant.role: entrant.name}) for b in side.bouts],
        growth=growth_of(gauge, side.bouts, side.reference) if measured else None,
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


def _game(entrant: Entrant, settings: Settings) -> str:
    """The one that it was written for, unless the options belong to another that it plays."""
    own = None
    if isinstance(entrant, ClassEntrant):
        own = entrant.strategy.game
    elif isinstance(entrant, PluginEntrant) and entrant.profile:
        own = entrant.profile.game
    if own and not settings.game and {*settings.game_options} <= {*GAMES[own].options}:
        return own
    return choose_game([Entry(entrant, "refuse")], settings)


def _declined(plan: Plan, exam: Exam, entrant: Entrant) -> list[Finding]:
    """A plugin that supports none of the matches is refused; one that supports some is told."""
    if isinstance(exam.admitted(entrant), Ineligible):  # it borrows the built-ins
        return []
    own = [p for p in plan.pairings if getattr(p, f"{exam.role}_name") == YOURS]
    seated = [getattr(pairing, exam.role) for pairing in own]
    causes = [each.cause for each in seated if isinstance(each, Ineligible)]
    if len(causes) == len(own):
        raise UsageError(causes[0])
    if not causes:
        return []
    advice = f"It declines {len(causes)} of its {len(own)} matches, which counts as a forfeit"
    return [Finding("declines", f"{advice}: {causes[0]}.")]


def _marathon(side: Side, exam: Exam, rounds: int, run: Runner) -> Played | None:
    """One game that is longer than the grader's, for a learner whose weights could underflow."""
    if exam.role != "learner" or not GAMES[exam.game].randomized:
        return None
    rounds = max(rounds, exam.main.settings.rounds or 0)
    if (pairing := diagnoses.provocation(side, exam, rounds)) is None:
        return None
    pairing = replace(pairing, limits=replace(pairing.limits, seconds=3 * pairing.limits.seconds))
    division = DivisionPlan(side.bouts[0].fixture.heading, [pairing])
    return run(Plan([division]), Keep(replays=True)).played[0][0]


def _endurance(marathon: Played, exam: Exam) -> list[Finding]:
    if marathon.record.status == "timeout":
        rounds, seconds = marathon.record.rounds, 3 * exam.main.settings.time_limit
        note = f"It needs over {seconds:g} s for {rounds:,} rounds, so underflow was not tested."
        return [Finding("slow", note)]
    return diagnoses.explain_failure(marathon) + diagnoses.stopped_learning(marathon)


def _spec(entrant: Entrant) -> str | None:
    """What names it on a command line, with the parameters that it was given."""
    if not isinstance(entrant, PluginEntrant) or not (spec := spec_of(entrant)):
        return None
    given = ",".join(f"{name}={value}" for name, value in entrant.code.parameters.items())
    return f"{spec}:{given}" if given else spec


def _error(failure: Played, exam: Exam) -> str:
    match = failure.record
    if match.rounds == exam.opening.rounds or match.status == "load-error":
        return str(match.error)
    return f"{match.error} (in a game of {match.rounds:,} rounds)"

"""`arena check`: play a plugin against the house, and say what is wrong with it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from arena.classroom import diagnoses
from arena.classroom.lms import Submission, read_files
from arena.classroom.opponents import (
    Measure,
    Over,
    against_house,
    by_player,
    called,
    first_failure,
    printed,
)
from arena.classroom.records import CheckRecord, Finding, Growth, Horizon
from arena.classroom.roster import load
from arena.classroom.starters import reference
from arena.entrants.plugins import PluginEntrant, plugin_file
from arena.entrants.resolve import PLUGIN
from arena.lab.growth import growth_exponent
from arena.plugins.parameters import parse_parameters
from arena.referee.match import Keep
from arena.results.records import MatchRecord, Played, Results
from arena.rules.errors import UsageError
from arena.rules.games import GAMES
from arena.sandbox.limits import Limits
from arena.search.value import minimax_value
from arena.tournament.lineup import Entry, choose_game
from arena.tournament.plan import DivisionPlan, Plan, plan_match
from arena.tournament.settings import Settings, make_rules

LONG_GAME = 20_000
"""Long enough for weights that shrink by a tenth at each error to reach zero."""
YOURS = "yours"

Runner = Callable[[Plan, Keep], Results]


def open_plugin(spec: str, limits: Limits) -> PluginEntrant:
    """A file, or a folder or ZIP as it would be handed in."""
    path = Path(spec).expanduser()
    if path.is_dir() or path.suffix.lower() == ".zip":
        return load(Submission(path.stem or spec, files=read_files(path)), None, limits)
    if not (named := PLUGIN.fullmatch(spec)):
        raise UsageError(f"{spec}: name a plugin's .py file; `arena new mine.py` writes one")
    parameters = parse_parameters(named["parameters"] or "", spec)
    return plugin_file(Path(named["path"]).expanduser(), named["cls"], parameters, None, limits)


def check(
    entrant: PluginEntrant, settings: Settings, run: Runner, long_game: int = LONG_GAME
) -> CheckRecord:
    game, role = _game(entrant, settings), entrant.role
    rounds = make_rules(settings, game).rounds
    settings = replace(settings, game=game, rounds=rounds)
    yardstick, rival = reference(game, role), reference(game, "adversary")
    horizons = sorted({rounds, *(rounds // k for k in (2, 4) if rounds >= 4 * k)}, reverse=True)
    horizons[1:] = [t for t in horizons[1:] if _plays(entrant, replace(settings, rounds=t))]
    divisions = [_beside(entrant, yardstick, replace(settings, rounds=t)) for t in horizons]

    long = replace(settings, rounds=max(long_game, rounds), repeat=1, sees="odds")
    long = replace(long, time_limit=3 * settings.time_limit)
    has_odds = role == "learner" and GAMES[game].randomized and not entrant.failure
    if endures := has_odds and _plays(entrant, long):
        [pairing] = plan_match(entrant, rival, long).pairings
        divisions.append(replace(divisions[0], pairings=[called(pairing, role, YOURS)]))
    results = run(Plan(divisions), Keep(replays=role == "learner"))

    played = [by_player(matches, role) for matches in results.played[: len(horizons)]]
    own = [match for matches in played for match in matches[YOURS]]
    findings = diagnoses.misspellings(entrant.code.files)
    if has_odds and settings.sees != "draw" and not first_failure(own, role):
        findings += diagnoses.certainty(plan_match(entrant, rival, settings).pairings[0])
    if role == "learner" and not GAMES[game].has_regret and not first_failure(own, role):
        findings += diagnoses.one_sided(next(m for m in own if m.record.adversary == rival))
    if endures and not first_failure(own, role):
        [marathon] = results.played[-1]
        findings += _endurance(marathon, long)
        own += [marathon] * (marathon.record.status != "timeout")
    if failure := first_failure(own, role):
        findings += diagnoses.explain_failure(failure.record)
    matches = [match.record for match in played[0][YOURS]]
    if role == "learner":
        findings += diagnoses.broken_promises(matches)
    # One adversary beats every classifier, and one learner every adversary, so there use the mean.
    over: Over = "worst" if role == "learner" and GAMES[game].has_regret else "mean"
    growth = _growth(Measure.of(game, role, over), yardstick, horizons, played, settings)
    return CheckRecord(
        name=entrant.name,
        side=role,
        game=game,
        status=failure.record.status if failure else "ok",
        error=_error(failure.record, rounds) if failure else None,
        trace=failure.trace if failure else "",
        output=printed(own, role) or entrant.output,
        findings=findings,
        matches=[structs.replace(match, **{role: entrant.name}) for match in matches],
        growth=None if first_failure(played[0][YOURS], role) else growth,
    )


def _error(match: MatchRecord, usual_rounds: int) -> str:
    where = f" (in a game of {match.rounds:,} rounds)" * (match.rounds != usual_rounds)
    return f"{match.error}{where}"


def _game(entrant: PluginEntrant, settings: Settings) -> str:
    """The one that it was written for, unless the options belong to another that it plays."""
    own = entrant.profile.game if entrant.profile else None
    if own and not settings.game and {*settings.game_options} <= {*GAMES[own].options}:
        return own
    return choose_game([Entry(entrant, "refuse")], settings)


def _plays(entrant: PluginEntrant, settings: Settings) -> bool:
    return entrant.supports(make_rules(settings, str(settings.game)), settings.limits)


def _beside(entrant: PluginEntrant, yardstick: str, settings: Settings) -> DivisionPlan:
    own = against_house(Entry(entrant, "refuse"), entrant.role, YOURS, settings)
    if entrant.failure:
        return own
    other = against_house(yardstick, entrant.role, yardstick, settings)
    return replace(own, pairings=own.pairings + other.pairings)


def _endurance(marathon: Played, settings: Settings) -> list[Finding]:
    if marathon.record.status == "timeout":
        rounds, seconds = marathon.record.rounds, settings.time_limit
        note = f"It needs over {seconds:g} s for {rounds:,} rounds, so underflow was not tested."
        return [Finding("slow", note)]
    # Under truthful labels a learner that has found the truth rightly stands still.
    if marathon.record.status == "ok" and not settings.realizable:
        return diagnoses.stopped_learning(marathon)
    return []


def _growth(
    measure: Measure,
    yardstick: str,
    horizons: list[int],
    played: list[dict[str, list[Played]]],
    settings: Settings,
) -> Growth:
    rules = make_rules(settings, str(settings.game))
    solved = rules.constants and rules.sees != "draw" and not rules.realizable
    rows = [
        Horizon(
            rounds,
            measure.value(matches[YOURS]),
            measure.value(matches[yardstick]),
            minimax_value(rounds) if solved and measure.role == "learner" else None,
        )
        for rounds, matches in zip(horizons, played, strict=True)
    ]
    own = growth_exponent(horizons, [row.value for row in rows])
    other = growth_exponent(horizons, [row.reference for row in rows])
    return Growth(measure.name, yardstick, rows[::-1], own, other)

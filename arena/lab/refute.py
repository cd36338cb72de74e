"""Searches for a game that breaks a learner's bound, and confirms it in a match: `arena refute`."""

from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from arena.lab.refute_tables import game_columns
from arena.referee.match import KeepOptions
from arena.results.records import MatchRecord
from arena.results.refute import GameFound, RefuteRecord, Tried
from arena.rules.errors import UsageError
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.search.adversaries import Exploiter, ScriptSpec
from arena.search.bounds.attack import MOST_CELLS, Attack
from arena.search.bounds.judge import Candidate
from arena.search.bounds.refutation import Progress, Refutation
from arena.search.files import ScriptFile, script_text
from arena.search.generic_tactics import tactics_of
from arena.search.trials import Trials
from arena.search.words import explain
from arena.tournament.plan import Pairing, plan_match
from arena.tournament.play import play_pairing
from arena.tournament.settings import Settings

USUAL_SIZE, LARGER_SIZES = 16, (32, 64)
"""Without `--size`, the search tries every length up to the first, and short games of the rest."""
LEAST_AVERAGED = 30
"""The fewest games in a match that judges a bound on an average."""


@dataclass(frozen=True)
class RefuteOutcome:
    """The outcome of a search: its record, and the adversary of the game that the record shows."""

    record: RefuteRecord
    candidate: Candidate | None = None
    plugin_seconds: float = 0.0
    """The CPU time that a confined plugin used in the search."""


def run_refute(
    learner: Any, settings: Settings, progress: Progress = lambda stage, done: None
) -> RefuteOutcome:
    """Search every length and size up to those of the settings.

    A learner that fails gives a record that says so, and one that claims no bound is refused.
    """
    [pairing] = plan_match(learner, Exploiter.name, settings).pairings
    rules = _largest_rules(pairing, settings)
    record = RefuteRecord(
        learner=pairing.learner_name,
        game=rules.game,
        unit=GAMES[rules.game].unit,
        seed=pairing.seed,
    )
    larger = LARGER_SIZES if _size_is_open(rules, settings) else ()
    with Trials(pairing.learner, rules, pairing.repeat, pairing.seed, pairing.limits) as trials:
        search = Refutation(trials, settings.effort, progress, larger)
        search.run()
    attack, claim = search.attack, search.attack.judge.claim
    if failure := attack.failure:
        record = structs.replace(record, status=failure.status, error=str(failure))
    if claim is None or not attack.judge.games:
        if failure:
            return RefuteOutcome(record)
        raise UsageError(_nothing_to_check(pairing, attack))
    record = structs.replace(
        record, bound_on=claim.on, on_average=claim.on_average, tried=_tried(search)
    )
    return replace(_concluded(record, pairing, attack), plugin_seconds=trials.spent)


def script_of(candidate: Candidate) -> str:
    """Return the text of the script that plays this candidate."""
    return script_text(*candidate.as_script())


def _size_is_open(rules: Rules, settings: Settings) -> bool:
    """Say whether the search may choose the size, which neither the user nor the rules fix."""
    resizable = tactics_of(rules, {}).space().least_size is not None
    return resizable and settings.size is None and "size" in GAMES[rules.game].options


def _largest_rules(pairing: Pairing, settings: Settings) -> Rules:
    """Return the rules of the longest game that the search may try, at its largest size."""
    rules = pairing.rules
    if _size_is_open(rules, settings):
        larger = (replace(rules, size=n) for n in range(USUAL_SIZE, rules.size, -1))
        rules = next(
            (own for own in larger if pairing.learner.supports(own, pairing.limits)), rules
        )
    if rules.rounds * rules.size > MOST_CELLS:
        raise UsageError(
            f"refute writes its games out, so rounds × size may be at most {MOST_CELLS:,}, not "
            f"{rules.rounds * rules.size:,}; lower --rounds or --size"
        )
    return rules


def _nothing_to_check(pairing: Pairing, attack: Attack) -> str:
    name, game = pairing.learner_name, pairing.rules.game
    if claim := attack.judge.claim:
        return f"{name} bounds its {claim.on}, which {game} does not measure; name another with on="
    return (
        f"{name} claims no bound in the game {game} under these rules, so there is nothing to "
        "refute; a learner states one by returning a Guarantee from its method guarantee()"
    )


def _tried(search: Refutation) -> Tried:
    judge = search.attack.judge
    played = [pool.rules for pool in search.attack.pools.values() if pool.batches]
    return Tried(
        games=judge.games,
        void=judge.void_games,
        void_because=judge.void_because or None,
        rounds=tuple(sorted({rules.rounds for rules in played})),
        sizes=tuple(sorted({rules.size for rules in played})),
        cut_short=search.hurried,
    )


def _concluded(record: RefuteRecord, pairing: Pairing, attack: Attack) -> RefuteOutcome:
    """Confirm the simplest counterexample that a fresh match agrees with."""
    tightest, suspects = attack.tightest, attack.found[::-1]
    if tightest is None:
        return RefuteOutcome(record)
    standing = tightest.standing
    # The tightest game may break the bound only now and then.
    if standing.excess > 0 and not record.on_average:
        suspects.append(tightest)
    for candidate in suspects:
        match = _fresh_match(pairing, attack, candidate)
        if match.verdict == "violated":
            found = _game_found(candidate, match)
            ratios = [] if record.on_average else [standing.ratio]
            ratios += [found.checked / found.bound] if found.bound > 0 else []
            tightness = max((ratio for ratio in ratios if ratio > -float("inf")), default=None)
            record = structs.replace(
                record, refuted=True, counterexample=found, tightness=tightness
            )
            return RefuteOutcome(record, candidate)
    # The best of many estimates of an average is too high, so that is measured afresh.
    found = _game_found(
        tightest, _fresh_match(pairing, attack, tightest) if record.on_average else None
    )
    measurable = standing.ratio > -float("inf") and found.bound > 0
    tightness = found.checked / found.bound if measurable else None
    return RefuteOutcome(structs.replace(record, tightness=tightness, tightest=found), tightest)


def _fresh_match(pairing: Pairing, attack: Attack, candidate: Candidate) -> MatchRecord:
    """Play the very script that would be saved, against a learner that is loaded anew."""
    judge, repeat = attack.judge, pairing.repeat
    if judge.claim and judge.claim.on_average:
        repeat = max(repeat, LEAST_AVERAGED)
    elif not judge.varies and attack.found:
        repeat = min(repeat, 3)
    script = ScriptSpec("found", "adversary", ScriptFile.parse(script_of(candidate), "found"))
    own = replace(pairing, adversary=script, rules=candidate.rules, repeat=repeat)
    return play_pairing(own, KeepOptions()).record


def _game_found(candidate: Candidate, match: MatchRecord | None) -> GameFound:
    checked, bound = candidate.standing.checked, candidate.standing.bound
    if match and match.checked is not None and match.bound is not None:
        checked, bound = match.checked, match.bound
    return GameFound(
        rounds=candidate.rules.rounds,
        size=candidate.rules.size,
        checked=checked,
        bound=bound,
        checked_after=match.checked_after if match else None,
        moves=game_columns(candidate),
        explanation=explain(*candidate.as_script()) if candidate.script else None,
    )

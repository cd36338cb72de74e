"""Plays one pairing to the end. This is the task that workers run, and it is safe to run twice."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from dataclasses import replace as changed

import numpy as np
from msgspec.structs import replace

from arena.players.column_player import ColumnFactory
from arena.players.spec import PlayerSpec
from arena.referee.factories import PlayerFactory
from arena.referee.match import KeepOptions, Totals, play_games
from arena.results.records import MatchRecord, PlayedMatch
from arena.results.summary import forfeited, summarize
from arena.rules.arrays import exceeds
from arena.rules.errors import Forfeit
from arena.rules.registry import GAMES
from arena.sandbox.errors import retried
from arena.sandbox.limits import Limits
from arena.tournament.plan import Pairing

VERDICT_KEYS = ("verdict", "bound", "bound_on", "checked", "checked_after")
BROKEN_ELSEWHERE = (
    "Another game of the same length and size broke the learner's bound; `arena refute` looks for "
    "a short one, and shows it."
)


@retried
def play_pairing(pairing: Pairing, keep: KeepOptions) -> PlayedMatch:
    """Play one match. A player's failure is recorded as a forfeit, and is not raised."""
    rules, seed = pairing.rules, pairing.seed
    record = MatchRecord(
        learner=pairing.learner_name,
        adversary=pairing.adversary_name,
        game=rules.game,
        sees=rules.sees,
        rounds=rules.rounds,
        repeat=pairing.repeat,
        seed=seed,
        data=pairing.adversary.what_was_read(rules),
    )
    learner: PlayerFactory | None = None
    adversary: PlayerFactory | None = None
    try:
        with ExitStack() as stack:
            learner = open_factory(stack, pairing.learner, pairing.limits)
            facing = pairing.adversary.open_against
            with _blaming(pairing.adversary):
                adversary = stack.enter_context(
                    facing(pairing.learner, learner, rules, pairing.repeat, seed, pairing.limits)
                )
            learner.restart_clock()
            outcome = play_games(learner, adversary, rules, pairing.repeat, seed, keep)
            blank = replace(record, exact=adversary.exact)
            record = summarize(blank, outcome.totals)
            if _in_doubt(record) and _is_oblivious(pairing, learner, adversary, outcome.totals):
                record = summarize(blank, changed(outcome.totals, oblivious=True))
            if record.bound_on and record.verdict != "violated":
                record = _with_bound_attacked(record, pairing, learner, adversary)
        told = {name: getattr(adversary, name) for name in ("explanation", "script", "shorter")}
        played = replace(
            PlayedMatch(record, outcome.curves, outcome.replays), log=outcome.log, **told
        )
        if isinstance(adversary, ColumnFactory):
            record = replace(record, equilibrium=adversary.equilibrium())
            played = replace(
                played, record=record, orbit=adversary.orbit() if keep.detail else None
            )
    except Forfeit as forfeit:
        played = PlayedMatch(forfeited(record, forfeit), trace=forfeit.trace, failure=copy(forfeit))

    confined = [
        factory.guards for factory in (learner, adversary) if factory and factory.guards is not None
    ]
    guards = tuple(g for g in confined[0] if g in confined[-1]) if confined else None
    return replace(
        played,
        record=replace(played.record, guards=guards),
        traits=GAMES[rules.game].traits(rules),
        learner_output=learner.output if learner else "",
        adversary_output=adversary.output if adversary else "",
    )


def _with_bound_attacked(
    record: MatchRecord, pairing: Pairing, learner: PlayerFactory, adversary: PlayerFactory
) -> MatchRecord:
    """Take the verdict from another match, if the adversary knows one that breaks the bound.

    The game with the most regret is seldom the one that breaks a bound that depends on the data.
    All the other figures stay those of the first match.
    """
    for rival in adversary.bound_breakers():
        learner.restart_clock()
        try:
            outcome = play_games(
                learner, rival, pairing.rules, pairing.repeat, pairing.seed, KeepOptions()
            )
        except Forfeit:
            break  # The learner has played its own match, and an extra one cannot forfeit that.
        other = summarize(record, outcome.totals)
        if other.verdict == "violated":
            adversary.explanation += f" {BROKEN_ELSEWHERE}"
            verdict = {name: getattr(other, name) for name in VERDICT_KEYS}
            return replace(record, **verdict, vacuous=False, void_because=None)
    return record


def _in_doubt(record: MatchRecord) -> bool:
    """Say whether a bound on pseudo-regret held, although the regret itself is above the bound."""
    held = record.bound_on == "pseudo_regret" and record.verdict == "held"
    return held and bool(exceeds(record.regret, record.bound))


def _is_oblivious(
    pairing: Pairing, learner: PlayerFactory, adversary: PlayerFactory, totals: Totals
) -> bool:
    """Say whether an adversary plays just the same when it is shown nothing of the learner."""
    if totals.oblivious or totals.arm_losses is None:
        return False
    learner.restart_clock()
    adversary.restart_clock()
    rules = changed(pairing.rules, sees="nothing")
    try:
        blind = play_games(
            learner, adversary, rules, pairing.repeat, pairing.seed, KeepOptions()
        ).totals
    except Forfeit:
        return False
    return blind.arm_losses is not None and np.array_equal(blind.arm_losses, totals.arm_losses)


def open_factory(stack: ExitStack, player: PlayerSpec, limits: Limits) -> PlayerFactory:
    """Open a player's factory for one match, until `stack` is closed."""
    with _blaming(player):
        return stack.enter_context(player.open(limits))


@contextmanager
def _blaming(player: PlayerSpec) -> Iterator[None]:
    """Charge a forfeit within the block to this player, unless a referee has charged the other."""
    try:
        yield
    except Forfeit as forfeit:
        forfeit.role = forfeit.role or player.role
        raise

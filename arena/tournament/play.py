"""The task that every worker runs: one pairing in, one finished match out. Safe to run twice."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import copy

from msgspec.structs import replace

from arena.entrants.entrant import Entrant
from arena.referee.match import Keep, play_games
from arena.referee.seats import Seat
from arena.results.records import MatchRecord, Played
from arena.results.summary import forfeited, summarize
from arena.rules.errors import Forfeit
from arena.rules.games import GAMES
from arena.sandbox.limits import Limits
from arena.tournament.plan import Pairing


def play_pairing(pairing: Pairing, keep: Keep) -> Played:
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
    learner: Seat | None = None
    adversary: Seat | None = None
    try:
        with ExitStack() as stack:
            learner = sit(stack, pairing.learner, pairing.limits)
            facing = pairing.adversary.open_against
            with _blaming(pairing.adversary):
                adversary = stack.enter_context(
                    facing(pairing.learner, learner, rules, pairing.repeat, seed, pairing.limits)
                )
            learner.restart_clock()
            outcome = play_games(learner, adversary, rules, pairing.repeat, seed, keep)
        record = summarize(replace(record, exact=adversary.exact), outcome.totals)
        told = {"explanation": adversary.explanation, "script": adversary.script}
        played = replace(Played(record, outcome.curves, outcome.replays), **told)
    except Forfeit as forfeit:
        played = Played(forfeited(record, forfeit), trace=forfeit.trace, failure=copy(forfeit))

    confined = [seat.guards for seat in (learner, adversary) if seat and seat.guards is not None]
    guards = tuple(g for g in confined[0] if g in confined[-1]) if confined else None
    return replace(
        played,
        record=replace(played.record, guards=guards),
        traits=GAMES[rules.game].traits(rules),
        learner_output=learner.output if learner else "",
        adversary_output=adversary.output if adversary else "",
    )


def sit(stack: ExitStack, entrant: Entrant, limits: Limits) -> Seat:
    with _blaming(entrant):
        return stack.enter_context(entrant.open(limits))


@contextmanager
def _blaming(entrant: Entrant) -> Iterator[None]:
    """A forfeit while a player takes its seat is its own, unless a referee has said otherwise."""
    try:
        yield
    except Forfeit as forfeit:
        forfeit.role = forfeit.role or entrant.role
        raise

"""The task that every worker runs: one pairing in, one finished match out. Safe to run twice."""

from contextlib import ExitStack

from msgspec.structs import replace

from arena.entrants.entrant import Entrant
from arena.referee.match import Keep, play_games
from arena.referee.seats import Seat
from arena.results.records import MatchRecord, Played
from arena.results.summary import forfeited, summarize
from arena.rules.errors import Forfeit
from arena.sandbox.limits import Limits
from arena.search.exploit import Exploiter, Labels, search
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
    )
    learner: Seat | None = None
    adversary: Seat | None = None
    try:
        with ExitStack() as stack:
            learner = sit(stack, pairing.learner, pairing.limits)
            if isinstance(pairing.adversary, Exploiter):
                counts_only = pairing.learner.counts_only
                found = pairing.adversary.found or search(learner, counts_only, rules, seed)
                adversary, record = Labels(found.labels), replace(record, exact=found.exact)
                learner.restart_clock()
            else:
                adversary = sit(stack, pairing.adversary, pairing.limits)
            outcome = play_games(learner, adversary, rules, pairing.repeat, seed, keep)
        played = Played(summarize(record, outcome.totals), outcome.curves, outcome.replays)
    except Forfeit as forfeit:
        played = Played(forfeited(replace(record, exact=False), forfeit), trace=forfeit.trace)

    confined = [seat.guards for seat in (learner, adversary) if seat and seat.guards is not None]
    guards = tuple(g for g in confined[0] if g in confined[-1]) if confined else None
    return replace(
        played,
        record=replace(played.record, guards=guards),
        learner_output=learner.output if learner else "",
        adversary_output=adversary.output if adversary else "",
    )


def sit(stack: ExitStack, entrant: Entrant, limits: Limits) -> Seat:
    try:
        return stack.enter_context(entrant.open(limits))
    except Forfeit as forfeit:
        forfeit.role = entrant.role
        raise

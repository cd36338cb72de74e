"""Finds par, which is the score of the best machine in the person's seat."""

from dataclasses import replace

from arena.play.person import opponent_of, seat_of
from arena.players.resolve import installed_players
from arena.players.spec import PlayerSpec
from arena.referee.match import KeepOptions
from arena.results.records import MatchRecord, PlayedMatch
from arena.search.adversaries import searchers
from arena.tournament.plan import Pairing
from arena.tournament.play import play_pairing

GAMES_EACH = 20
LONGEST_SHORT_GAME = 100
"""A longer game gets only a quick search, and in the learner's seat it has no par."""
MOST_ROUNDS, MOST_SIZE = 1_000, 256


def par(pairing: Pairing) -> float | None:
    """Return the par of a person's game, or None if it has none."""
    played = best_machine(pairing)
    return score_of(played.record) if played else None


def score_of(record: MatchRecord) -> float:
    """Return a match's regret or, in a game without one, its loss."""
    return (record.loss or 0.0) if record.regret is None else record.regret


def best_machine(pairing: Pairing) -> PlayedMatch | None:
    """Play the match that sets par, and return it with its replays, or None if it would be slow.

    In the adversary's seat the exploiter sets par, and in the learner's the best built-in learner
    does.
    """
    rules, other, seat = pairing.rules, opponent_of(pairing), seat_of(pairing)
    debugged = pairing.limits.in_process and not other.installed  # A search hits breakpoints.
    if debugged or rules.size > MOST_SIZE or rules.rounds > MOST_ROUNDS:
        return None
    if seat == "adversary" and rules.source:
        return None  # The person only turns a boundary, while a machine may choose each label.
    matches = []
    for machine in _machines(pairing):
        named = {seat: machine, f"{seat}_name": machine.name, "repeat": GAMES_EACH, "seed": 0}
        played = play_pairing(replace(pairing, **named), KeepOptions(replays=True))  # type: ignore[arg-type]
        if played.record.at_fault == other.role:
            return None
        if played.record.status == "ok":
            matches.append(played)
    best = max if seat == "adversary" else min
    return best(matches, key=lambda played: score_of(played.record), default=None)


def _machines(pairing: Pairing) -> list[PlayerSpec]:
    rules = pairing.rules
    short = rules.rounds <= LONGEST_SHORT_GAME
    if seat_of(pairing) == "adversary":
        machines = [each.with_effort("normal" if short else "quick") for each in searchers()]
    else:
        machines = installed_players("learner", rules.game) if short else []
    return [machine for machine in machines if machine.supports(rules, pairing.limits)]

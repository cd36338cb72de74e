"""What the machines score, for a person to measure themselves against."""

from dataclasses import replace
from typing import Any

import numpy as np

from arena.entrants.entrant import Entrant
from arena.entrants.resolve import installed_entrants
from arena.play.person import opponent_of, seat_of
from arena.referee.match import Keep
from arena.results.records import MatchRecord, Played
from arena.search.exploit import Exploiter, find_exploit
from arena.tournament.plan import Pairing, plan_division, plan_match
from arena.tournament.play import play_pairing
from arena.tournament.settings import Settings

PAR_GAMES = 20
MOST_PAR_ROUNDS = 100
MOST_EXPLOITED_ROUNDS = 1_000
MOST_PAR_SIZE = 256


def house_game(learner: Any, adversary: Any, settings: Settings) -> Played:
    """One game between two machines, with its moves."""
    [pairing] = plan_match(learner, adversary, replace(settings, repeat=1)).pairings
    return play_pairing(pairing, Keep(replays=True))


def score_of(record: MatchRecord) -> float | None:
    return record.loss if record.regret is None else record.regret


def par(pairing: Pairing) -> float | None:
    """The best that a machine does in the person's seat; None where that is slow to find out."""
    rules, other = pairing.rules, opponent_of(pairing)
    seat, limits = seat_of(pairing), pairing.limits
    debugged = limits.in_process and not other.installed  # more games would hit its breakpoints
    if debugged or rules.size > MOST_PAR_SIZE or rules.rounds > MOST_EXPLOITED_ROUNDS:
        return None
    if seat == "adversary" and rules.source:
        return None  # the person only turns a boundary, while a machine may choose each label
    if seat == "adversary" and Exploiter().supports(rules, limits):
        return find_exploit(other, rules, 0, limits).regret
    if rules.rounds > MOST_PAR_ROUNDS:
        return None
    scores = []
    for stand_in in installed_entrants(seat, rules.game):
        if stand_in.supports(rules, limits):
            sides: dict[str, Any] = {seat: stand_in}
            match = replace(pairing, repeat=PAR_GAMES, seed=0, **sides)
            record = play_pairing(match, Keep()).record
            if record.at_fault == other.role:
                return None
            scores.append(score_of(record))
    best = max if seat == "adversary" else min
    return best((score for score in scores if score is not None), default=None)


def deterministic_learners(settings: Settings) -> list[Entrant]:
    """The installed learners that never leave the referee anything to draw, found by playing."""
    division = plan_division("", None, ["contrarian"], replace(settings, repeat=1))
    games = ((p.learner, play_pairing(p, Keep(replays=True))) for p in division.pairings)
    return [
        learner
        for learner, played in games
        if played.replays and np.isin(played.replays[0].moves, (0, 1)).all()
    ]

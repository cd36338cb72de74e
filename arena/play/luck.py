"""Takes the luck out of a person's score, so that only their moves can set a personal best.

A finished game's moves are played again against other coins, which are the same every time. What
they score there depends on the moves alone: not on this game's tosses, on how often the game was
restarted, or on anything that the person saw before an undo.
"""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import cast

import numpy as np

from arena.play.duel import Answers, Duel
from arena.play.history import charted
from arena.play.person import PersonAsAdversary, opponent_of
from arena.play.score import Result
from arena.referee.referee import Referee
from arena.referee.scoring import Score
from arena.rules.errors import Forfeit, UsageError
from arena.rules.values import Rules
from arena.tournament.play import open_factory

MOST_GAMES, LEAST_GAMES = 100, 10
MOST_CELLS = 100_000
"""A large game is replayed fewer times, so that games × rounds × size stays near this."""
SEED = 0


def result_of(duel: Duel) -> Result:
    """Judge a finished game.

    If the person's moves score the same against every coin, the score counts as it is. If not, an
    adversary's moves count for their mean. But moves that answered something random, such as a
    visible draw or a random label, mean nothing against other coins, and such a game cannot count.
    """
    rules, score = duel.rules, duel.state.standing.regret
    games = min(MOST_GAMES, max(LEAST_GAMES, MOST_CELLS // (rules.rounds * rules.size)))
    if replayed := replay(duel, duel.answers, rules, games):
        scores = charted(replayed)[-1]
        if np.allclose(scores, score, rtol=1e-9, atol=1e-9):
            return Result(score, counted=score)
        if _moves_stand_alone(duel):
            return Result(score, counted=float(scores.mean()))
    return Result(score, counted=None, practice=duel.undone)


def replay(duel: Duel, answers: Sequence[Answers], rules: Rules, games: int) -> Score | None:
    """Play the same answers in several games against a duel's opponent. Return None if it fails."""
    pairing = duel.pairing
    try:
        with ExitStack() as stack:
            learner = open_factory(stack, pairing.learner, pairing.limits)
            adversary = open_factory(stack, pairing.adversary, pairing.limits)
            batch = adversary.batches(rules, games)[0]
            if opponent_of(pairing).recorded:  # A duel plays only the first sequence of a file.
                batch = replace(batch, lanes=1)
            referee = Referee(learner, adversary, batch, SEED)
            person = cast(PersonAsAdversary, getattr(referee, duel.seat or "adversary"))
            for given in answers:
                person.answer = given.get("instance")
                referee.pose()
                person.answer = given.get("move")
                referee.commit()
                person.answer = given.get("label")
                referee.reveal()
            return referee.score()
    except (Forfeit, UsageError, OSError):
        return None


def _moves_stand_alone(duel: Duel) -> bool:
    """Return True if the person was an adversary who saw no draw and met no random instance."""
    if duel.seat != "adversary" or (duel.rules.sees == "draw" and duel.history.game.randomized):
        return False
    instances = duel.history.instances.rows
    return duel.picks_instance or bool((instances == instances[:1]).all())

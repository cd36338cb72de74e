"""The classic errors, recognized from a plugin's moves, its failure or its text."""

import re
from dataclasses import replace

import numpy as np

from arena.classroom.records import Finding
from arena.classroom.spelling import misspelt_methods
from arena.referee.match import Keep, play_games
from arena.referee.recording import Recording
from arena.referee.referee import Referee
from arena.referee.replays import Replay
from arena.referee.seats import Batch, LocalSeat, Seat
from arena.report.text import figure
from arena.results.records import MatchRecord, Played
from arena.rules.arrays import Array, Bools
from arena.rules.errors import Forfeit
from arena.rules.games import GAMES
from arena.rules.players import Learner
from arena.tournament.plan import Pairing

COPIES = 16
MOSTLY = 0.9
"""One that hedges only its first move or two is beaten all the same."""
NUMERIC = re.compile(
    r"ZeroDivisionError|OverflowError|math domain|\b(nan|inf)\b|returned \[0\.0, 0"
)
LIST_FOR_NUMBER = re.compile(r"(predict|reveal) returned [\[(].*,.*; return the ")
EARLIEST_UNDERFLOW = 50
FEWEST_SCORES = 20
CURE = (
    "A float cannot hold a number below about 1e-308 or above 1e308, so a product of many factors "
    "ends up as 0 or infinity. Keep each total loss rather than each weight, and subtract the "
    "smallest before you exponentiate; or divide the weights by their sum in every round."
)


def misspellings(files: dict[str, bytes]) -> list[Finding]:
    return [Finding("misspelt", sentence) for sentence in misspelt_methods(files)]


def explain_failure(match: MatchRecord) -> list[Finding]:
    error = match.error or ""
    if match.status == "illegal-move" and (named := re.search(r"(\w+) returned None", error)):
        advice = (
            f"{named[1]} ended without returning anything. End every branch of it with `return`; "
            "printing a value or storing it is not enough."
        )
        return [Finding("no-return", advice)]
    if match.game == Learner.game and LIST_FOR_NUMBER.search(error):
        advice = (
            f"A class that names no game plays {Learner.game}, where a move is one number. "
            'For another game, give the class a line such as `game = "experts"`.'
        )
        return [Finding("no-game", advice)]
    if match.status == "timeout" and not re.search(r"round \d+:", error):
        advice = (
            "It ran out of time before round 1. The file is run afresh for every game, so put "
            'trials of your own under `if __name__ == "__main__":`, and keep start quick.'
        )
        return [Finding("slow-start", advice)]
    when = re.search(r"round (\d+): (.*)", error)
    if when and int(when[1]) >= EARLIEST_UNDERFLOW and NUMERIC.search(when[2]):
        lead = f"It played until round {int(when[1]):,}, so its weights probably underflow"
        return [Finding("underflow", f"{lead} or overflow. {CURE}")]
    return []


def stopped_learning(long_game: Played) -> list[Finding]:
    """Weights can die quietly: the odds then stand still while the contrarian punishes them."""
    moves = long_game.replays[0].moves
    changes = np.flatnonzero((moves[1:] != moves[:-1]).reshape(len(moves) - 1, -1).any(axis=1))
    if len(changes) < EARLIEST_UNDERFLOW or changes[-1] > 0.9 * len(moves):
        return []
    lead = f"In a game of {len(moves):,} rounds its odds froze in round {changes[-1] + 2:,}"
    return [Finding("underflow", f"{lead}, so its weights probably underflow. {CURE}")]


def one_sided(against_contrarian: Played) -> list[Finding]:
    """A classifier that answers False, or a probability, when it means -1."""
    scores = against_contrarian.replays[0].moves
    if len(scores) < FEWEST_SCORES or scores.min() < 0:
        return []
    advice = (
        "Its score was never negative, so it always predicted +1: that is what 0, False and any "
        "probability mean here. Return a number below 0 to predict -1."
    )
    return [Finding("one-sided", advice)]


def broken_promises(matches: list[MatchRecord]) -> list[Finding]:
    return [
        Finding(
            "violated", f"Its guarantee is false: against {match.adversary} it broke its bound."
        )
        for match in matches
        if match.verdict == "violated"
    ][:1]


def certainty(pairing: Pairing) -> list[Finding]:
    """Whether the learner shows the contrarian its move: for want of a coin, or by flipping it."""
    rules, learner = replace(pairing.rules, sees="odds"), pairing.learner
    try:
        with learner.open(pairing.limits) as seat, pairing.adversary.open(pairing.limits) as rival:
            game = play_games(seat, rival, rules, 1, pairing.seed, Keep(replays=True)).replays[0]
            if _certain(game).mean() < MOSTLY:
                return []
            seat.restart_clock()
            flips = _flips_a_coin(seat, game, pairing.seed)
    except Forfeit:  # its matches went well, and this game was only a question
        return []
    score = game.score()
    assert score.regret is not None
    cost = (
        f"loses {figure(score.expected_loss[-1, 0])} in {rules.rounds:,} rounds, "
        f"a regret of {figure(score.regret[-1, 0])}"
    )
    if flips:
        advice = (
            "It flips its own coin: after the same history, it is certain of different moves. "
            f"The adversary sees what predict returns, and so sees the coin; it {cost}. "
            "Return the odds that you were drawing from, and let the referee draw."
        )
        return [Finding("own-coin", advice)]
    if rules.realizable:  # where labels tell the truth, no coin is needed
        return []
    labels, what = game.labels, "these labels"
    if labels.ndim > 1:
        unit = GAMES[rules.game].unit
        labels, what = labels.argmax(axis=1), f"a cost of 1 for each of these {unit} in turn"
    advice = (
        "It is deterministic: it stakes everything on one move, which an adversary can foresee and "
        "punish in every round. This is Cover's impossibility, and the way out is to return odds "
        f"that leave room for doubt. Against {what} it {cost}:"
    )
    between = " " if labels.max() > 9 else ""
    return [Finding("deterministic", advice, between.join(map(str, labels)))]


def _certain(game: Replay) -> Bools:
    """The rounds in which the odds gave the draw away."""
    rounds = len(game.moves)
    scorer = GAMES[game.rules.game](game.rules, rounds)
    doubt = np.abs(scorer.show_odds(game.moves) - scorer.show_draw(game.moves, game.draws))
    return np.asarray(doubt.reshape(rounds, -1).max(axis=1) < 1e-9)


def _flips_a_coin(learner: Seat, game: Replay, seed: int) -> bool:
    """Give copies of it the same game: do two that heard the same draws ever move apart?"""

    def copied(rows: Array) -> Array:
        return rows[:, None].repeat(COPIES, axis=1)

    instances = None if game.instances is None else copied(game.instances)
    recording = LocalSeat("", lambda: Recording(instances, copied(game.labels)))
    referee = Referee(learner, recording, Batch(game.rules, COPIES), seed)
    alike = np.ones(COPIES, dtype=bool)
    for _ in game.labels:
        referee.pose()
        referee.commit()
        if not np.allclose(referee.move[alike], referee.move[0]):
            return True
        alike &= (referee.draw == referee.draw[0]).reshape(COPIES, -1).all(axis=1)
        referee.reveal()
    return False

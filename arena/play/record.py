"""Turns a person's game, as far as it has been played, into a record for a results file."""

import numpy as np

from arena.referee.curves import Curves, CurveSums, spread_marks
from arena.referee.match import Totals
from arena.referee.replays import Replay
from arena.results.records import MatchRecord, PlayedMatch
from arena.results.summary import summarize

CURVE_POINTS = 1_000


def played_of(blank: MatchRecord, replay: Replay, totals: Totals) -> PlayedMatch:
    """Return a game as a played match.

    Args:
        blank: A record that names the match, and has no figures yet.
        replay: The game's moves.
        totals: The referee's figures after the last of those moves.
    """
    return PlayedMatch(summarize(blank, totals), _curves(replay), (replay,))


def _curves(replay: Replay) -> Curves:
    score = replay.score()
    sums = CurveSums(score.rounds, with_comparators=True)
    sums.add(score, len(replay.labels))
    curves = sums.curves(1, np.float64)
    kept = spread_marks(len(score.rounds), CURVE_POINTS) - 1
    return Curves(curves.table[:, kept], curves.compared)

"""A student's worst game, as rows of numbers that a page can step through in any game."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from arena.classroom.grading.plan import PlayerResult
from arena.play.views import Tone
from arena.referee.replays import Replay
from arena.rules.arrays import Array

MOST_ROUNDS, WIDEST = 10_000, 10
"""A page gets the moves of this many rounds, and this many entries of each vector."""


class Track(Struct, frozen=True):
    """One row of the replay, with a value for each round."""

    label: str
    tone: Tone
    values: list[float]


class WorstGame(Struct, frozen=True, kw_only=True):
    """The game that a student's page replays: a curve of the score, and the moves as tracks."""

    role: str
    opponent: str
    rounds: int
    figure: str
    xs: list[float]
    ys: list[float]
    """The value of `figure` after each of the rounds in `xs`."""
    tracks: list[Track]
    is_cut: bool
    """True if rounds, or entries of a vector, were left out."""


def worst_game(side: PlayerResult) -> WorstGame | None:
    """Return a learner's worst game, or None if the learner finished no game.

    For an adversary, return the first game of the match in which it did the least harm.
    """
    graded_match = side.metric.worst(side.graded_matches)
    if not graded_match or not graded_match.played.replays:
        return None
    game = graded_match.played.replays[-1 if side.metric.role == "learner" else 0]
    score, traits = game.score(), graded_match.played.traits
    figure, curve = "regret", score.regret
    if curve is None:
        figure, curve = traits.word(traits.ranked_by), score.counted_loss
    parts = list(_parts(game, traits.randomized))
    shown = score.rounds <= MOST_ROUNDS
    return WorstGame(
        role=side.metric.role,
        opponent=graded_match.template.name,
        rounds=min(len(game.labels), MOST_ROUNDS),
        figure=figure,
        xs=score.rounds[shown].tolist(),
        ys=_rounded(curve[shown, 0]),
        tracks=[track for part in parts for track in _tracks(*part)],
        is_cut=len(game.labels) > MOST_ROUNDS or any(a[0].size > WIDEST for _, _, a in parts),
    )


def _parts(game: Replay, randomized: bool) -> Iterator[tuple[str, Tone, Array]]:
    """Yield the game's arrays, under the names that a plugin's methods know them by."""
    if game.instances is not None and not game.rules.constants:
        yield "x", "muted", game.instances
    yield "move", "learner", game.moves
    if randomized:
        yield "draw", "par", game.draws
    yield "y", "adversary", game.labels


def _tracks(name: str, tone: Tone, values: Array) -> list[Track]:
    values = values[:MOST_ROUNDS]
    if values.ndim == 1:
        return [Track(name, tone, _rounded(values))]
    columns = values.reshape(len(values), -1).T[:WIDEST]
    return [Track(f"{name}[{n}]", tone, _rounded(column)) for n, column in enumerate(columns)]


def _rounded(values: Array) -> list[float]:
    return [float(f"{value:.5g}") for value in np.nan_to_num(values.astype(float)).tolist()]

"""Finds a source for a transfer learner whom a person plays against without a data file."""

from arena.players.resolve import resolve
from arena.players.spec import PlayerSpec
from arena.sandbox.limits import Limits

LENDERS = ("related", "extra-features")
"""The built-in adversaries whose sources are used: one has all the features, and one the first
half.
"""


def lenders(game: str | None) -> list[PlayerSpec]:
    """Return the adversaries that can lend a source in this game, or in any game if it is None."""
    adversaries = (resolve(name, "adversary", Limits())[0] for name in LENDERS)
    return [adversary for adversary in adversaries if game is None or game in adversary.games]

"""A transfer learner needs a source. With no file, the person borrows a built-in's."""

from arena.players.resolve import resolve
from arena.players.spec import PlayerSpec
from arena.sandbox.limits import Limits

LENDERS = ("related", "extra-features")
"""One brings a source with all of the features, and the other a source with the first half."""


def lenders(game: str | None) -> list[PlayerSpec]:
    """The adversaries that lend a source in this game; with None, in any."""
    player_specs = (resolve(name, "adversary", Limits())[0] for name in LENDERS)
    return [player_spec for player_spec in player_specs if game in (None, *player_spec.games)]

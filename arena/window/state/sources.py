"""A transfer learner needs a source. With no file, the person borrows a built-in's."""

from arena.players.resolve import resolve
from arena.players.spec import Entrant
from arena.sandbox.limits import Limits

LENDERS = ("related", "extra-features")
"""One brings a source with all of the features, and the other a source with the first half."""


def lenders(game: str | None) -> list[Entrant]:
    """The adversaries that lend a source in this game; with None, in any."""
    entrants = (resolve(name, "adversary", Limits())[0] for name in LENDERS)
    return [entrant for entrant in entrants if game in (None, *entrant.games)]

"""A transfer learner needs a source. With no file, the person borrows one from the house."""

from arena.entrants.entrant import Entrant, Limits
from arena.entrants.resolve import house
from arena.rules.games import GAMES
from arena.rules.values import Rules

LENDERS = ("related", "extra-features")
"""One brings a source with all of the features, and the other a source with the first half."""


def lenders(game: str) -> list[Entrant]:
    if "source" not in GAMES[game].options:
        return []
    adversaries = {entrant.name: entrant for entrant in house("adversary", game)}
    return [adversaries[name] for name in LENDERS]


def plays_with_a_loan(learner: Entrant, rules: Rules, limits: Limits) -> bool:
    loans = (lender.arrange(rules, 0) for lender in lenders(rules.game))
    return any(learner.supports(lent, limits) for lent in loans)

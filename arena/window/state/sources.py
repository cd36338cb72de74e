"""A transfer learner needs a source. With no file, the person borrows one from the house."""

from arena.entrants.entrant import Entrant
from arena.entrants.resolve import resolve
from arena.rules.values import Rules
from arena.sandbox.limits import Limits

LENDERS = ("related", "extra-features")
"""One brings a source with all of the features, and the other a source with the first half."""


def lenders(game: str | None) -> list[Entrant]:
    """Those of this game; with None, of any."""
    entrants = (resolve(name, "adversary", Limits())[0] for name in LENDERS)
    return [entrant for entrant in entrants if game in (None, *entrant.games)]


def plays_with_a_loan(learner: Entrant, rules: Rules, limits: Limits) -> bool:
    loans = (lender.arrange(rules, 0) for lender in lenders(rules.game))
    return any(learner.supports(lent, limits) for lent in loans)

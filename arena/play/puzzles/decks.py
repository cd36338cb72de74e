"""Build a level's cards: the ones that its file lists, or else every move of the game."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from arena.play.puzzles.level import Deck
from arena.rules.errors import IllegalMove
from arena.rules.registry import GAMES
from arena.rules.values import Rules

MOST_CARDS = 32
TOO_LARGE = "this level is too large to solve exactly"
COST_GAMES = ("experts", "bandit")


class Card(NamedTuple):
    """One move of the adversary. In a game without instances, `instance` is None."""

    name: str
    instance: Any
    label: Any


def every_move(rules: Rules) -> list[Card]:
    """List the moves of a game that has few. Costs are 0 or 1.

    >>> [card.name for card in every_move(Rules("experts", rounds=5, size=2))]
    ['00', '01', '10', '11']
    """
    cards = list(islice(_moves(rules), MOST_CARDS + 1))
    if len(cards) > MOST_CARDS:
        raise ValueError(
            f"{TOO_LARGE}: a round has more than {MOST_CARDS} moves; "
            "make the game smaller, or list a few moves, each as a [[card]]"
        )
    return cards


def _moves(rules: Rules) -> Iterator[Card]:
    if rules.game in COST_GAMES:
        for costs in product((0, 1), repeat=rules.size):
            yield Card(_digits(costs), None, costs)
    elif rules.game != "binary":
        raise ValueError(
            f"the game {rules.game} has endlessly many moves; "
            "list the ones that may be played, each as a [[card]]"
        )
    elif rules.hypotheses is None:
        for *advice, label in product((0, 1), repeat=rules.size + 1):
            yield Card(f"{_digits(advice)}:{label}", advice, label)
    else:
        points = rules.hypotheses.shape[1]
        for point, label in product(range(points), (0, 1)):
            yield Card(f"{point}:{label}" if points > 1 else str(label), point, label)


def _digits(bits: Sequence[int]) -> str:
    return "".join(map(str, bits))


def checked(card: Card, rules: Rules) -> Card:
    """Pass a card through the game's own checks, or raise a `ValueError` that says what is due."""
    game = GAMES[rules.game](rules, 1)
    instance = game.random_instance(np.random.default_rng(0))
    if instance is None and card.instance is not None:
        raise ValueError(f"the game {rules.game} has no instances; leave out `x`")
    if instance is not None and card.instance is None and not rules.constants:
        raise ValueError(f"in the game {rules.game}, a card needs an instance `x`")
    key = "x"
    try:
        if card.instance is not None:
            instance = game.check_instance([card.instance])
        key = "y"
        label = game.check_label([card.label])
    except IllegalMove as error:
        wanted = str(error).partition("; return ")[2] or str(error)
        raise ValueError(f"this card's `{key}` must be {wanted}") from None
    return Card(card.name, None if instance is None else instance[0], label[0])


def deck_of(cards: Sequence[Card]) -> Deck:
    """Gather cards that have been checked."""
    names, instances, labels = zip(*cards, strict=True)
    return Deck(names, None if instances[0] is None else np.array(instances), np.array(labels))

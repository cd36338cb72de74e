"""Makes the person an ordinary player, whose answer is set before the referee asks for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from arena.data.options import ReadOptions
from arena.players.spec import PlayerSpec
from arena.referee.factories import LocalFactory, PlayerFactory
from arena.rules.errors import Role
from arena.rules.players import LaneAdversary, LaneLearner
from arena.rules.values import Rules
from arena.sandbox.limits import Limits
from arena.tournament.plan import Pairing

NAME = "you"


class PersonAsLearner(LaneLearner):
    """A learner that plays the move in `answer`, in every lane."""

    answer: Any = None

    def predict(self, x: Any) -> list[Any]:
        return [self.answer] * self.lanes


class PersonAsAdversary(LaneAdversary):
    """An adversary that plays `answer` as its instance or its label, in every lane."""

    answer: Any = None

    def instance(self) -> Any:
        return super().instance() if self.answer is None else np.array([self.answer] * self.lanes)

    def reveal(self, x: Any, shown: Any) -> Any:
        return np.array([self.answer] * self.lanes)


@dataclass(frozen=True, eq=False)
class Person(PlayerSpec):
    """The person's side of a pairing. They can play every game, under any rules."""

    game: str = "binary"
    lender: PlayerSpec | None = None
    """A built-in adversary whose source the person brings."""

    @classmethod
    def playing(cls, role: Role) -> "Person":
        """Return the person as a learner or as an adversary."""
        return cls(NAME, role)

    @property
    def fingerprint(self) -> str:
        return NAME

    def for_game(self, game: str, reading: ReadOptions) -> "Person":
        return replace(self, game=game)

    def arrange(self, rules: Rules, seed: int) -> Rules:
        return self.lender.arrange(rules, seed) if self.lender else rules

    @contextmanager
    def open(self, limits: Limits) -> Iterator[PlayerFactory]:
        player = PersonAsLearner if self.role == "learner" else PersonAsAdversary
        yield LocalFactory(self.name, type(player.__name__, (player,), {"game": self.game}))


def seat_of(pairing: Pairing) -> Role:
    """Return the side that the person plays in a pairing."""
    return "learner" if isinstance(pairing.learner, Person) else "adversary"


def opponent_of(pairing: Pairing) -> PlayerSpec:
    """Return the player that the person faces in a pairing."""
    return pairing.adversary if seat_of(pairing) == "learner" else pairing.learner

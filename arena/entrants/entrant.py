"""An entrant is a player as a plan holds it: a plain value that can travel to a worker."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import ClassVar

from arena.referee.seats import Seat
from arena.rules.errors import Role
from arena.rules.games import GAMES
from arena.rules.values import Rules
from arena.sandbox.limits import Limits


@dataclass(frozen=True)
class Reading:
    """How a data file is played."""

    label: str | None = None
    shuffle: bool = False


@dataclass(frozen=True, eq=False)
class Entrant(ABC):
    name: str
    """What tables call it, before it is made unique; it also goes into the player's seed."""
    role: Role

    recorded: ClassVar[bool] = False
    """Whether it is data, which sets the length of its own matches."""

    @property
    def games(self) -> tuple[str, ...]:
        """The games that it can play."""
        return tuple(GAMES)

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A hash of its source, parameters and data: a stored match is reused while this stays."""

    @property
    def installed(self) -> bool:
        """Whether it comes with the arena, or with another package through the entry point."""
        return False

    @property
    def counts_only(self) -> bool:
        """A built-in's declaration that lets the exploiter's search be exact."""
        return False

    def for_game(self, game: str, reading: Reading) -> "Entrant":
        """This entrant once the game is settled; a data file is read here."""
        return self

    def arrange(self, rules: Rules, seed: int) -> Rules:
        """The rules of a match against this adversary, with the data or source that it brings."""
        return rules

    def supports(self, rules: Rules, limits: Limits) -> bool:
        return rules.game in self.games

    @abstractmethod
    def open(self, limits: Limits) -> AbstractContextManager[Seat]:
        """Take a seat for one match. Raises `Forfeit` if the player cannot be loaded."""

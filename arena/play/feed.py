"""Defines what the duel screen reads from a game, whether that is being played or watched."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Literal

from arena.play.history import History, Round, Standing
from arena.rules.arrays import Floats
from arena.rules.errors import Role
from arena.rules.values import Rules

Question = Literal["instance", "move", "label"]
Mind = dict[str, Floats]


@dataclass(frozen=True, eq=False)
class State:
    """A game at one instant. A new state replaces it whole, so no frame sees half a round."""

    played: int = 0
    standing: Standing = field(default_factory=Standing)
    pending: Round | None = None
    """The round in progress, holding only what the person may know of it."""
    asks: Question | None = None
    """The answer that the game is waiting for from the person, if any."""
    mind: Mind = field(default_factory=dict)
    refused: Any = None
    """The label just offered, if realizable play does not allow it."""
    error: str = ""
    at_fault: Role | None = None


class Feed(ABC):
    """The base class of a game in progress and of a replay. A board reads these attributes."""

    rules: Rules
    names: dict[Role, str]
    history: History
    state: State
    seat: Role | None = None
    """The side that the person plays, or None if they only watch."""

    @abstractmethod
    def start(self, probe: Floats | None = None, picks_instance: bool = False) -> None:
        """Begin the game.

        Args:
            probe: The points at which to read the learner's scores, or None.
            picks_instance: If True, a person who plays the adversary chooses each instance.
                Otherwise the instances are random.
        """

    @abstractmethod
    def close(self) -> None:
        """End the game, and stop any plugin that plays in it."""

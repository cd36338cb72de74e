"""Splits a match into batches of games, and makes a fresh player for each batch."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from arena.referee.origin import SourceLocation
from arena.rules.adapters import start_player
from arena.rules.players import LanePlayer, Player
from arena.rules.registry import GAMES
from arena.rules.values import Rules

MOST_LANES = 4_096
MOST_CELLS = 1 << 20


@dataclass(frozen=True)
class Batch:
    """The games that are played in lockstep: numbers `first` to `first + lanes` of a match."""

    rules: Rules
    lanes: int = 1
    first: int = 0
    lanes_elsewhere: int = 0
    """If one batch is spread over several processes, the number of its lanes before this part."""


def split(rules: Rules, games: int, first: int = 0, most: int = MOST_LANES) -> list[Batch]:
    """Split some games into batches so small that memory does not grow with the number of games.

    Args:
        rules: The rules of the games.
        games: How many games there are.
        first: The number of the first of them in its match.
        most: The most lanes that a batch may have.
    """
    lanes = max(1, min(most, MOST_LANES, MOST_CELLS // GAMES[rules.game].footprint(rules)))
    return [Batch(rules, min(lanes, games - done), first + done) for done in range(0, games, lanes)]


class PlayerFactory(ABC):
    """Stands for one side of a match, and makes that side's player for each batch of games."""

    name: str
    """The name is hashed into the player's seed."""
    origin = SourceLocation()
    """The place of the player's code, so that a failure can be blamed on a line."""
    guards: tuple[str, ...] | None = None
    """The names of the protections that confine the player, if it is a plugin's file."""
    output = ""
    """The start of what a confined plugin printed."""
    exact = False
    """True if this adversary is proved to force the most that any can."""
    explanation = ""
    """Plain sentences on how an adversary that was made for this learner plays."""
    script = ""
    """The same adversary as the text of a file, which plays it again."""
    shorter: tuple[tuple[int, float], ...] = ()
    """The figures that the same search forced in shorter games, as pairs of rounds and figure."""

    @abstractmethod
    def player(self, batch: Batch, seed: int) -> LanePlayer:
        """Return a player that is ready for round 1. The previous player is no longer used."""

    def batches(self, rules: Rules, repeat: int) -> list[Batch]:
        """Return the batches of a match of `repeat` games. The adversary's factory decides them."""
        return split(rules, repeat)

    def bound_breakers(self) -> Iterator["PlayerFactory"]:
        """Yield other adversaries that should break the learner's bound under the same rules.

        Only an adversary that searches has any. It is asked if its own games left the bound whole.
        """
        yield from ()

    def restart_clock(self) -> None:
        """Give a confined plugin its whole time limit again."""

    def seconds_used(self) -> float:
        """Return how much of its time limit a confined plugin has used since its clock started."""
        return 0.0


class LocalFactory(PlayerFactory):
    """Makes the players of a strategy that runs in this process."""

    def __init__(
        self, name: str, make: Callable[[], Player], origin: SourceLocation = PlayerFactory.origin
    ) -> None:
        self.name, self.make, self.origin = name, make, origin

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        return start_player(self.make, batch.rules, batch.lanes, seed)

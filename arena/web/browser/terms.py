"""The opponent and the rules of a game of free play, from a fixed menu."""

from typing import Literal

from msgspec import Struct

from arena.play.free import FreeGame, opponents
from arena.rules.errors import Role
from arena.rules.values import Rules, Sees
from arena.tournament.settings import make_rules, settings_from

GAME = "binary"

Length = Literal[10, 20, 50, 100]
HypothesisClass = Literal["constants", "thresholds:7", "singletons:7", "all:3", "advice:5"]


class Terms(Struct, frozen=True, forbid_unknown_fields=True):
    """The settings of a game. Decoding checks all but the opponent; see `opponents` for that."""

    opponent: str = "hedge"
    seat: Role = "adversary"
    """The side that the visitor plays."""
    sees: Sees = "odds"
    rounds: Length = 20
    hypotheses: HypothesisClass = "constants"
    realizable: bool = False

    @property
    def side(self) -> Role:
        """The side that the opponent plays."""
        return "learner" if self.seat == "adversary" else "adversary"

    @property
    def options(self) -> dict[str, object]:
        """The terms as options of a match."""
        names = "sees", "rounds", "hypotheses", "realizable"
        return {name: getattr(self, name) for name in names}

    @property
    def rules(self) -> Rules:
        """The rules of the game that these terms describe."""
        return make_rules(settings_from(self.options), GAME)

    def opponents(self) -> list[str]:
        """Return the names of the installed strategies that can play under these rules."""
        return opponents(self.seat, **self.options)

    def game(self, seed: int | None = None) -> FreeGame:
        """Start a game. Without a seed, every game has new coins."""
        return FreeGame(self.opponent, self.seat, seed=seed, **self.options)

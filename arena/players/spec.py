"""An entrant is a player as a plan holds it: a plain value that can travel to a worker."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, ClassVar

from arena.data.options import ReadOptions
from arena.referee.factories import PlayerFactory
from arena.rules.errors import Role
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.sandbox.limits import Limits


@dataclass(frozen=True, eq=False)
class PlayerSpec(ABC):
    name: str
    """What tables call it, before it is made unique; it also goes into the player's seed."""
    role: Role

    recorded: ClassVar[bool] = False
    """Whether it is data, which sets the length of its own matches."""
    searches: ClassVar[bool] = False
    """Whether it studies the learner before the match, which is slow and needs a program."""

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
    def built_in(self) -> bool:
        """Whether it comes with the arena itself."""
        return False

    @property
    def methods(self) -> tuple[str, ...]:
        """The names of the methods that its class has of its own."""
        return ()

    @property
    def counts_only(self) -> bool:
        """A built-in's declaration that lets the exploiter's search be exact."""
        return False

    @property
    def found_for(self) -> int | None:
        """For a saved script, the number of rounds that it plays unless `--rounds` is given."""
        return None

    @property
    def options_used(self) -> frozenset[str]:
        """As an adversary, which it heeds of the options that only some adversaries do."""
        return frozenset({"repeat", "effort"} if self.searches else {"repeat"})

    def for_game(self, game: str, reading: ReadOptions) -> "PlayerSpec":
        """This entrant once the game is settled; a data file is read here."""
        return self

    def has_labels(self, game: str, reading: ReadOptions) -> bool:
        """Whether it is data that names a label for this game, and so is no table of costs."""
        return False

    def with_effort(self, effort: str) -> "PlayerSpec":
        """This entrant under `--effort`, which matters only to one that searches."""
        return self

    def preferred_options(self) -> Mapping[str, Any]:
        """The game's options that it would choose, where the user has not."""
        return {}

    def what_was_read(self, rules: Rules) -> str | None:
        """For data, one line on how it was understood."""
        if rules.source is None:
            return None
        from arena.data.sources import source_note

        return source_note(rules) or None

    def arrange(self, rules: Rules, seed: int) -> Rules:
        """The rules of a match against this adversary, with the data or source that it brings."""
        return rules

    def supports(self, rules: Rules, limits: Limits) -> bool:
        return rules.game in self.games

    def objection(self, rules: Rules) -> str:
        """Why it does not support these rules, if it can say more than that it does not."""
        return ""

    @abstractmethod
    def open(self, limits: Limits) -> AbstractContextManager[PlayerFactory]:
        """Take a seat for one match. Raises `Forfeit` if the player cannot be loaded."""

    def open_against(
        self,
        learner: "PlayerSpec",
        factory: PlayerFactory,
        rules: Rules,
        repeat: int,
        seed: int,
        limits: Limits,
    ) -> AbstractContextManager[PlayerFactory]:
        """Take the adversary's seat, facing a learner that has taken its own."""
        return self.open(limits)

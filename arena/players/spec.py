"""Defines `PlayerSpec`, the form in which a plan holds a player."""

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
    """A player as a plain value, with its source or data inside, so that it can travel to a worker.

    There, `open` turns it into a `PlayerFactory`, which makes a player for each batch of games.
    """

    name: str
    """The player's name in tables, before it is made unique. It also goes into the seed."""
    role: Role

    recorded: ClassVar[bool] = False
    """True if the player is data, which sets the length of its own matches."""
    searches: ClassVar[bool] = False
    """True if the player studies the learner before the match, which it cannot do to a person."""

    @property
    def games(self) -> tuple[str, ...]:
        """The games that the player can play."""
        return tuple(GAMES)

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A hash of the source, parameters and data. A stored match is reused until it changes."""

    @property
    def installed(self) -> bool:
        """True if the player comes with the arena, or with a package through the entry point."""
        return False

    @property
    def built_in(self) -> bool:
        """True if the player comes with the arena itself."""
        return False

    @property
    def methods(self) -> tuple[str, ...]:
        """The names of the methods that the player's class defines itself."""
        return ()

    @property
    def counts_only(self) -> bool:
        """True for a built-in that sets `LaneLearner.counts_only`, which allows an exact search."""
        return False

    @property
    def found_for(self) -> int | None:
        """For a saved script, the number of rounds that it plays unless `--rounds` is given."""
        return None

    @property
    def options_used(self) -> frozenset[str]:
        """The options that this adversary heeds, among those that only some adversaries do."""
        return frozenset({"repeat", "effort"} if self.searches else {"repeat"})

    def for_game(self, game: str, reading: ReadOptions) -> "PlayerSpec":
        """Return this spec as it is once the game is settled. A data file is read here."""
        return self

    def has_labels(self, game: str, reading: ReadOptions) -> bool:
        """Return whether this is data with labels for the game, and so is no table of costs."""
        return False

    def with_effort(self, effort: str) -> "PlayerSpec":
        """Return this spec under `--effort`, which matters only to a player that searches."""
        return self

    def preferred_options(self) -> Mapping[str, Any]:
        """Return the game's options that the player would choose, where the user has not."""
        return {}

    def what_was_read(self, rules: Rules) -> str | None:
        """Return one line on how the data or the source task was understood, if there is any."""
        if rules.source is None:
            return None
        from arena.data.sources import source_note

        return source_note(rules) or None

    def arrange(self, rules: Rules, seed: int) -> Rules:
        """Return the rules of a match against this adversary, with any data or source it brings."""
        return rules

    def supports(self, rules: Rules, limits: Limits) -> bool:
        """Return whether the player can play under these rules. A plugin is asked
        within `limits`.
        """
        return rules.game in self.games

    def objection(self, rules: Rules) -> str:
        """Return why the player does not support these rules, or "" if it has no more to say."""
        return ""

    @abstractmethod
    def open(self, limits: Limits) -> AbstractContextManager[PlayerFactory]:
        """Open the player for one match. Raise `Forfeit` if it cannot be loaded."""

    def open_spread(self, limits: Limits, cores: int) -> AbstractContextManager[PlayerFactory]:
        """Open a learner for a search. If it gains by that, its lanes are spread over the cores."""
        return self.open(limits)

    def open_against(
        self,
        learner: "PlayerSpec",
        factory: PlayerFactory,
        rules: Rules,
        repeat: int,
        seed: int,
        limits: Limits,
    ) -> AbstractContextManager[PlayerFactory]:
        """Open this adversary for one match, against a learner that is already open.

        Args:
            learner: The learner's spec, which an adversary that searches may open again.
            factory: The opened learner.
            rules: The rules of the match.
            repeat: The number of games.
            seed: The match's seed.
            limits: The limits under which plugins run.
        """
        return self.open(limits)

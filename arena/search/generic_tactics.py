"""Finds a game's tactics. For a game that brings none, its own adversaries serve as tactics."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations
from typing import Any, ClassVar

from arena.players.registry import installed
from arena.rules.adapters import start_player
from arena.rules.parts import load_part
from arena.rules.players import Player
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.search.tactics import Script, Tactic, Tactics


class Borrowed(Tactic):
    """An adversary as a tactic. It plays a whole game of its own, of which some rounds count."""

    strategy: ClassVar[type[Player]]

    def start(self) -> None:
        seed = int.from_bytes(self.rng.bytes(16))
        self.player: Any = start_player(self.strategy, self.rules, self.lanes, seed)
        self.posed = False

    def instance(self) -> Any:
        instance = self.game.check_instance(self.player.instance())
        self.x, self.posed = self.game.x(instance), True
        return instance

    def reveal(self, x: Any, shown: Any) -> Any:
        self.y = self.game.settle(self.x, self.game.check_label(self.player.reveal(self.x, shown)))
        return self.y

    def update(self, x: Any, shown: Any, y: Any) -> None:
        if not self.posed:
            self.instance()
            self.reveal(x, shown)
        self.player.update(self.x, self.y)
        self.posed = False

    def observe_draw(self, draw: Any) -> None:
        self.player.observe_draw(draw)

    def describe(self) -> str:
        return f"the adversary `{self.name}` plays"


def borrowed(rules: Rules) -> list[type[Tactic]]:
    """Return the game's own adversaries as tactics. Other packages must not change what
    is found.
    """
    home = _package(GAMES[rules.game])
    homes = {"arena_strategies"} if home == "arena" else {home}
    return [
        _as_tactic(entry.name, entry.strategy)
        for entry in installed()
        if entry.role == "adversary"
        and rules.game in entry.games
        and _package(entry.strategy) in homes
        and entry.strategy.supports(rules)
    ]


def _package(cls: type) -> str:
    return cls.__module__.partition(".")[0]


@cache
def _as_tactic(name: str, strategy: type[Player]) -> type[Tactic]:
    return type(strategy.__name__, (Borrowed,), {"name": name, "strategy": strategy})


class GenericTactics(Tactics):
    """The tactics of a game that brings none: its adversaries play alone, or take turns."""

    def start(self) -> None:
        self.plays = borrowed(self.rules)

    def openings(self) -> Iterator[Script]:
        steps = [kind.step() for kind in self.plays]
        yield from map(self.script, steps)
        for share in (0.3, 0.8):
            for first, second in permutations(steps, 2):
                yield self.script(first, share * self.rules.rounds, second)


def tactics_of(rules: Rules, agreed: Mapping[str, float]) -> Tactics:
    """Return the game's tactics under these rules, with the limits that are `agreed`."""
    kind: type[Tactics] = load_part(GAMES[rules.game], "tactics") or GenericTactics
    return kind(rules, agreed)

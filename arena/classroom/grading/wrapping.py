"""Base classes for wrapping a player, so that its moves can be checked while it plays."""

from collections.abc import Callable
from dataclasses import dataclass

from arena.players.spec import PlayerSpec
from arena.referee.factories import Batch, PlayerFactory
from arena.referee.origin import SourceLocation
from arena.rules.players import LanePlayer
from arena.rules.values import Rules
from arena.sandbox.limits import Limits


@dataclass(frozen=True, eq=False)
class WrappedSpec(PlayerSpec):
    """A player that wraps another, and plays the same games under the same rules."""

    inner: PlayerSpec

    @property
    def games(self) -> tuple[str, ...]:
        return self.inner.games

    def supports(self, rules: Rules, limits: Limits) -> bool:
        return self.inner.supports(rules, limits)


class WrappedFactory(PlayerFactory):
    """A factory that wraps each player of another factory, and otherwise passes for that factory.

    Args:
        inner: The factory of the player that is wrapped.
        wrap: Returns the wrapper, given the inner player, its batch and its seed.
        others: The factories of any further players that the wrapper uses.
    """

    def __init__(
        self,
        inner: PlayerFactory,
        wrap: Callable[[LanePlayer, Batch, int], LanePlayer],
        *others: PlayerFactory,
    ) -> None:
        self.inner, self.wrap, self.others = inner, wrap, others
        self.name, self.guards = inner.name, inner.guards

    @property
    def origin(self) -> SourceLocation:  # type: ignore[override]
        return self.inner.origin

    @property
    def output(self) -> str:  # type: ignore[override]
        return self.inner.output

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        return self.wrap(self.inner.player(batch, seed), batch, seed)

    def restart_clock(self) -> None:
        for factory in (self.inner, *self.others):
            factory.restart_clock()

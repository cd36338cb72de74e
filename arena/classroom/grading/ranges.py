"""Keep a graded adversary to its game's ranges, so that it cannot win by scale alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from arena.classroom.grading.wrapping import WrappedFactory, WrappedSpec
from arena.players.spec import PlayerSpec
from arena.referee.factories import Batch, PlayerFactory
from arena.rules.arrays import Array
from arena.rules.errors import IllegalMove
from arena.rules.legality import SLACK
from arena.rules.players import LaneAdversary, LanePlayer
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.sandbox.limits import Limits


def kept_in_range(player: PlayerSpec, game: str) -> PlayerSpec:
    """Wrap an adversary in `InRange`, if its game has ranges. A learner is returned as it is."""
    if player.role == "learner" or not GAMES[game].ranges:
        return player
    return InRange(player.name, player.role, player, game)


@dataclass(frozen=True, eq=False)
class InRange(WrappedSpec):
    """An adversary that forfeits when it returns a number outside its game's ranges."""

    game: str

    @property
    def fingerprint(self) -> str:
        return f"{self.inner.fingerprint} within {dict(GAMES[self.game].ranges)}"

    def arrange(self, rules: Rules, seed: int) -> Rules:
        """Add the adversary's source task to the rules, but only if that keeps to the
        ranges too.
        """
        source, span = self.inner.arrange(rules, seed).source, GAMES[self.game].ranges
        if source is None or (
            "instance" in span and _out_of_range(source.x, *span["instance"]).size
        ):
            return rules
        return replace(rules, source=source)

    @contextmanager
    def open(self, limits: Limits) -> Iterator[PlayerFactory]:
        with self.inner.open(limits) as factory:
            yield WrappedFactory(factory, _CheckedAdversary)


class _CheckedAdversary(LaneAdversary):
    """Plays the inner adversary's moves, and checks each against the ranges."""

    def __init__(self, inner: LanePlayer, batch: Batch, seed: int) -> None:
        self.inner = cast(LaneAdversary, inner)
        self.oblivious, self.iid = self.inner.oblivious, self.inner.iid
        self.judge = GAMES[batch.rules.game](batch.rules, batch.lanes)

    def instance(self) -> Any:
        instance = self.inner.instance()
        self._check("instance", self.judge.check_instance(instance))
        return instance

    def reveal(self, x: Any, shown: Any) -> Any:
        label = self.inner.reveal(x, shown)
        self._check("reveal", self.judge.check_label(label))
        return label

    def update(self, x: Any, y: Any) -> None:
        self.inner.update(x, y)

    def observe_draw(self, draw: Any) -> None:
        self.inner.observe_draw(draw)

    def finish(self) -> None:
        self.inner.finish()

    def true_means(self) -> Any:
        return self.inner.true_means()

    def _check(self, method: str, values: Array | None) -> None:
        if values is None or method not in self.judge.ranges:
            return
        low, high = self.judge.ranges[method]
        if (strays := _out_of_range(values, low, high)).size:
            raise IllegalMove(
                f"{method} returned the number {strays[0]:.7g}; "
                f"a graded adversary keeps each between {low:g} and {high:g}"
            )


def _out_of_range(values: Array, low: float, high: float) -> Array:
    return np.asarray(values[~((values >= low - SLACK) & (values <= high + SLACK))])

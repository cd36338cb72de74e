"""Spreads a plugin's lanes over several sandboxes, so that one search can use several cores.

The referee still plays one batch. In each round every sandbox is sent its lanes' question before
any answer is read, so they all work at the same time. A lane's player cannot tell which process it
is in, unless it shares a generator of random numbers with other lanes.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import Any, Self, cast

import numpy as np

from arena.referee.factories import Batch, PlayerFactory
from arena.rules.errors import Forfeit, IllegalMove
from arena.rules.guarantee import Guarantee, joined
from arena.rules.players import LaneLearner, LanePlayer
from arena.sandbox.errors import NeedsOneProcess
from arena.sandbox.factory import SandboxFactory
from arena.sandbox.players import RemoteLearner

FEWEST_LANES = 16
"""A sandbox gets at least this many lanes, or its messages would cost more than it saves."""
MOST_SANDBOXES = 8
"""With more sandboxes than this, the referee could not keep them busy."""


class SpreadFactory(PlayerFactory):
    """Makes a learner whose lanes are in up to `cores` sandboxes, which are opened when needed.

    If spreading may have changed any game, `NeedsOneProcess` is raised, at the latest on closing.
    """

    def __init__(
        self, open_sandbox: Callable[[], AbstractContextManager[SandboxFactory]], cores: int
    ) -> None:
        self.open_sandbox, self.most = open_sandbox, min(cores, MOST_SANDBOXES)
        self.stack = ExitStack()
        self.sandboxes: list[SandboxFactory] = []
        self.unchecked: list[SandboxFactory] = []
        """The sandboxes that shared the latest batch, if it was spread."""

    def __enter__(self) -> Self:
        first = self.stack.enter_context(self.open_sandbox())
        self.sandboxes.append(first)
        self.name, self.origin, self.guards = first.name, first.origin, first.guards
        return self

    def __exit__(self, *raised: Any) -> None:
        with self.stack:
            if raised[0] is None:
                self._check_latest_batch()

    def restart_clock(self) -> None:
        for sandbox in self.sandboxes:
            sandbox.restart_clock()

    def seconds_used(self) -> float:
        return sum(sandbox.seconds_used() for sandbox in self.sandboxes)

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        self._check_latest_batch()
        count = min(self.most, batch.lanes // FEWEST_LANES)
        if count < 2:
            return self.sandboxes[0].player(batch, seed)
        edges = [batch.lanes * number // count for number in range(count + 1)]
        with _failure_needs_one_process():
            while len(self.sandboxes) < count:
                self.sandboxes.append(self.stack.enter_context(self.open_sandbox()))
            self.unchecked = self.sandboxes[:count]
            parts = []
            for sandbox, (first, end) in zip(self.unchecked, pairwise(edges), strict=True):
                own = replace(batch, lanes=end - first, lanes_elsewhere=first)
                parts.append((slice(first, end), cast(RemoteLearner, sandbox.player(own, seed))))
        return SpreadLearner(parts)

    def _check_latest_batch(self) -> None:
        sandboxes, self.unchecked = self.unchecked, []
        with _failure_needs_one_process():
            if any(sandbox.ask("lanes_shared_chance", [], bool) for sandbox in sandboxes):
                raise NeedsOneProcess


class SpreadLearner(LaneLearner):
    """One learner that is made of several, each of which plays a slice of the lanes."""

    def __init__(self, parts: list[tuple[slice, RemoteLearner]]) -> None:
        self.parts = parts
        self.x: Any = ...
        self.xs: list[Any] = []

    def predict(self, x: Any) -> Any:
        if x is not self.x:  # An instance that stays the same is not sent again.
            self.x, self.xs = x, [_share(x, lanes) for lanes, _ in self.parts]
        with _failure_needs_one_process():
            for (_, learner), own in zip(self.parts, self.xs, strict=True):
                learner.send_instance(own)
            return np.concatenate([learner.receive_move() for _, learner in self.parts])

    def update(self, x: Any, y: Any) -> None:
        for lanes, learner in self.parts:
            learner.update(None, _share(y, lanes))  # The sandbox still has its x.

    def observe_draw(self, draw: Any) -> None:
        for lanes, learner in self.parts:
            learner.observe_draw(draw[lanes])

    def finish(self) -> None:
        with _failure_needs_one_process():
            for _, learner in self.parts:
                learner.finish()

    def guarantee(self) -> Guarantee | None:
        with _failure_needs_one_process():
            return joined([learner.guarantee() for _, learner in self.parts])


def _share(value: Any, lanes: slice) -> Any:
    """Return these lanes' part of an array, or of each array in a tuple."""
    if isinstance(value, tuple):
        return tuple(_share(part, lanes) for part in value)
    return None if value is None else value[lanes]


@contextmanager
def _failure_needs_one_process() -> Iterator[None]:
    """Leave any failure to be found again in one process, which decides whose fault comes first."""
    try:
        yield
    except (Forfeit, IllegalMove, ValueError) as failure:  # A ValueError means misshapen moves.
        raise NeedsOneProcess from failure

"""The players that the referee holds in a sandboxed plugin's place.

A round costs one message: `update` and `observe_draw` wait here, and go with the next question.
"""

from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from arena.plugins.loading import PluginProfile
from arena.referee.factories import Batch
from arena.rules.arrays import Floats
from arena.rules.errors import IllegalMove
from arena.rules.guarantee import Figure, Guarantee
from arena.rules.players import LaneAdversary, LaneLearner, LanePlayer
from arena.rules.registry import GAMES
from arena.rules.text import printable

LARGEST_MIND = 1 << 23


class Connection(Protocol):
    """The connection to a child, as a remote player uses it. `SandboxFactory` is one."""

    round: int
    """The last round that has ended."""

    def send(self, method: str, arguments: list[Any], y: Any, draw: Any) -> None:
        """Start a method in the child, as `SandboxFactory.send` describes."""

    def receive(self, method: str, kind: Any, room: int) -> Any:
        """Return the child's answer, as `SandboxFactory.receive` describes."""


class Remote(LanePlayer):
    """What both sides' stand-ins share: they keep a round's outcome until the next question."""

    def __init__(
        self, connection: Connection, profile: PluginProfile, batch: Batch, seed: int
    ) -> None:
        self.connection, self.profile = connection, profile
        self.rules, self.lanes, self._entropy = batch.rules, batch.lanes, (seed, 0)
        self.referee_game = GAMES[batch.rules.game](batch.rules, batch.lanes)
        self.room = 8 * batch.lanes * GAMES[batch.rules.game].footprint(batch.rules)
        self.updates = "update" in profile.overridden
        self.observes = "observe_draw" in profile.overridden
        self.y: Any = None
        self.draw: Any = None
        self.x: Any = ...

    def update(self, x: Any, y: Any) -> None:
        self.connection.round += 1
        if self.updates:
            self.y = y

    def observe_draw(self, draw: Any) -> None:
        if self.observes:
            self.draw = draw

    def finish(self) -> None:
        self._ask("finish", [], None)

    def _ask(self, method: str, arguments: list[Any], kind: Any = np.ndarray, room: int = 0) -> Any:
        self._send(method, arguments)
        return self.connection.receive(method, kind, room or self.room)

    def _send(self, method: str, arguments: list[Any]) -> None:
        y, draw, self.y, self.draw = self.y, self.draw, None, None
        self.connection.send(method, arguments, y, draw)

    def _if_new(self, x: Any) -> list[Any]:
        """Return the instance as a list of arguments, which is empty if the child has
        it already.
        """
        if x is self.x:
            return []
        self.x = x
        return [x]


class RemoteLearner(Remote, LaneLearner):
    """A learner that passes each question on to a plugin in a child."""

    def predict(self, x: Any) -> Any:
        self.send_instance(x)
        return self.receive_move()

    def send_instance(self, x: Any) -> None:
        """Set the plugin to work on its move, without waiting for it."""
        self._send("predict", self._if_new(x))

    def receive_move(self) -> Any:
        """Wait for the move that `send_instance` asked for."""
        return self.referee_game.restate(self.connection.receive("predict", np.ndarray, self.room))

    def guarantee(self) -> Guarantee | None:
        kind = tuple[np.ndarray, Figure, bool, np.ndarray, bool, str, bool] | None
        claim = self._ask("guarantee", [], kind, 9 * self.lanes)
        if not claim:
            return None
        told = Guarantee(*claim)
        return replace(told, void_because=printable(told.void_because))

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        mind: dict[str, Floats] = self._ask("mind", [points], dict[str, Any], LARGEST_MIND)
        if not all(isinstance(value, np.ndarray) for value in mind.values()):
            raise IllegalMove("mind must return a dict of arrays")
        return mind


class RemoteAdversary(Remote, LaneAdversary):
    """An adversary that passes each question on to a plugin in a child."""

    def __init__(
        self, connection: Connection, profile: PluginProfile, batch: Batch, seed: int
    ) -> None:
        super().__init__(connection, profile, batch, seed)
        # A lane adversary's random instances come out of the generator that its own code uses.
        self.chooses = "instance" in profile.overridden or (profile.lane_native and self._draws())

    def instance(self) -> Any:
        return self._ask("instance", []) if self.chooses else super().instance()

    def reveal(self, x: Any, shown: Any) -> Any:
        return self._ask("reveal", [shown, *self._if_new(x)])

    def true_means(self) -> Any:
        return self._ask("true_means", []) if "true_means" in self.profile.overridden else None

    def _draws(self) -> bool:
        """Return whether the game uses any random numbers to make a random instance."""
        rng = np.random.default_rng(0)
        before = rng.bit_generator.state
        self.referee_game.random_instance(rng)
        return rng.bit_generator.state != before

"""Specs of the players that run in the arena's own process: installed strategies, and classes."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from hashlib import sha256
from pickle import PicklingError
from typing import Any

import cloudpickle

from arena.data.options import ReadOptions
from arena.players.fingerprints import BUILT_IN, class_hash
from arena.players.registry import installed
from arena.players.spec import PlayerSpec
from arena.plugins.parameters import Parameters, fit_parameters
from arena.referee.factories import LocalFactory, PlayerFactory
from arena.referee.origin import SourceLocation
from arena.referee.seeds import derive
from arena.rules.adapters import games_of, overrides, source_of
from arena.rules.errors import Role, UsageError
from arena.rules.players import Player
from arena.rules.values import Rules
from arena.sandbox.limits import Limits


@dataclass(frozen=True, eq=False)
class ClassSpec(PlayerSpec):
    """A player that is given as a class.

    Until the game is settled, one name may stand for several `strategies`, each of another game.
    """

    strategies: tuple[type[Player], ...]
    parameters: Parameters = field(default_factory=dict)
    """The parameters that were typed after its name."""
    factory: Callable[[], Player] | None = None
    """The function that makes each player, if the user passed an instance or a `partial`."""

    @property
    def installed(self) -> bool:
        return any(entry.strategy is self.strategy for entry in installed())

    @property
    def built_in(self) -> bool:
        return self.installed and self.strategy.__module__.partition(".")[0] == BUILT_IN

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.name, self.role, self._pickled, self.parameters)

    @cached_property
    def _pickled(self) -> bytes:
        """The pickled classes. A user's is pickled by value, since a worker may not find its
        module.
        """
        module = None if self.installed else sys.modules.get(self.strategy.__module__)
        try:
            with ExitStack() as stack:
                if module and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                    cloudpickle.register_pickle_by_value(module)
                    stack.callback(cloudpickle.unregister_pickle_by_value, module)
                return bytes(cloudpickle.dumps((self.strategies, self.factory)))
        except (TypeError, PicklingError) as error:
            raise UsageError(
                f"{self.name} cannot be sent to a worker or saved ({error}); pass jobs=1 and no out"
            ) from error

    @property
    def strategy(self) -> type[Player]:
        """The class that plays, once the game is settled."""
        return self.strategies[0]

    @property
    def make(self) -> Callable[[], Player]:
        """A function that returns a new player with this spec's parameters."""
        return self.factory or partial(self.strategy, **self.parameters)

    @property
    def games(self) -> tuple[str, ...]:
        return tuple(game for s in self.strategies for game in games_of(self.role, s.game))

    @cached_property
    def fingerprint(self) -> str:
        player = self._pickled + repr(self.parameters).encode()
        return sha256(player + class_hash(self.strategy)).hexdigest()

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(SourceLocation.of(self.strategy).methods)

    @property
    def counts_only(self) -> bool:
        return self.installed and bool(vars(self.strategy).get("counts_only"))

    def for_game(self, game: str, reading: ReadOptions) -> "ClassSpec":
        fitting = [s for s in self.strategies if game in games_of(self.role, s.game)]
        if not fitting:
            return self
        parameters = fit_parameters(fitting[0], self.parameters, self.name)
        return replace(self, strategies=(fitting[0],), parameters=parameters)

    def preferred_options(self) -> Mapping[str, Any]:
        if not overrides(self.strategy, "preferred_options"):
            return {}
        with self._asking("preferred_options"):
            return self.make().preferred_options()

    def arrange(self, rules: Rules, seed: int) -> Rules:
        if rules.source is not None:
            return rules
        with self._asking("source"):
            seed = derive(seed, "source", self.name)
            return replace(rules, source=source_of(self.strategy, self.make, rules, seed))

    def supports(self, rules: Rules, limits: Limits) -> bool:
        with self._asking("supports"):
            return rules.game in self.games and bool(self.strategy.supports(rules))

    @contextmanager
    def _asking(self, method: str) -> Iterator[None]:
        """Turn a failure in one of the strategy's methods, before any match, into a
        `UsageError`.
        """
        try:
            yield
        except Exception as error:
            forfeit = SourceLocation.of(self.strategy).blame(error, method)
            raise UsageError(f"{self.name} failed in {method}: {forfeit}") from error

    @contextmanager
    def open(self, limits: Limits) -> Iterator[PlayerFactory]:
        yield LocalFactory(self.name, self.make, SourceLocation.of(self.strategy))


def _unpickled(name: str, role: Role, pickled: bytes, parameters: Parameters) -> ClassSpec:
    strategies, factory = cloudpickle.loads(pickled)
    return ClassSpec(name, role, strategies, parameters, factory)

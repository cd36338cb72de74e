"""Turns any strategy into the lane player that the referee expects.

The referee plays many games at once, one in each lane. An ordinary `Learner` or `Adversary` plays
only one, so it is made once for each lane, and the copies are wrapped as one lane player.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from arena.rules.arrays import Floats, frozen
from arena.rules.errors import Role, UsageError
from arena.rules.guarantee import Guarantee, joined, per_lane
from arena.rules.players import Adversary, LaneAdversary, LaneLearner, LanePlayer, Learner, Player
from arena.rules.registry import GAMES
from arena.rules.sparse import MOST_DENSE, Sparse, Vectors
from arena.rules.values import Rules, Source


def role_of(cls: type) -> Role | None:
    """Return the side that a class plays, or None if it is no strategy."""
    if issubclass(cls, Learner | LaneLearner):
        return "learner"
    return "adversary" if issubclass(cls, Adversary | LaneAdversary) else None


def games_of(role: Role, game: str) -> tuple[str, ...]:
    """Return the games that a strategy can play, if it was written for `game`.

    >>> games_of("learner", "experts"), games_of("adversary", "experts")
    (('binary', 'experts'), ('experts',))
    """
    if role == "learner" and game in GAMES:
        with suppress(UsageError):  # A game that does not load is reported where it is played.
            return (*GAMES[game].adapters, game)
    return (game,)


def overrides(cls: type, method: str) -> bool:
    """Return whether a strategy has its own version of an optional method."""
    owner = next(base for base in cls.__mro__ if method in vars(base))
    return owner not in (Player, Learner, Adversary, LanePlayer, LaneLearner, LaneAdversary)


def start_player(
    make: Callable[[], Player], rules: Rules, lanes: int, seed: int, lanes_elsewhere: int = 0
) -> LanePlayer:
    """Make a lane player that is ready for round 1.

    Args:
        make: Makes the strategy. An ordinary strategy is made once for each lane.
        rules: The rules of the match.
        lanes: How many games are played at once.
        seed: The seed of the players' own random numbers.
        lanes_elsewhere: How many lanes come before these, and are played in other processes.
    """
    first = make()
    if rules.source is not None and type(first).sparse is not True:
        source = _with_dense_x(rules.source)
        rules = rules if source is rules.source else replace(rules, source=source)
    player: LanePlayer
    if isinstance(first, LanePlayer):
        player = first
    else:
        copies = [first, *(make() for _ in range(lanes - 1))]
        for lane, member in enumerate(copies, start=lanes_elsewhere + 1):
            member.rules, member._entropy = rules, (seed, lane)
        player = (
            LearnersInLanes(copies) if isinstance(first, Learner) else AdversariesInLanes(copies)
        )
    player.rules, player.lanes, player._entropy = rules, lanes, (seed, 0)
    if first.game != rules.game and isinstance(player, LaneLearner):
        adapter = GAMES[first.game].adapters[rules.game]
        player = adapter(player, overrides(type(first), "observe_draw"))
        player.rules, player.lanes, player._entropy = rules, lanes, (seed, lanes + 1)
    player.start()
    if rules.nonzeros is not None and isinstance(first, LaneLearner):
        return SparseDataAdapter(first)
    return player


@lru_cache(maxsize=1)
def _with_dense_x(source: Source) -> Source:
    """Return the source with its examples as an ordinary array, unless that would be too large."""
    if isinstance(source.x, Sparse) and len(source.x) * source.x.width <= MOST_DENSE:
        return replace(source, x=np.asarray(source.x))
    return source


def observes_draws(player: LanePlayer) -> bool:
    """Return whether a player, or the player that it wraps, wants to be told the draws."""
    return overrides(type(player), "observe_draw") and getattr(player, "observes", True)


class PlayersInLanes(LanePlayer):
    """Wraps a list of ordinary players as one lane player, with one of them in each lane."""

    def __init__(self, players: list[Any]) -> None:
        self.players = players
        self.updates = overrides(type(players[0]), "update")
        self.observes = overrides(type(players[0]), "observe_draw")
        self.sparse_rows = type(players[0]).sparse is True
        self.x: Any = None
        self.xs: list[Any] = [None] * len(players)

    def start(self) -> None:
        for player in self.players:
            player.start()

    def update(self, x: Any, y: Any) -> None:
        if self.updates:
            for player, own_x, own_y in zip(self.players, self.each_x(x), each(y), strict=True):
                player.update(own_x, own_y)

    def observe_draw(self, draw: Any) -> None:
        if self.observes:
            for player, own in zip(self.players, each(draw), strict=True):
                player.observe_draw(own)

    def each_x(self, x: Any) -> list[Any]:
        """Split a round's x into each player's own, in the form that the players ask for."""
        # The split is cached: each x comes twice, and with one point x never changes.
        if x is not self.x:
            if self.sparse_rows and getattr(x, "ndim", 0) == 2:
                self.xs = list(Sparse.of(x))
            else:
                self.xs = each(frozen(np.asarray(x)) if isinstance(x, Sparse) else x)
            self.x = x
        return self.xs


def each(value: Any) -> list[Any]:
    """Split a value into each lane's share: a plain number, a read-only row, or a tuple of them.

    >>> each((np.array([2, 0]), np.array([0.5, 1.0])))
    [(2, 0.5), (0, 1.0)]
    """
    if isinstance(value, tuple):
        return list(zip(*map(each, value), strict=True))
    return value.tolist() if value.ndim == 1 else list(value)


class LearnersInLanes(PlayersInLanes, LaneLearner):
    """Wraps a list of ordinary learners as one lane learner."""

    def predict(self, x: Any) -> list[Any]:
        return [p.predict(own) for p, own in zip(self.players, self.each_x(x), strict=True)]

    def guarantee(self) -> Guarantee | None:
        return joined([per_lane(player.guarantee(), 1) for player in self.players])

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        return dict(self.players[0].mind(points))


class AdversariesInLanes(PlayersInLanes, LaneAdversary):
    """Wraps a list of ordinary adversaries as one lane adversary."""

    def start(self) -> None:
        super().start()
        self.oblivious = all(player.oblivious for player in self.players)
        self.iid = all(player.iid for player in self.players)

    def true_means(self) -> Any:
        means = [player.true_means() for player in self.players]
        return None if any(own is None for own in means) else means

    def instance(self) -> Any:
        if not overrides(type(self.players[0]), "instance"):
            return super().instance()
        return [player.instance() for player in self.players]

    def reveal(self, x: Any, shown: Any) -> list[Any]:
        asked = zip(self.players, self.each_x(x), each(shown), strict=True)
        return [player.reveal(own_x, own_shown) for player, own_x, own_shown in asked]


class SparseDataAdapter(LaneLearner):
    """Gives a lane learner each round of sparse data in the form that it asks for."""

    def __init__(self, learner: LaneLearner) -> None:
        self.learner, self.rules, self.lanes = learner, learner.rules, learner.lanes
        self.observes = observes_draws(learner)
        self.wants_sparse = type(learner).sparse is True

    def predict(self, x: Vectors) -> Any:
        self.x = Sparse.of(x) if self.wants_sparse else frozen(np.asarray(x))
        return self.learner.predict(self.x)

    def update(self, x: Vectors, y: Any) -> None:
        self.learner.update(self.x, y)

    def observe_draw(self, draw: Any) -> None:
        self.learner.observe_draw(draw)

    def finish(self) -> None:
        self.learner.finish()

    def guarantee(self) -> Guarantee | None:
        return self.learner.guarantee()

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        return self.learner.mind(points)


def source_of(strategy: type, make: Callable[[], Any], rules: Rules, seed: int) -> Source | None:
    """Return the source task that an adversary brings for transfer learning, if it brings one."""
    if not (issubclass(strategy, LaneAdversary) and overrides(strategy, "source")):
        return None
    source = make().source(rules, np.random.default_rng(seed))
    return source and Source(np.array(source.x, dtype=float), np.array(source.y, dtype=float))

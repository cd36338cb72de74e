"""Plays recorded data in the adversary's place."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from arena.data.files import games_for, has_labels, layout_of, read_rounds
from arena.data.formats.in_memory import NAME
from arena.data.options import ReadOptions
from arena.data.rounds import Rounds
from arena.data.sources import aligned, source_note
from arena.players.spec import PlayerSpec
from arena.referee.factories import Batch, PlayerFactory, split
from arena.referee.recording import Recording
from arena.rules.adapters import start_player
from arena.rules.players import LanePlayer
from arena.rules.registry import GAMES
from arena.rules.sparse import Sparse
from arena.rules.values import Rules
from arena.sandbox.limits import Limits

MOST_ORDER_CELLS = 1 << 23
"""A batch holds each lane's order of the rows, so long games get fewer lanes."""


@dataclass(frozen=True, eq=False)
class Stream(PlayerSpec):
    """An adversary that is data.

    It holds a path or raw data until the game is settled, and from then on only the rounds.
    """

    recorded: ClassVar[bool] = True

    data: Any = field(default=None, repr=False)
    game: str | None = None
    rounds: Rounds | None = field(default=None, repr=False)
    shuffle: bool = False

    @property
    def games(self) -> tuple[str, ...]:
        return (self.game,) if self.game else games_for(self.data)

    @property
    def fingerprint(self) -> str:
        return f"{self._read.digest}-shuffled" if self.shuffle else self._read.digest

    @property
    def _read(self) -> Rounds:
        assert self.rounds is not None, "for_game reads the data"
        return self.rounds

    @property
    def options_used(self) -> frozenset[str]:
        return self._read.options_used | ({"repeat"} if self.shuffle else set())

    def for_game(self, game: str, reading: ReadOptions) -> "Stream":
        if self.rounds is not None:
            return replace(self, shuffle=reading.shuffle)
        rounds = read_rounds(self.data, game, reading)
        return replace(self, data=None, game=game, rounds=rounds, shuffle=reading.shuffle)

    def has_labels(self, game: str, reading: ReadOptions) -> bool:
        return self.rounds is None and has_labels(self.data, game, reading)

    def what_was_read(self, rules: Rules) -> str:
        return f"Read {self._read.describe(GAMES[rules.game].unit)}. {source_note(rules)}".strip()

    def arrange(self, rules: Rules, seed: int) -> Rules:
        rounds = self._read
        if rules.source is not None:
            source = aligned(rules.source, rounds)
            rules = replace(rules, source=source)
            rounds = rounds.widened(max(rounds.size or 0, source.x.shape[1]))
        rules = replace(rules, rounds=max(rounds.games))
        return layout_of(rules.game).arrange(rounds, rules)

    @contextmanager
    def open(self, limits: Limits) -> Iterator[PlayerFactory]:
        yield StreamFactory(self.name, self._read, self.shuffle)


def stream(data: Any) -> Stream:
    """Return the spec for a data file's path, or for data in memory."""
    if isinstance(data, str | os.PathLike):
        path = Path(data).expanduser()
        return Stream(path.name, "adversary", path)
    return Stream(NAME, "adversary", data)


class StreamFactory(PlayerFactory):
    """Plays back the rounds. Games of equal length share a batch, and are numbered by batch."""

    def __init__(self, name: str, rounds: Rounds, shuffle: bool) -> None:
        self.name, self.rounds, self.shuffle = name, rounds, shuffle
        counts = np.array([len(starts) for starts in rounds.games.values()])
        self.earlier = dict(zip(rounds.games, (counts.cumsum() - counts).tolist(), strict=True))

    def batches(self, rules: Rules, repeat: int) -> list[Batch]:
        copies = repeat if self.shuffle else 1
        return [
            batch
            for length, starts in self.rounds.games.items()
            for batch in split(
                replace(rules, rounds=length),
                copies * len(starts),
                first=copies * self.earlier[length],
                most=MOST_ORDER_CELLS // length,
            )
        ]

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        if batch.rules.source is not None:  # The source may have features that these rounds lack.
            self.rounds = self.rounds.widened(batch.rules.size)
        length, x, y = batch.rules.rounds, self.rounds.instances, self.rounds.labels
        if len(y) == length and batch.lanes == 1 and not (self.shuffle or isinstance(x, Sparse)):
            make = partial(Recording, None if x is None else x[:, None], y[:, None])
        else:
            starts = self.rounds.games[length]
            games = (np.arange(batch.lanes) + batch.first - self.earlier[length]) % len(starts)
            order = np.arange(length)[:, None] + starts[games]
            if self.shuffle:
                np.random.default_rng(seed).permuted(order, axis=0, out=order)
            make = partial(Recording, x, y, order)
        return start_player(make, batch.rules, batch.lanes, seed)

"""Logs every round of a match, and the learner's weights during its first game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np

from arena.referee.curves import spread_marks
from arena.referee.factories import Batch
from arena.referee.referee import Referee
from arena.referee.scoring import Moves, Score
from arena.rules.arrays import Array, Floats
from arena.rules.errors import Forfeit, UsageError

WIDEST_INSTANCE = 100
"""An instance with more numbers than this is left out of the table of rounds."""
MOST_HELD = 1_000_000_000
"""The most bytes that the rounds of a match may take in memory."""
MOST_SAMPLES, MOST_WEIGHTS = 500, 1 << 23
WEIGHTS = ("weights", "trust", "coefficients")
"""The keys of a learner's `mind` that may be plotted as its weights."""

Sink = Callable[[Array], None]
"""A function that is given rounds, game by game, as records of numbers and vectors."""


@contextmanager
def logging_rounds(referee: Referee, batch: Batch, sink: Sink | None) -> Iterator[None]:
    """Hand the rounds that are played inside the block to the sink, once they are all played."""
    if sink is None:
        yield
        return
    scorer, earlier = referee.scorer, referee.scorer.watcher
    with TemporaryFile() as file:
        log = RoundLog(batch, file)

        def watch(block: Moves, score: Score) -> None:
            log.add(block, scorer.losses, referee.game.randomized)
            if isinstance(sink, HeldRounds):
                sink.check_room(log.dtype)
            if earlier:
                earlier(block, score)

        scorer.watcher = watch
        yield
        for records in log.game_by_game():
            sink(records)


class HeldRounds:
    """A sink that keeps all `count` rounds of a match in memory."""

    def __init__(self, count: int) -> None:
        self.count, self.filled = count, 0
        self.records: Array | None = None

    def check_room(self, dtype: np.dtype[Any]) -> None:
        """Refuse the match if its rounds, as records of this type, would take too much memory."""
        if (size := self.count * dtype.itemsize) > MOST_HELD:
            raise UsageError(
                f"{self.count:,} rounds of moves would take {size / 1e9:.1f} "
                f"GB, and the limit is {MOST_HELD / 1e9:g}; lower repeat, or pass moves='FILE.csv'"
            )

    def __call__(self, records: Array) -> None:
        if self.records is None:
            self.records = np.empty(self.count, records.dtype)
        self.records[self.filled : self.filled + len(records)] = records
        self.filled += len(records)


class RoundLog:
    """Reorders a batch's rounds through a file: they come in round by round, and leave game by
    game.
    """

    def __init__(self, batch: Batch, file: IO[bytes]) -> None:
        self.batch, self.file = batch, file
        self.lengths: list[int] = []
        self.played = 0

    def add(self, block: Moves, losses: tuple[Floats, Floats], randomized: bool) -> None:
        """Write a block of rounds to the file, with its sampled and expected `losses`."""
        rounds, lanes = block.label.shape[:2]
        fields: dict[str, Any] = {
            "game": np.broadcast_to(self.batch.first + 1 + np.arange(lanes), (rounds, lanes)),
            "round": np.broadcast_to(self.played + 1 + np.arange(rounds)[:, None], (rounds, lanes)),
            "move": block.move,
            "draw": block.draw,
            "label": block.label,
            "loss": losses[0].astype(float),
        }
        if randomized:
            fields["expected_loss"] = losses[1].astype(float)
        x, rules = block.instance, self.batch.rules
        if isinstance(x, np.ndarray) and x[0, 0].size <= WIDEST_INSTANCE and not rules.constants:
            fields["instance"] = x
        self.dtype = np.dtype([(name, a.dtype, a.shape[2:]) for name, a in fields.items()])
        records = np.empty((lanes, rounds), self.dtype)
        for name, array in fields.items():
            records[name] = array.swapaxes(0, 1)
        self.file.write(records.tobytes())
        self.lengths.append(rounds)
        self.played += rounds

    def game_by_game(self) -> Iterator[Array]:
        """Yield all the records, a few at a time, with each game's rounds together."""
        size, lanes = self.dtype.itemsize, self.batch.lanes
        for lane in range(lanes):
            start, parts = 0, bytearray()
            for length in self.lengths:
                self.file.seek((start * lanes + lane * length) * size)
                parts += self.file.read(length * size)
                start += length
                if len(parts) > 1 << 16 or start == self.played:
                    yield np.frombuffer(parts, self.dtype)
                    parts = bytearray()


@dataclass
class WeightLog:
    """Samples of the learner's weights in the first game.

    `values[i]` is the vector called `kind` in round `rounds[i]`.
    """

    kind: str = ""
    rounds: list[int] = field(default_factory=list)
    values: list[Floats] = field(default_factory=list)

    def follow(self, referee: Referee) -> None:
        """Play on, and sample the learner's weights at intervals, for as long as it shows any."""
        rules = referee.rules
        samples = max(2, min(MOST_SAMPLES, MOST_WEIGHTS // rules.size))
        for mark in spread_marks(rules.rounds, samples):
            referee.play_until(int(mark))
            kind, vector = _weights(referee)
            if vector is None or (self.values and vector.shape != self.values[0].shape):
                return
            self.kind = kind
            self.rounds.append(int(mark))
            self.values.append(vector)


def _weights(referee: Referee) -> tuple[str, Floats | None]:
    """Return the name and the value of the learner's weights, or else of its move."""
    with suppress(Forfeit, AttributeError, TypeError, ValueError):  # a broken `mind` loses no match
        mind = referee.mind()
        for kind in WEIGHTS:
            if kind in mind and np.ndim(mind[kind]) == 1:
                return kind, np.array(mind[kind], dtype=float)
    move = getattr(referee, "move", np.zeros(1))
    return "move", move[0].copy() if move.ndim == 2 else None


def column_names(dtype: np.dtype[Any], names: Sequence[str] | None) -> list[str]:
    """Return the header of a table of records, in which a vector has a column for each entry.

    The entries are named after the data's columns, `names`, if there are as many of those.
    """
    header = []
    for name in dtype.names or ():
        if not (shape := dtype[name].shape):
            header.append(name)
            continue
        count = int(np.prod(shape))
        # A draw that is a vector of whole numbers is an order, whose entries are places.
        named = len({*(names or ())}) == count and (name != "draw" or dtype[name].base.kind == "f")
        header += [f"{name}_{end}" for end in (names if named and names else range(count))]
    return header

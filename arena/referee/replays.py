"""Records the moves of a game, since another version of NumPy may not repeat a seed's numbers."""

from dataclasses import dataclass

import numpy as np

from arena.referee.curves import spread_marks
from arena.referee.scoring import Moves, Score, Scorer
from arena.rules.arrays import Array, Floats
from arena.rules.registry import GAMES
from arena.rules.sparse import Sparse
from arena.rules.values import Rules

MOST_CELLS = 1 << 22
"""A replay stops after this many numbers: a million rounds of `binary`."""


@dataclass(frozen=True, eq=False)
class Replay:
    """The moves of one game. The arrays are `[round, ...]`, and may stop before `rules.rounds`."""

    rules: Rules
    instances: Array | None
    moves: Floats
    draws: Array
    labels: Array
    number: int = 0
    """The game's number in its match, from 0."""
    salts: tuple[str, ...] = ()
    """In a game played in the window, the salt of each round's commitment."""

    def score(self) -> Score:
        """Score the moves again, with as many points on the curve as the game can afford."""
        game = GAMES[self.rules.game](self.rules, 1)
        marks = spread_marks(len(self.labels), game.curve_points(self.rules))
        instances = None if self.instances is None else self.instances[:, None]
        block = Moves(instances, self.moves[:, None], self.draws[:, None], self.labels[:, None])
        return Scorer(game, marks).add_block(block)


class Recorder:
    """Keeps the moves of one lane.

    If no lane is named, it keeps every lane's for as long as they fit, and then only the first's.
    """

    def __init__(self, rules: Rules, lane: int | None = None) -> None:
        self.rules = rules
        self.first = lane or 0
        self.lanes = slice(None) if lane is None else slice(lane, lane + 1)
        self.blocks: list[list[Array | None]] = []
        self.cells = 0

    def add(self, block: Moves) -> None:
        """Keep a block of rounds, unless the recorder is full."""
        if self.cells >= MOST_CELLS:
            return
        if isinstance(block.instance, Sparse):  # a replay holds arrays, for as long as they fit
            for row, x in enumerate(block.instance.in_groups(block.label.shape[1])):
                if self.cells < MOST_CELLS:
                    self.add(Moves(np.asarray(x)[None], *(a[row, None] for a in block[1:])))
            return
        self.blocks.append([None if a is None else a[:, self.lanes].copy() for a in block])
        self.cells += sum(a.size for a in self.blocks[-1] if a is not None)
        if self.cells > MOST_CELLS // 4 and self.lanes == slice(None):
            self.lanes = slice(0, 1)
            self.cells //= block.label.shape[1]
            self.blocks = [[a if a is None else a[:, :1].copy() for a in b] for b in self.blocks]

    def holds(self, lane: int) -> bool:
        """Return whether this lane's moves have been kept."""
        return self.lanes == slice(None) or lane == self.first

    def replay(self, lane: int, number: int) -> Replay:
        """Return a lane's moves, as the replay of the match's game with this number."""
        instances, moves, draws, labels = (
            None if parts[0] is None else np.concatenate([p[:, lane - self.first] for p in parts])
            for parts in zip(*self.blocks, strict=True)
        )
        return Replay(self.rules, instances, moves, draws, labels, number)  # type: ignore[arg-type]

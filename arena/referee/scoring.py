"""Adds up the losses of a batch of games, a block of rounds at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from arena.rules.arrays import Array, Floats, Ints
from arena.rules.game import Game, running_totals
from arena.rules.values import Sees

BLOCK_CELLS = 1 << 17
BLOCK_ROUNDS = 512


class Moves(NamedTuple):
    """The moves of some rounds. `instance` is what the adversary picked, such as a point."""

    instance: Any
    move: Floats
    draw: Array
    label: Array


@dataclass(frozen=True, eq=False)
class Score:
    """The totals `[mark, lane]` after each of `rounds`. `comparator_losses` has one more axis."""

    sees: Sees
    rounds: Ints
    loss: Floats
    expected_loss: Floats
    comparator_losses: Floats | None
    best_loss: Floats | None
    pseudo_regret: Floats | None = None
    """Regret by the true means, where the adversary told them."""

    @property
    def counted_loss(self) -> Floats:
        """The loss that regret is measured by.

        It is the expected loss, unless the adversary sees the draw: the odds then no longer
        describe a chance, and only the sampled loss counts.
        """
        return self.loss if self.sees == "draw" else self.expected_loss

    @property
    def regret(self) -> Floats | None:
        """The counted loss less the best comparator's, or None in a game without a comparator."""
        return None if self.best_loss is None else self.counted_loss - self.best_loss


Watcher = Callable[[Moves, Score], None]
"""A function that is told each block's moves `[round, lane, ...]`, and its score."""


def block_length(game: Game, cells: int) -> int:
    """Return how many rounds to hold at once, if each takes `cells` numbers in each lane."""
    fitting = min(BLOCK_ROUNDS, BLOCK_CELLS // (game.lanes * cells))
    return max(1, fitting, game.least_block(game.rules))


class Scorer:
    """Holds the latest rounds, and scores them together when they fill a block or when asked."""

    losses: tuple[Floats, Floats]
    """The sampled and the expected loss of each round and lane of the latest block."""

    def __init__(self, game: Game, marks: Ints | None = None, watcher: Watcher | None = None):
        self.game = game
        self.marks = np.zeros(0, dtype=np.int64) if marks is None else marks
        self.watcher = watcher
        self.length = 0
        self.block: Moves | None = None
        self.held = 0
        span = game.loss_range(game.rules)
        self.signed = span is None or game.growth is not None or span[0] < 0
        self.gains = np.zeros(game.lanes)
        """The sum of each lane's negative losses, which cancel others in its total."""
        zeros = np.zeros((1, game.lanes))
        best = zeros if game.traits(game.rules).has_regret else None
        self.latest = Score(game.rules.sees, np.zeros(1, dtype=np.int64), zeros, zeros, None, best)

    def add(self, instance: Array | None, move: Floats, draw: Array, label: Array) -> None:
        """Hold one round, and score the block if it is now full."""
        if self.block is None:
            widest = max(array.size for array in (instance, move, draw, label) if array is not None)
            self.length = block_length(
                self.game, max(self.game.rules.size, widest // self.game.lanes)
            )
            room = None if instance is None else self._room(instance)
            self.block = Moves(room, self._room(move), self._room(draw), self._room(label))
        instances, moves, draws, labels = self.block
        row = self.held
        if instances is not None:
            instances[row] = instance
        moves[row], draws[row], labels[row] = move, draw, label
        self.held += 1
        if self.held == self.length:
            self.score()

    def score(self) -> Score:
        """Score any rounds that are held, and return the score, whose last mark is the latest
        round.
        """
        if self.held and self.block:
            held, self.held = self.held, 0
            instance, move, draw, label = self.block
            instance = None if instance is None else instance[:held]
            self.add_block(Moves(instance, move[:held], draw[:held], label[:held]))
        return self.latest

    def add_block(self, block: Moves) -> Score:
        """Score the next block of rounds, tell the watcher, and return the score."""
        before = self.latest
        start = int(before.rounds[-1])
        end = start + len(block.label)
        low, high = self.marks.searchsorted([start + 1, end])
        rounds = np.append(self.marks[low:high], end)
        rows = rounds - start - 1
        sampled, expected = self.losses = self.game.losses(block.move, block.draw, block.label)
        if self.signed:
            self.gains -= np.minimum(expected, 0).sum(axis=0)
        comparator_losses = self.game.comparator_losses(block.instance, block.label, rows)
        pseudo = self.game.mean_regrets(block.move)
        earlier = 0.0 if before.pseudo_regret is None else before.pseudo_regret[-1]
        loss = running_totals(before.loss[-1], sampled, rows)
        alike = expected is sampled and before.expected_loss is before.loss
        self.latest = Score(
            before.sees,
            rounds,
            loss,
            loss if alike else running_totals(before.expected_loss[-1], expected, rows),
            comparator_losses,
            None if comparator_losses is None else comparator_losses.min(axis=-1),
            None if pseudo is None else running_totals(earlier, pseudo, rows),
        )
        if self.watcher:
            self.watcher(block, self.latest)
        return self.latest

    def rounding(self) -> Floats:
        """Return the rounding error that each lane's figures may carry, given the size
        of its data.
        """
        score = self.score()
        loss = score.expected_loss[-1]
        size = np.abs(loss) + np.abs(score.loss[-1]) + self.gains
        if score.best_loss is not None:
            size += np.abs(score.best_loss[-1])
        return np.asarray(1e-11 * size + self.game.rounding(int(score.rounds[-1]), loss))

    def _room(self, like: Array) -> Array:
        """Allocate a block of rows like this one, with the longer of a row's axes innermost."""
        if like.ndim == 2 and like.shape[0] > like.shape[1]:
            return np.empty((self.length, *like.T.shape), like.dtype).swapaxes(1, 2)
        return np.empty((self.length, *like.shape), like.dtype)

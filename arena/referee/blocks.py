"""Plays recorded rounds a block at a time, which is faster than one by one.

A recording does not react to the learner's moves, so checking and drawing them can wait for the
end of a block. The figures are the same as when playing round by round, and so is any forfeit.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from arena.referee.origin import FAILURES
from arena.referee.recording import Recording
from arena.referee.scoring import Moves, block_length
from arena.rules.adapters import observes_draws
from arena.rules.arrays import Floats
from arena.rules.errors import IllegalMove
from arena.rules.game import Game
from arena.rules.legality import FLOAT
from arena.rules.players import LaneAdversary, LaneLearner
from arena.rules.sparse import Sparse


def plays_in_blocks(game: Game, learner: LaneLearner, adversary: LaneAdversary) -> bool:
    """Return whether the game and both players allow the rounds to be played in blocks."""
    recorded = type(adversary) is Recording and adversary.instances is not None
    return recorded and game.plays_in_blocks and not observes_draws(learner)


@dataclass
class BlockFailure(Exception):
    """Raised when the learner fails in some row of a block."""

    row: int
    method: str
    error: BaseException


class Block:
    """The next rounds of a recording, and the learner's moves in them."""

    def __init__(self, game: Game, recording: Recording, rounds_left: int) -> None:
        self.game = game
        length = block_length(game, game.rules.nonzeros or game.rules.size)
        self.instances, self.labels = recording.next_block(min(length, rounds_left))
        self.moves: Any = []

    def play(self, learner: LaneLearner, rng: np.random.Generator) -> Moves:
        """Let the learner play the block's rounds, and return them checked and drawn."""
        # A built-in whose rounds cost less than calling it may take them all at once.
        at_once = getattr(learner, "_play_rounds", None)
        moves = at_once(self.instances, self.labels) if at_once else None
        if moves is None:
            self._ask_each(learner)
        else:
            self.moves = moves
        return Moves(self.instances, *self._checked_and_drawn(rng), self.labels)

    def _ask_each(self, learner: LaneLearner) -> None:
        game, moves, shape = self.game, self.moves, None
        instances: Any = self.instances
        if isinstance(instances, Sparse):
            instances = instances.in_groups(game.lanes)
        try:
            for x, y in zip(map(game.x, instances), self.labels, strict=True):
                method = "predict"
                move = learner.predict(x)
                if type(move) is np.ndarray and move.shape == shape and move.dtype is FLOAT:
                    moves.append(move.copy())
                else:
                    moves.append(game.check_move(move))
                    shape = moves[-1].shape if type(game).restate is Game.restate else None
                method = "update"
                learner.update(x, y)
        except FAILURES as error:
            self._check_each()  # an illegal move may have come first
            row = len(moves) - 1 if method == "update" else len(moves)
            raise BlockFailure(row, method, error) from error

    def _checked_and_drawn(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Check and draw all the moves at once, by treating them as the lanes of one wide round."""
        moves = np.asarray(self.moves)
        rounds, moves = moves.shape[:2], moves.reshape(-1, *moves.shape[2:])
        wide = type(self.game)(self.game.rules, len(moves))
        try:
            moves = wide.check_move(wide.restate(moves))
        except IllegalMove:
            self._check_each()
            raise
        draws = wide.draw(moves, rng)
        return moves.reshape(*rounds, *moves.shape[1:]), draws.reshape(*rounds, *draws.shape[1:])

    def _check_each(self) -> None:
        """Check the moves in order, to find the row of the first illegal one."""
        for row, move in enumerate(self.moves):
            try:
                self.game.check_move(self.game.restate(move))
            except IllegalMove as error:
                raise BlockFailure(row, "predict", error) from error

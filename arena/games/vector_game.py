"""The base class of the games whose instances are vectors of features."""

from typing import Any

import numpy as np

from arena.rules.arrays import Array, Floats
from arena.rules.game import Game
from arena.rules.legality import Answer
from arena.rules.values import Rules


class VectorGame(Game):
    """A game in which the instance is a vector, and the move a number.

    `move` says what a legal move is, in words that follow "return".
    """

    unit = "features"
    plays_in_blocks = True

    def __init__(self, rules: Rules, lanes: int, move: str) -> None:
        super().__init__(rules, lanes)
        self.instances = Answer("instance", lanes, (rules.size,), f"{rules.size} finite numbers")
        self.moves = Answer("predict", lanes, (), move)

    def random_instance(self, rng: np.random.Generator) -> Floats:
        """Draw uniformly from the unit sphere, so that R = 1 in the theorems."""
        x = rng.standard_normal((self.lanes, self.rules.size))
        return np.asarray(x / np.linalg.norm(x, axis=1, keepdims=True))

    def check_instance(self, instance: Any) -> Floats:
        return self.instances.bounded(instance)

    def check_move(self, move: Any) -> Floats:
        return self.moves.bounded(move)

    def show_draw(self, move: Floats, draw: Array) -> Floats:
        return move

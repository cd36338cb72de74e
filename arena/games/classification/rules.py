"""The rules of `classification`: score a vector of features, whose sign predicts its label."""

from typing import Any

import numpy as np

from arena.games.vector_game import VectorGame
from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.legality import Answer
from arena.rules.options import SIZE, Option
from arena.rules.values import Rules

SIGNS = np.array([-1, 1], dtype=np.int64)


class Classification(VectorGame):
    """The learner gives a score, and pays 1 if its sign is not the label, -1 or +1."""

    name = "classification"
    order = 4
    max_size = 100_000
    options = {
        "size": SIZE,
        "source": Option("A related task to transfer from.", file=True, metavar="FILE"),
        "margin": Option(
            "The worst-case search keeps to streams that a unit vector separates by this margin. "
            "[default: 0.2]",
            kind=float,
            low=0.001,
            high=1,
        ),
    }
    counts_mistakes = True
    loss_word = "mistakes"
    ranked_by = "mistakes"
    ranges = {"instance": (-1, 1)}
    references = {"learner": "pa-1", "adversary": "contrarian"}

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes, "a finite score; 0 or more means +1")
        self.labels = Answer("reveal", lanes, (), "the label, -1 or +1")

    def draw(self, move: Floats, rng: np.random.Generator) -> Ints:
        return frozen(SIGNS.take(move >= 0))

    def check_label(self, label: Any) -> Ints:
        y = self.labels.whole(label, -1, 1)
        self.labels.require(y != 0, y)
        return y

    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        mistakes = draw != y
        return mistakes, mistakes

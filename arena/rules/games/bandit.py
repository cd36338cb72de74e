"""The experts game in the dark: only the drawn arm's cost is told."""

import numpy as np

from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.games.experts import Experts
from arena.rules.options import SIZE


class Bandit(Experts):
    name = "bandit"
    order = 2
    unit = "arms"
    options = {"size": SIZE}
    has_pseudo_regret = True
    references = {"learner": "exp3", "adversary": "contrarian"}
    board = "arena.window.boards.bandit:BOARD"
    tactics = "arena.search.games.bandit:TACTICS"

    def feedback(self, draw: Array, y: Array) -> tuple[Ints, Floats]:
        return draw, frozen(y[np.arange(self.lanes), draw])

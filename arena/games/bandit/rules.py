"""The rules of `bandit`: pull an arm, and learn only that arm's cost."""

from typing import Any

import numpy as np

from arena.games.experts.rules import Experts
from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.legality import Answer
from arena.rules.options import SIZE


class Bandit(Experts):
    """The game `experts`, except that the learner is told only `(arm, cost)` for the drawn arm."""

    name = "bandit"
    order = 2
    unit = "arms"
    options = {"size": SIZE}
    has_pseudo_regret = True
    extra_figures = {"lai_robbins": "times ln T: the least pseudo-regret, in the long run"}
    no_instance = "to show the learner a context, write it for the game contextual"
    references = {"learner": "exp3", "adversary": "contrarian"}

    means: Floats | None = None

    def hear_means(self, means: Any) -> None:
        size = self.rules.size
        answer = Answer("true_means", self.lanes, (size,), f"{size} means between 0 and 1")
        self.means = answer.unit_interval(means)

    def mean_regrets(self, move: Floats) -> Floats | None:
        if self.means is None:
            return None
        gaps = self.means - self.means.min(axis=1, keepdims=True)
        return np.asarray(np.einsum("tli,li->tl", move, gaps))

    def figures(self, rounds: int, loss: Floats, best_loss: Floats | None) -> dict[str, Floats]:
        return {} if self.means is None else {"lai_robbins": lai_robbins(self.means)}

    def feedback(self, draw: Array, y: Array) -> tuple[Ints, Floats]:
        return draw, frozen(y[np.arange(self.lanes), draw])


def lai_robbins(means: Floats) -> Floats:
    """Return each lane's sum of Δ / kl(μ, best μ) over the worse arms, for costs of 0 or 1."""
    best = means.min(axis=1, keepdims=True)
    with np.errstate(divide="ignore", invalid="ignore"):
        ones = means * np.log(means / best)
        zeros = np.where(means < 1, (1 - means) * np.log((1 - means) / (1 - best)), 0)
        return np.asarray(np.where(means > best, (means - best) / (ones + zeros), 0).sum(axis=1))

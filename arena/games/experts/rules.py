"""The rules of `experts`: spread trust over the experts, and then see what each of them cost."""

from functools import cached_property
from typing import Any

import numpy as np

from arena.games.experts.in_binary import ExpertsInBinary
from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.game import Game, running_totals
from arena.rules.legality import Answer
from arena.rules.options import SIZE, Option
from arena.rules.values import Rules


class Experts(Game):
    """The learner gives odds over the experts, and pays the cost, from 0 to 1, of the one drawn.

    The comparator is the best expert or, with `--switches`, the best sequence of experts.
    """

    name = "experts"
    order = 1
    unit = "experts"
    max_size = 10_000
    options = {
        "size": SIZE,
        "switches": Option(
            "Measure regret against the best sequence of experts with at most so many switches.",
            kind=int,
            high=1_000,
            metavar="M",
        ),
    }
    randomized = True
    counts_mistakes = True
    loss_word = "loss"  # a cost may be a fraction
    references = {"learner": "hedge", "adversary": "contrarian"}
    adapters = {"binary": ExpertsInBinary}

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes)
        n = rules.size
        self.totals: Floats | float = 0.0
        self.switches = _switches(rules)
        self.moves = Answer("predict", lanes, (n,), f"{n} probabilities that sum to 1")
        self.labels = Answer("reveal", lanes, (n,), f"{n} costs, each between 0 and 1")

    @classmethod
    def footprint(cls, rules: Rules) -> int:
        return rules.size * (1 + _switches(rules))

    def check_move(self, move: Any) -> Floats:
        return self.moves.distribution(move)

    def draw(self, move: Floats, rng: np.random.Generator) -> Ints:
        """Draw the first expert whose cumulative probability exceeds a uniform number."""
        u = rng.random(self.lanes)
        if self.lanes < 16 * self.rules.size:
            passed = move[:, :-1].cumsum(axis=1) <= u[:, None]
            return frozen(np.asarray(passed.sum(axis=1), dtype=np.int64))
        # cumsum goes lane by lane; with many lanes it is quicker to go expert by expert.
        cumulative = move.T[:-1].copy()
        for i in range(1, len(cumulative)):
            cumulative[i] += cumulative[i - 1]
        return frozen(np.add.reduce(cumulative <= u, axis=0, dtype=np.int64))

    def show_draw(self, move: Floats, draw: Array) -> Floats:
        return frozen((np.arange(self.rules.size)[:, None] == draw).astype(float).T)

    def show_nothing(self) -> Floats:
        return frozen(np.full((self.lanes, self.rules.size), 1 / self.rules.size, order="F"))

    def check_label(self, label: Any) -> Floats:
        return self.labels.unit_interval(label)

    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        sampled = np.take_along_axis(y, draw[..., None], axis=-1)[..., 0]
        return sampled, np.einsum("tli,tli->tl", move, y)

    def comparator_losses(self, instance: Any, y: Array, marks: Ints) -> Floats | None:
        if self.switches:
            return self._best_sequences(y, marks)
        totals = running_totals(self.totals, y, marks)
        self.totals = totals[-1]
        return totals

    @cached_property
    def _sequences(self) -> Floats:
        """The least loss `[j, lane, i]` of a sequence that ends at i after at most j switches."""
        return np.zeros((self.switches + 1, self.lanes, self.rules.size))

    def _best_sequences(self, y: Floats, marks: Ints) -> Floats:
        """Return the loss of the best sequence of experts at each mark, by dynamic programming."""
        best, losses = self._sequences, []
        for rows in np.split(y, marks[:-1] + 1):
            for costs in rows:
                np.minimum(best[1:], best[:-1].min(axis=2, keepdims=True), out=best[1:])
                best += costs
            losses.append(best[-1].min(axis=1, keepdims=True))
        return np.array(losses)


def _switches(rules: Rules) -> int:
    """Return how often the comparator may switch, which is at most once between two rounds."""
    return int(min(rules.options.get("switches") or 0, rules.rounds - 1))

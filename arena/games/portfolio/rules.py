"""The rules of `portfolio`: divide wealth among assets, and pay minus the log of its growth."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from arena.games.past_labels import PastLabels
from arena.rules.arrays import Array, Bools, Floats, Ints, frozen
from arena.rules.game import Game
from arena.rules.legality import Answer, within
from arena.rules.options import SIZE, Option
from arena.rules.simplex import minimize_on_simplex
from arena.rules.values import Rules

LEAST, MOST = 1e-6, 1e6
"""The range of a price relative. A zero would allow an infinite loss."""
FLOOR = 0.25
GAP = 1e-9
"""The search for the best portfolio stops once no other can be better by more than this."""
CELLS = {
    "prices": "The table holds prices.",
    "relatives": "The table holds each price over the one before, even if it looks otherwise.",
    "returns": "The table holds returns, such as 0.02 for a gain of 2%.",
}
"""The options that say what a table's cells are."""


class Portfolio(Game):
    """The learner gives shares w, the adversary price relatives y, and the loss is −ln(w·y).

    The comparator is the best constant-rebalanced portfolio.
    """

    name = "portfolio"
    order = 7
    unit = "assets"
    max_size = 1_000
    options = {
        "size": SIZE,
        "floor": Option(
            "In a round, no price relative is below this share of the largest. "
            "A table brings its own.",
            FLOOR,
            low=LEAST / MOST,
            high=1,
            metavar="R",
        ),
        **{name: Option(text, False, for_data=True) for name, text in CELLS.items()},
    }
    growth = "wealth"
    extra_figures = {
        "wealth": "what one unit of money grew to",
        "best_wealth": "the same for the best constant-rebalanced portfolio",
        "comparator_gap": "the most by which that portfolio's loss can exceed the true least",
    }
    references = {"learner": "universal-portfolio", "adversary": "contrarian"}

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes)
        d = rules.size
        self.floor = rules.options.get("floor", FLOOR)
        self.moves = Answer("predict", lanes, (d,), f"{d} shares of the wealth that sum to 1")
        self.labels = Answer(
            "reveal", lanes, (d,), f"{d} price relatives, each from {LEAST:f} to {MOST:,.0f}"
        )
        self.past = PastLabels(lanes, d)
        self.best: Floats | None = None
        """The best constant-rebalanced portfolio so far, `[lane, asset]`."""
        self.gap = np.zeros(lanes)

    @classmethod
    def configure(cls, rules: Rules, options: Mapping[str, Any]) -> Rules:
        # The options on what a table's cells are matter only to its reader.
        rules = super().configure(rules, {n: v for n, v in options.items() if n not in CELLS})
        PastLabels.check_room(rules, "the game portfolio")
        return rules

    @classmethod
    def footprint(cls, rules: Rules) -> int:
        return PastLabels.footprint(rules) + rules.size**2

    @classmethod
    def curve_points(cls, rules: Rules) -> int:
        if rules.rounds * rules.size**2 <= 10**7:
            return PastLabels.SEARCHES
        return PastLabels.SEARCHES // 4

    @classmethod
    def least_block(cls, rules: Rules) -> int:
        return PastLabels.least_block(rules)

    @classmethod
    def loss_range(cls, rules: Rules) -> tuple[float, float]:
        """Measure a round's loss from its best asset's, since scaling a round changes no regret."""
        return 0, -np.log(rules.options.get("floor", FLOOR))

    def check_move(self, move: Any) -> Floats:
        return self.moves.distribution(move)

    def show_nothing(self) -> Floats:
        return frozen(np.full((self.lanes, self.rules.size), 1 / self.rules.size))

    def check_label(self, label: Any) -> Floats:
        y = self.labels.numbers(label)
        if not within(y, LEAST, MOST):
            self.labels.require((y >= LEAST) & (y <= MOST), y)
        if not (legal := keeps_floor(y, self.floor)).all():
            wanted = f"price relatives of which the least is at least {self.floor:g} times the most"
            replace(self.labels, wanted=f"{wanted}, or lower --floor").require(legal, y)
        return frozen(y)

    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        loss = frozen(-np.log(np.vecdot(move, y)))
        return loss, loss

    def comparator_losses(self, instance: None, y: Array, marks: Ints) -> Floats:
        losses = []
        for past in self.past.add(y, marks):
            self.best, self.gap = best_portfolio(past, self.best)
            losses.append(-np.log(self.best[:, None] @ past).sum(axis=2))
        return np.array(losses)

    def rounding(self, rounds: int, loss: Floats) -> float:
        """Allow for the error in a loss near 0, which is the logarithm of a rounded
        number near 1.
        """
        return 1e-14 * rounds

    def figures(self, rounds: int, loss: Floats, best_loss: Floats | None) -> dict[str, Floats]:
        assert best_loss is not None
        with np.errstate(over="ignore"):
            wealth, best = np.exp(-loss), np.exp(-best_loss)
        return {"wealth": wealth, "best_wealth": best, "comparator_gap": self.gap}


def keeps_floor(y: Floats, floor: float) -> Bools:
    """Return whether each round's least price relative is at least `floor` times its largest."""
    return np.asarray(y.min(axis=-1) >= floor * (1 - 1e-12) * y.max(axis=-1))


def best_portfolio(y: Floats, start: Floats | None = None) -> tuple[Floats, Floats]:
    """Return the best constant-rebalanced portfolio for `y[lane, asset, round]`, and its gap.

    The loss is convex, so no portfolio beats w by more than the gap, w·(∇ − min ∇). The search
    begins at `start`, or at the best asset. Each step is Newton's: it finds the best portfolio for
    the parabola that fits the loss at w.
    """
    if start is None:
        start = np.eye(y.shape[1])[np.log(y).sum(axis=2).argmax(axis=1)]
    found, gaps, lanes = start.copy(), np.zeros(len(y)), np.arange(len(y))
    moving = np.ones(len(y), dtype=bool)
    for steps_left in reversed(range(200)):
        w = found[lanes]
        # Another portfolio v loses −Σ ln(1 + v·z) more than w does.
        z = y / (w[:, None] @ y) - 1
        pull = z.sum(axis=2)
        gaps[lanes] = np.maximum(pull.max(axis=1) - np.vecdot(w, pull), 0)
        going = moving & (gaps[lanes] > GAP)
        if not (going.any() and steps_left):
            break
        if not going.all():
            lanes, y, w, z, pull = lanes[going], y[going], w[going], z[going], pull[going]
        v = minimize_on_simplex(z @ z.mT, pull, w)
        # The parabola is a safe guide while no round's wealth falls by more than half.
        length = 0.5 / np.maximum(-(v[:, None] @ z).min(axis=2), 0.5)
        found[lanes] = (1 - length) * w + length * v
        moving = (v != w).any(axis=1)
    return found, gaps

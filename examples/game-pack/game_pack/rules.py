"""Order a stock, learn the demand, and pay for each unit over or short."""

from typing import Any

import numpy as np

from arena import Answer, Floats, Game, Ints, Option, Rules, running_totals


class Newsvendor(Game):
    """A unit left over costs 1, and a unit short costs `shortage`."""

    name = "newsvendor"
    unit = "units at most"
    options = {
        "size": Option("The largest demand.", 20, low=1),
        "shortage": Option("What a unit short costs, where one left over costs 1.", 3.0, high=100),
    }
    references = {"learner": "stock-descent", "adversary": "fickle"}

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes)
        self.stocks = Answer("predict", lanes, (), f"a stock from 0 to {rules.size}")
        self.demands = Answer("reveal", lanes, (), f"a whole demand from 0 to {rules.size}")
        self.totals: Floats | float = 0.0

    def check_move(self, move: Any) -> Floats:
        stock = self.stocks.bounded(move)
        self.stocks.require((stock >= 0) & (stock <= self.rules.size), stock)
        return stock

    def check_label(self, label: Any) -> Ints:
        return self.demands.whole(label, 0, self.rules.size)

    def losses(self, move: Floats, draw: Floats, y: Ints) -> tuple[Floats, Floats]:
        cost = self._cost(move - y)
        return cost, cost  # nothing is drawn, so the sampled loss is the expected one

    def comparator_losses(self, instance: None, y: Ints, marks: Ints) -> Floats:
        """Regret is against the best fixed stock, which is always a whole number."""
        costs = self._cost(np.arange(self.rules.size + 1) - y[..., None])
        totals = running_totals(self.totals, costs, marks)
        self.totals = totals[-1]
        return totals

    def _cost(self, surplus: Any) -> Floats:
        return np.asarray(np.maximum(surplus, -self.rules.options["shortage"] * surplus), float)

"""Two learners and an adversary for the newsvendor game."""

from math import sqrt

from arena import Adversary, Guarantee, Learner


class LastDemand(Learner):
    """Order what was wanted yesterday. A demand that swings makes its regret linear."""

    game = "newsvendor"
    stock = 0

    def predict(self, x: None) -> float:
        return self.stock

    def update(self, x: None, y: int) -> None:
        self.stock = y


class StockDescent(Learner):
    """Gradient descent on the stock: order less after a surplus, and more after a shortage.

    Zinkevich (2003). With stocks up to D and slopes up to G, regret is at most D G sqrt(T) / 2.
    """

    game = "newsvendor"

    def start(self) -> None:
        self.radius = self.stock = self.rules.size / 2
        self.steepest = max(1, self.rules.options["shortage"])
        self.eta = self.radius / (self.steepest * sqrt(self.rules.rounds))

    def predict(self, x: None) -> float:
        return self.stock

    def update(self, x: None, y: int) -> None:
        slope = 1 if self.stock > y else -self.rules.options["shortage"]
        self.stock = min(max(self.stock - self.eta * slope, 0), self.rules.size)

    def guarantee(self) -> Guarantee:
        return Guarantee(self.radius * self.steepest * sqrt(self.rules.rounds))


class Fickle(Adversary):
    """Want everything or nothing, whichever costs the learner more."""

    game = "newsvendor"

    def reveal(self, x: None, shown: float) -> int:
        short = self.rules.options["shortage"] * (self.rules.size - shown)
        return self.rules.size if short > shown else 0

"""Online gradient descent on the squared error."""

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..parameters import positive
from .hindsight import BestInBall


class GradientDescent(LaneLearner):
    """Step against the gradient of this round's error, and stay within ‖w‖ ≤ radius.

    Zinkevich (2003). The comparator is the best linear model in that ball, of radius U. With
    S = Σ ‖gradient‖², a fixed rate loses at most U² / (2 eta) + eta S / 2 more. The default rate,
    U sqrt(2 / S), needs neither the horizon nor the data's scale, and loses at most
    2 U sqrt(2 S) more, which grows as sqrt(T).

    >>> play_match(GradientDescent, "drifting-line", rounds=500, repeat=10).regret < 0
    True
    """

    game = "regression"

    def __init__(self, eta: float | None = None, radius: float = 2.0) -> None:
        self.eta = positive("eta", eta)
        self.radius = positive("radius", radius)

    def start(self) -> None:
        self.w = np.zeros((self.lanes, self.rules.size))
        self.squares = self.zeros()  # S
        self.best = BestInBall(self.lanes, self.rules.size, self.radius)

    def predict(self, x: Floats) -> Floats:
        self.fit: Floats = np.asarray(np.vecdot(self.w, x))
        return self.fit

    def update(self, x: Floats, y: Floats) -> None:
        gradient = 2 * (self.fit - y)[:, None] * x
        self.squares += np.vecdot(gradient, gradient)
        eta = self.eta or self.radius * np.sqrt(2 / (self.squares[:, None] + 1e-300))
        self.w -= eta * gradient
        self.w /= np.maximum(1, np.sqrt(np.vecdot(self.w, self.w)) / self.radius)[:, None]
        self.best.add(x, y)

    def guarantee(self) -> Guarantee:
        if self.eta is None:
            regret = 2 * self.radius * np.sqrt(2 * self.squares)
        else:
            regret = self.radius**2 / (2 * self.eta) + self.eta * self.squares / 2
        return Guarantee(self.best.loss() + regret, on="expected_loss")

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        mind = {"coefficients": self.w[0].copy()}
        if points is not None:
            mind["scores"] = points @ self.w[0]
        return mind

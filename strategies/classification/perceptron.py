"""The Perceptron, the first online learner."""

import numpy as np

from arena import Floats, Guarantee, Ints, Vectors

from .additive import Additive


class Perceptron(Additive):
    """After a mistake, add y · x to the weights.

    Rosenblatt (1958), Novikoff (1962). If ‖x‖ ≤ R, then for every u with total hinge loss L,
    mistakes are at most L + R ‖u‖ sqrt(L) + R² ‖u‖². With a margin γ, that is (R / γ)².

    >>> result = play_match(Perceptron, "basis-vectors", size=8, rounds=50, repeat=1)
    >>> result.mistakes, round(result.bound, 9)
    (8.0, 8.0)
    """

    def update(self, x: Vectors, y: Ints) -> None:
        mistaken = y * self.score <= 0
        self.f.add(np.where(mistaken, y, 0.0), x)  # after a mistake, w += y · x
        self.hindsight.add(x, y)

    def guarantee(self) -> Guarantee:
        def bound(r2: Floats, norm2: Floats, hinge: Floats, hinge2: Floats) -> Floats:
            return hinge + np.sqrt(r2 * norm2 * hinge) + r2 * norm2

        return Guarantee(self.hindsight.least(bound), on="mistakes")

"""The comparator in gradient descent's bound. No learner predicts with it."""

import numpy as np

from arena import Floats

BLOCK = 32
BISECTIONS = 50


class BestInBall:
    """The least squared error, on the examples so far, of a linear model with ‖u‖ ≤ radius."""

    def __init__(self, lanes: int, size: int, radius: float) -> None:
        self.radius = radius
        self.moments = np.zeros((lanes, size + 1, size + 1))  # Σ z zᵀ, for z = (x, y)
        self.waiting: list[Floats] = []

    def add(self, x: Floats, y: Floats) -> None:
        """Take in one example."""
        self.waiting.append(np.concatenate([x, y[:, None]], axis=1))
        if len(self.waiting) == BLOCK:
            self._take_in()

    def loss(self) -> Floats:
        """Return the least total squared error of any weight vector in the ball."""
        self._take_in()
        spread, axes = np.linalg.eigh(self.moments[:, :-1, :-1])
        spread = spread.clip(min=0)
        b = (self.moments[:, -1:, :-1] @ axes)[:, 0]
        # The best u is a ridge solution: raise its penalty until it fits into the ball.
        high = np.linalg.norm(b, axis=1, keepdims=True) / self.radius + 1e-100
        low = high * 1e-15
        for _ in range(BISECTIONS):
            middle = np.sqrt(low) * np.sqrt(high)
            fits = np.linalg.norm(b / (spread + middle), axis=1, keepdims=True) <= self.radius
            low, high = np.where(fits, low, middle), np.where(fits, middle, high)
        u = b / (spread + high)
        return np.asarray(self.moments[:, -1, -1] + np.vecdot(u, spread * u - 2 * b)).clip(min=0)

    def _take_in(self) -> None:
        if self.waiting:
            rows = np.stack(self.waiting, axis=1)
            self.moments += rows.mT @ rows
            self.waiting = []

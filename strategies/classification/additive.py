"""The base class of the Perceptron and the passive-aggressive learners, which differ in
`update`.
"""

from abc import abstractmethod

from arena import Floats, Ints, LaneLearner, Vectors

from .functions import Weights
from .hindsight import Hindsight
from .kernels import Gaussian, Linear, zero_for


class Additive(LaneLearner):
    """Scores with f(x) = w·x, where w is a sum of past examples.

    `f.add(step, x)` does w += step · x, or with a kernel f += step · k(x, ·).
    """

    game = "classification"
    sparse = True
    kernel: Linear | Gaussian = Linear()

    def start(self) -> None:
        self.f = zero_for(self, self.kernel)
        self.hindsight = Hindsight(self.kernel, self.lanes, self.rules.size, self.rules.nonzeros)

    def predict(self, x: Vectors) -> Floats:
        self.score = self.f(x)
        return self.score

    @abstractmethod
    def update(self, x: Vectors, y: Ints) -> None:
        """Add to f, and show the example to `hindsight`."""

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        if points is not None:
            return {"scores": self.f.at(points)}
        return {"coefficients": self.f.w[0].copy()} if isinstance(self.f, Weights) else {}

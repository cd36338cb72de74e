"""What the Perceptron and the passive-aggressive learners share."""

from abc import abstractmethod

from arena import Floats, LaneLearner

from .hindsight import Hindsight
from .kernels import Gaussian, Linear, check_room


class Additive(LaneLearner):
    """Scores with w·x, and learns by w += tau · y · x. With a kernel, f += tau · y · k(x, ·)."""

    game = "classification"
    kernel: Linear | Gaussian = Linear()

    def start(self) -> None:
        check_room(self.kernel, self)
        self.f = self.kernel.zero(self.lanes, self.rules.size)
        self.hindsight = Hindsight(self.kernel, self.lanes, self.rules.size)

    def predict(self, x: Floats) -> Floats:
        self.score = self.f(x)
        return self.score

    @abstractmethod
    def tau(self, margin: Floats, x: Floats) -> Floats:
        """The size of the step, given the margin y · score."""

    def update(self, x: Floats, y: Floats) -> None:
        # A lone game, such as a data file, is much quicker for skipping the rounds without a step.
        if self.lanes > 1 or y.item() * self.score.item() < 1:
            self.f.add(self.tau(y * self.score, x) * y, x)
        self.hindsight.add(x, y)

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        return {} if points is None else {"scores": self.f.at(points)}

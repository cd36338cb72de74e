"""The reduction that lets every learner of `experts` play `binary` too."""

import numpy as np

from arena.rules.arrays import Floats, Ints, frozen
from arena.rules.guarantee import Guarantee
from arena.rules.players import LaneLearner
from arena.rules.registry import GAMES


class ExpertsInBinary(LaneLearner):
    """Lets a learner of `experts` play `binary`: each hypothesis is an expert that pays |h(x) − y|.

    Args:
        learner: The learner of `experts`.
        observes: True if that learner wants to be told the draws.
    """

    def __init__(self, learner: LaneLearner, observes: bool) -> None:
        self.learner = learner
        self.observes = observes

    def start(self) -> None:
        self.experts = GAMES["experts"](self.rules, self.lanes)
        self.weights = self.experts.show_nothing()
        self.x: Ints | None = None
        self.learner.start()

    def predict(self, x: Ints) -> Floats:
        if x is not self.x:
            self.x, self.answers = x, x.astype(float)
        self.weights = self.experts.check_move(self.learner.predict(None))
        return np.asarray(np.einsum("li,li->l", self.weights, self.answers))

    def update(self, x: Ints, y: Ints) -> None:
        self.learner.update(None, frozen((x != y[:, None]).astype(float)))

    def observe_draw(self, draw: Ints) -> None:
        if self.observes:  # the referee drew a bit; the learner expects an expert who gave it
            odds = self.weights * (self.answers == draw[:, None])
            odds /= np.maximum(odds.sum(axis=1, keepdims=True), 1e-300)
            self.learner.observe_draw(self.experts.draw(odds, self.rng))

    def finish(self) -> None:
        self.learner.finish()

    def guarantee(self) -> Guarantee | None:
        return self.learner.guarantee()

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        return {"weights": self.weights[0], **self.learner.mind(points)}

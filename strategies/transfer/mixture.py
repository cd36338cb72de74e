"""What HomOTL and CDOL share: a weighted vote of an old classifier h and a new one, f."""

from abc import abstractmethod

import numpy as np

from arena import Floats, Ints, LaneLearner, Vectors

from ..classification.functions import Classifier, Function
from ..classification.kernels import KernelName, kernel_named, zero_for
from ..classification.passive_aggressive import pa1_tau
from ..parameters import positive
from ..softmin import softmin
from .source import squared_error

ETA = 1 / 2
"""The largest rate at which the squared error is exp-concave."""


class Mixture(LaneLearner):
    """HomOTL-I's rule. Arrays `[lane, 2]` hold the figure of h, then that of f."""

    game = "classification"
    sparse = True
    h: Classifier
    eta = ETA

    def __init__(self, c: float, width: float, kernel: KernelName) -> None:
        self.c = positive("c", c)
        self.kernel = kernel_named(kernel, width)

    def start(self) -> None:
        self.f = zero_for(self, self.kernel)
        self.losses = self.zeros(2)  # the weights themselves would underflow

    @abstractmethod
    def old_scores(self, x: Vectors) -> Floats:
        """Return the old classifier's score h(x) in each lane."""

    def vote(self, scores: Floats) -> Floats:
        """Turn a score into a vote, Π(score) − 1/2."""
        return np.asarray(scores.clip(-1, 1) / 2)

    def loss(self, scores: Floats, y: Ints) -> Floats:
        """Return the loss by which h and f are weighted."""
        return squared_error(scores, y)

    def trust(self) -> Floats:
        """Return the weights of h and f, which fall exponentially with their losses."""
        return softmin(self.eta * self.losses)

    def predict(self, x: Vectors) -> Floats:
        self.scores = np.column_stack([self.old_scores(x), self.f(x)])
        return np.asarray((self.trust() * self.vote(self.scores)).sum(axis=1))

    def update(self, x: Vectors, y: Ints) -> None:
        self.losses += self.loss(self.scores, y[:, None])
        self.learn(self.f, self.scores[:, 1], x, y)

    def learn(self, f: Function, score: Floats, x: Vectors, y: Ints) -> None:
        """Take a PA-I step on f's own hinge loss, and not on the mixture's."""
        f.add(pa1_tau(self.c, y * score, self.kernel.diagonal(x)) * y, x)

    def mixture_bound(self) -> Floats:
        """Return the mistake bound 4 min(Σ_h, Σ_f) + 8 ln 2, where Σ is a total loss."""
        return np.asarray(4 * (self.losses.min(axis=1) + np.log(2) / ETA))

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        trust = self.trust()[0]
        if points is None:
            return {"trust": trust}
        source, target = self.h.at(points), self.f.at(points)
        scores = trust[0] * self.vote(source) + trust[1] * self.vote(target)
        return {"scores": scores, "source": source, "target": target, "trust": trust}

"""The domain and the loss of the game `convex`, for its referee and its players alike."""

from math import sqrt

import numpy as np

from arena.rules.arrays import Floats
from arena.rules.simplex import project_on_simplex
from arena.rules.values import Rules

DOMAINS = ("ball", "cube", "simplex")
LOSSES = ("linear", "quadratic", "absolute")


class ConvexProblem:
    """What the rules of `convex` mean. The methods take one vector, or one for each lane."""

    domain: str
    loss: str
    labels: str
    """The set that y must lie in: the ball for the linear loss, and otherwise the domain."""
    centre: Floats
    """c, the middle of the domain."""
    radius: float
    """ρ: no point of the domain is farther than this from the centre."""
    diameter: float
    """D: no two points of the domain are farther apart."""
    lipschitz: float
    """G: no gradient is longer."""

    def __init__(self, rules: Rules) -> None:
        d = rules.size
        self.domain = rules.options.get("domain", DOMAINS[0])
        self.loss = rules.options.get("loss", LOSSES[0])
        self.labels = "ball" if self.loss == "linear" else self.domain
        self.centre = np.full(d, 1 / d if self.domain == "simplex" else 0.0)
        # A simplex of one point is measured as one of two, so that no rate is 0.
        self.radius, self.diameter = {
            "ball": (1.0, 2.0),
            "cube": (sqrt(d), 2 * sqrt(d)),
            "simplex": (sqrt(1 - 1 / max(d, 2)), sqrt(2)),
        }[self.domain]
        self.lipschitz = {"linear": 1.0, "quadratic": self.diameter, "absolute": sqrt(d)}[self.loss]

    def project(self, v: Floats) -> Floats:
        """The nearest point of the domain."""
        return _nearest(self.domain, v)

    def nearest_label(self, v: Floats) -> Floats:
        """The nearest vector that the adversary may reveal."""
        return _nearest(self.labels, v)

    def value(self, w: Floats, y: Floats) -> Floats:
        """The loss of the point w."""
        if self.loss == "linear":
            return np.asarray(np.vecdot(w, y))
        if self.loss == "quadratic":
            return np.asarray(np.vecdot(w - y, w - y) / 2)
        return np.asarray(np.abs(w - y).sum(axis=-1))

    def gradient(self, w: Floats, y: Floats) -> Floats:
        """The gradient of the loss at w; at a kink of the absolute loss it is 0."""
        if self.loss == "linear":
            return y
        return w - y if self.loss == "quadratic" else np.sign(w - y)

    def lowest(self, s: Floats) -> Floats:
        """The point w of the domain with the least s·w."""
        if self.domain == "simplex":
            return np.asarray(np.arange(s.shape[-1]) == s.argmin(axis=-1, keepdims=True), float)
        if self.domain == "cube":
            return np.asarray(np.sign(-s))
        length = np.sqrt(np.vecdot(s, s))[..., None]
        return np.asarray(-s / np.where(length > 0, length, 1))


def _nearest(shape: str, v: Floats) -> Floats:
    v = np.asarray(v, dtype=float)
    if shape == "ball":
        return np.asarray(v / np.maximum(1, np.sqrt(np.vecdot(v, v)))[..., None])
    return v.clip(-1, 1) if shape == "cube" else project_on_simplex(v)

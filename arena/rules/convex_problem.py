"""The domain and the loss of the game `convex`, which its referee and its players both use."""

from math import sqrt

import numpy as np

from arena.rules.arrays import Floats
from arena.rules.simplex import project_on_simplex
from arena.rules.values import Rules

DOMAINS = ("ball", "cube", "simplex")
LOSSES = ("linear", "quadratic", "absolute")


class ConvexProblem:
    """The geometry of a game of `convex`: its domain, its loss and the constants of its theorems.

    The methods take one vector, or an array with a vector for each lane.

    Args:
        rules: The rules of the match. In a strategy, pass `self.rules`.

    >>> problem = ConvexProblem(Rules("convex", rounds=100, size=2, options={"domain": "ball"}))
    >>> problem.diameter, problem.lipschitz
    (2.0, 1.0)
    >>> problem.project(np.array([3.0, 4.0]))
    array([0.6, 0.8])
    """

    domain: str
    """The set that the learner's point lies in: "ball", "cube" or "simplex"."""
    loss: str
    """The kind of loss: "linear", "quadratic" or "absolute"."""
    labels: str
    """The set that y must lie in: the ball for the linear loss, and otherwise the domain."""
    centre: Floats
    """The middle of the domain, c."""
    radius: float
    """The greatest distance ρ of a point of the domain from the centre."""
    diameter: float
    """The greatest distance D between two points of the domain."""
    lipschitz: float
    """The greatest length G of a gradient."""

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
        """Return the point of the domain that is nearest to the vector `v`."""
        return _nearest(self.domain, v)

    def nearest_label(self, v: Floats) -> Floats:
        """Return the vector nearest to `v` that the adversary may reveal."""
        return _nearest(self.labels, v)

    def value(self, w: Floats, y: Floats) -> Floats:
        """Return the loss of the point `w` when the adversary reveals `y`."""
        if self.loss == "linear":
            return np.asarray(np.vecdot(w, y))
        if self.loss == "quadratic":
            return np.asarray(np.vecdot(w - y, w - y) / 2)
        return np.asarray(np.abs(w - y).sum(axis=-1))

    def gradient(self, w: Floats, y: Floats) -> Floats:
        """Return the gradient at `w` of the loss for `y`. It is 0 at a kink of the
        absolute loss.
        """
        if self.loss == "linear":
            return y
        return w - y if self.loss == "quadratic" else np.sign(w - y)

    def lowest(self, s: Floats) -> Floats:
        """Return the point w of the domain that minimizes the product of w with the vector `s`."""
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

"""Learners that step against the gradient, and project back into the domain."""

from math import sqrt
from typing import Literal

import numpy as np

from arena import Floats, Guarantee

from ..parameters import positive
from .learner import PointLearner


class GradientDescent(PointLearner):
    """Step against this round's gradient, and project back into the domain.

    Zinkevich (2003). Let ρ be the largest distance from the centre, D the diameter and G the
    longest gradient. The `schedule` sets the rate. `fixed` is `eta`, by default ρ / (G sqrt T),
    for regret ρ G sqrt T. `anytime` is D / (G sqrt(2t)), for D G sqrt(2t). `strong` is 1 / t: on
    the quadratic loss, which is strongly convex, regret is at most D² (1 + 1/2 + ... + 1/t) / 2
    (Hazan, Agarwal and Kale, 2007).

    >>> match = play_match("gradient-descent", "orthogonal", rounds=100)
    >>> round(match.regret, 6), round(match.bound, 6)
    (10.0, 10.0)
    """

    def __init__(
        self, eta: float | None = None, schedule: Literal["fixed", "anytime", "strong"] = "fixed"
    ) -> None:
        if schedule not in ("fixed", "anytime", "strong"):
            raise ValueError(f"schedule must be fixed, anytime or strong, not {schedule}")
        if eta is not None and schedule != "fixed":
            raise ValueError(f"eta is a fixed rate; leave out either it or schedule={schedule}")
        self.given_eta = positive("eta", eta)
        self.schedule = schedule

    def start(self) -> None:
        super().start()
        self.rates = 0.0  # their sum so far

    def rate(self) -> float:
        """Return the step size: the one that was given, or else radius / (G sqrt(T))."""
        problem = self.problem
        if self.schedule == "strong":
            return 1 / self.t
        if self.schedule == "anytime":
            return problem.diameter / (problem.lipschitz * sqrt(2 * self.t))
        return self.given_eta or problem.radius / (problem.lipschitz * sqrt(self.rules.rounds))

    def predict(self, x: None) -> Floats:
        return self.w

    def update(self, x: None, y: Floats) -> None:
        self.t += 1
        eta = self.rate()
        self.w = self.problem.project(self.w - eta * self.problem.gradient(self.w, y))
        self.rates += eta

    def guarantee(self) -> Guarantee:
        problem = self.problem
        if self.schedule == "anytime":
            return Guarantee(problem.diameter * problem.lipschitz * sqrt(2 * self.t))
        steps = problem.lipschitz**2 * self.rates / 2
        if self.schedule == "fixed":
            return Guarantee(problem.radius**2 / (2 * self.rate()) + steps)
        cause = "the rate 1 / t needs a strongly convex loss; add --loss quadratic"
        return Guarantee(steps, void=problem.loss != "quadratic", void_because=cause)


class Adagrad(PointLearner):
    """Gradient descent whose rate shrinks with the gradients that it has really met.

    McMahan and Streeter (2010); Duchi, Hazan and Singer (2011). This is the form with one rate
    for all coordinates, D / sqrt(2Q), where D is the diameter and Q adds up the squared lengths
    of the gradients, this round's included. Regret is at most D sqrt(2Q).

    >>> play_match("adagrad", "contrarian", rounds=50).bound
    20.0
    """

    def start(self) -> None:
        super().start()
        self.squares = self.zeros()  # Q

    def predict(self, x: None) -> Floats:
        return self.w

    def update(self, x: None, y: Floats) -> None:
        g = self.problem.gradient(self.w, y)
        self.squares += np.vecdot(g, g)
        # While Q is 0 so is the gradient, and any rate leaves the point where it is.
        eta = self.problem.diameter / np.sqrt(2 * np.where(self.squares > 0, self.squares, 1))
        self.w = self.problem.project(self.w - eta[:, None] * g)

    def guarantee(self) -> Guarantee:
        return Guarantee(self.problem.diameter * np.sqrt(2 * self.squares))


class OptimisticDescent(PointLearner):
    """Gradient descent that bets on the last gradient coming again, and steps ahead of it.

    Chiang and colleagues (2012); Rakhlin and Sridharan (2013). V starts at 4G², where G is the
    longest gradient, and adds up the squared changes of the gradient. With the rate
    D / sqrt(2V), regret is at most D sqrt(2V): a constant, if the gradient never changes.

    >>> round(play_match("optimistic-descent", "noisy-point:noise=0", rounds=1000).bound, 2)
    5.83
    """

    def start(self) -> None:
        super().start()
        self.z = self.w  # where plain gradient descent would stand
        self.guess = np.zeros_like(self.w)
        self.variation = self.zeros() + 4 * self.problem.lipschitz**2  # V

    def predict(self, x: None) -> Floats:
        self.eta = self.problem.diameter / np.sqrt(2 * self.variation)[:, None]
        self.w = self.problem.project(self.z - self.eta * self.guess)
        return self.w

    def update(self, x: None, y: Floats) -> None:
        g = self.problem.gradient(self.w, y)
        self.z = self.problem.project(self.z - self.eta * g)
        self.variation += np.vecdot(g - self.guess, g - self.guess)
        self.guess = g

    def guarantee(self) -> Guarantee:
        return Guarantee(self.problem.diameter * np.sqrt(2 * self.variation))

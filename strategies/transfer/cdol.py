"""CDOL, which follows a drifting concept by treating its own past as the source."""

import numpy as np

from arena import Floats, Guarantee, Ints, Vectors

from ..classification.functions import Function, Lanes
from ..classification.hindsight import Hindsight
from ..classification.kernels import KernelName, zero_for
from ..classification.passive_aggressive import pa1_bound
from ..parameters import positive
from .mixture import Mixture


class Cdol(Mixture):
    """Run HomOTL-I in windows, with the better classifier of the last window as the source.

    Zhao, Hoi, Wang and Li (2014). Every `period` rounds, the window closes if a PA-I that began
    a period ago erred less in it than one that began two ago; with `adaptive=false` it always
    closes. Mistakes are at most PA-I's bound on the first window, plus HomOTL-I's on each other.

    >>> play_match(Cdol, "drifting", rounds=100, repeat=5).verdict
    'held'
    """

    slowness = 2  # This learner is slow, so the worst-case search plays fewer games.
    h: Function

    def __init__(
        self,
        c: float = 5.0,
        width: float = 8.0,
        kernel: KernelName = "gaussian",
        period: int = 30,
        adaptive: bool = True,
    ) -> None:
        super().__init__(c, width, kernel)
        self.period, self.adaptive = positive("period", period), adaptive

    def start(self) -> None:
        super().start()
        self.h, self.older, self.younger = (zero_for(self, self.kernel) for _ in range(3))
        self.losses[:, 0] = np.inf  # the first window has no source to trust
        self.older_behind = self.zeros()
        self.t = 0
        self.first_window = np.ones(self.lanes, dtype=bool)
        self.hindsight = Hindsight(self.kernel, self.lanes, self.rules.size, self.rules.nonzeros)
        self.closed_bounds = self.zeros()

    def old_scores(self, x: Vectors) -> Floats:
        return self.h(x)

    def update(self, x: Vectors, y: Ints) -> None:
        super().update(x, y)
        if self.first_window.any():
            self.hindsight.add(x, y * self.first_window)
        if self.adaptive:
            for f, sign in (self.older, 1), (self.younger, -1):
                score = f(x)
                self.older_behind += sign * ((score >= 0) != (y > 0))
                self.learn(f, score, x, y)
        self.t += 1
        if self.t % self.period == 0:
            self.close(self.older_behind > 0 if self.adaptive else np.ones(self.lanes, dtype=bool))
            self.older, self.younger = self.younger, zero_for(self, self.kernel)
            self.older_behind = self.zeros()

    def close(self, lanes: Lanes) -> None:
        """End the current window in these lanes, and begin the next."""
        self.closed_bounds += lanes * self.window_bound()
        self.h.take(self.f, lanes & (self.losses[:, 1] < self.losses[:, 0]))
        self.f.clear(lanes)
        self.losses[lanes] = 0
        self.first_window &= ~lanes

    def window_bound(self) -> Floats:
        """Return the mixture's bound for the current window, or 0 in the first window."""
        return np.where(self.first_window, 0, self.mixture_bound())

    def guarantee(self) -> Guarantee:
        first = pa1_bound(self.c, self.hindsight)
        return Guarantee(first + self.closed_bounds + self.window_bound(), on="mistakes")

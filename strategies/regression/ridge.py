"""Least squares on the past, with a penalty on the size of the weights."""

from dataclasses import replace

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..parameters import positive


class _LeastSquares(LaneLearner):
    """Keeps w = A⁻¹ b, where A = penalty · I + Σ x xᵀ and b = Σ y x.

    A⁻¹ is held as root · rootᵀ (Potter's form), which rounding cannot make indefinite.
    """

    game = "regression"

    def __init__(self, penalty: float = 1.0) -> None:
        self.penalty = positive("penalty", penalty)

    def start(self) -> None:
        size = self.rules.size
        self.w = np.zeros((self.lanes, size))
        self.root = np.tile(np.eye(size) / np.sqrt(self.penalty), (self.lanes, 1, 1))
        self.best = self.zeros()  # P: the least of Σ (u·x − y)² + penalty · ‖u‖²
        self.log_det = self.zeros()  # D = ln det(A / penalty)
        self.largest_label = self.zeros()

    def look(self, x: Floats) -> None:
        """Work out the fit r = w·x, and q = xᵀ A⁻¹ x, which says how new x is."""
        self.whitened = (x[:, None] @ self.root)[:, 0]
        self.r, self.q = np.vecdot(self.w, x), np.vecdot(self.whitened, self.whitened)

    def update(self, x: Floats, y: Floats) -> None:
        error, growth = y - self.r, 1 + self.q
        gain = (self.root @ self.whitened[..., None])[..., 0]  # A⁻¹ x
        self.w += gain * (error / growth)[:, None]
        self.root -= (gain / (growth + np.sqrt(growth))[:, None])[..., None] * self.whitened[
            :, None
        ]
        self.best += error**2 / growth
        self.log_det += np.log1p(self.q)
        self.largest_label = np.maximum(self.largest_label, np.abs(y))

    def over_penalized_line(self, excess: Floats) -> Guarantee:
        """A bound on regret; or on the loss, if the match has another comparator than P."""
        if self.rules.comparator == "ridge" and self.penalty == 1:
            return Guarantee(excess)
        return Guarantee(self.best + excess, on="expected_loss")


class Ridge(_LeastSquares):
    """Predict with the ridge regression of the rounds so far.

    Azoury and Warmuth (2001). Let P be the least penalized loss in hindsight and
    D = ln det(A / penalty), which grows as d ln T. The loss is at most P + D times the largest
    squared error. With `clip=Y`, predictions stay within ±Y, and if the labels do too, the loss
    is at most P + 4 Y² D.

    >>> play_match(Ridge, "noisy-line", rounds=200, repeat=10).verdict
    'held'
    """

    def __init__(self, penalty: float = 1.0, clip: float | None = None) -> None:
        super().__init__(penalty)
        self.clip = positive("clip", clip)

    def start(self) -> None:
        super().start()
        self.largest_error = self.zeros()

    def predict(self, x: Floats) -> Floats:
        self.look(x)
        return self.clipped(self.r)

    def clipped(self, fit: Floats) -> Floats:
        """Return the fit, cut off at ±`clip` if that was given."""
        return fit if self.clip is None else fit.clip(-self.clip, self.clip)

    def update(self, x: Floats, y: Floats) -> None:
        super().update(x, y)
        self.largest_error = np.maximum(self.largest_error, np.abs(y - self.r))

    def guarantee(self) -> Guarantee:
        if self.clip is None:
            return self.over_penalized_line(self.largest_error**2 * self.log_det)
        return replace(
            self.over_penalized_line(4 * self.clip**2 * self.log_det),
            void=self.largest_label > self.clip,
            void_because=f"a label of size {self.largest_label.max():.6g} lies outside ±clip, "
            f"which is {self.clip:g}",
        )

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        mind = {"coefficients": self.w[0].copy()}
        if points is not None:
            mind["scores"] = self.clipped(points @ self.w[0])
        return mind


class VovkAzouryWarmuth(_LeastSquares):
    """Ridge regression that counts the new x before it predicts, and so hedges on novel ones.

    Vovk (2001), Azoury and Warmuth (2001). With P and D as for ridge and labels within ±Y, the
    loss is at most P + Y² D: a quarter of ridge's extra term, and Y need not be known.

    >>> play_match(VovkAzouryWarmuth, "contrarian", rounds=200, repeat=10).verdict
    'held'
    """

    def predict(self, x: Floats) -> Floats:
        self.look(x)
        return np.asarray(self.r / (1 + self.q))

    def guarantee(self) -> Guarantee:
        return self.over_penalized_line(self.largest_label**2 * self.log_det)

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        mind = {"coefficients": self.w[0].copy()}
        if points is not None:
            mind["scores"] = points @ self.w[0] / (1 + ((points @ self.root[0]) ** 2).sum(axis=1))
        return mind

"""The rules of `regression`: predict a number from features, and pay the squared error."""

from functools import cached_property
from typing import Any

import numpy as np

from arena.games.vector_game import VectorGame
from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.game import running_totals
from arena.rules.legality import Answer
from arena.rules.options import SIZE, Option
from arena.rules.simplex import minimize_on_simplex
from arena.rules.values import Rules


class Regression(VectorGame):
    """The learner predicts a number from a vector of features, and pays the squared error.

    `rules.comparator` says what regret is measured against.
    """

    name = "regression"
    order = 3
    max_size = 1_000
    options = {
        "size": SIZE,
        "comparator": Option(
            "What regret is measured against: the best line, the best line with a penalty of "
            "its squared length, the best column, or the best convex mix of the columns.",
            "linear",
            choices=("linear", "ridge", "column", "mix"),
        ),
    }
    extra_figures = {"rmse": "root mean squared error", "best_rmse": "the comparator's RMSE"}
    ranges = {"instance": (-1, 1), "reveal": (-1, 1)}
    references = {"learner": "vovk-azoury-warmuth", "adversary": "contrarian"}

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes, "a finite number")
        self.labels = Answer("reveal", lanes, (), "a finite number")
        self.totals: Floats | float = 0.0
        self.label_squares = np.zeros(lanes)

    @classmethod
    def footprint(cls, rules: Rules) -> int:
        return (rules.size + 1) ** 2

    @classmethod
    def curve_points(cls, rules: Rules) -> int:
        if rules.comparator == "column":
            return rules.rounds
        return 100 if rules.size <= 100 else 10

    @cached_property
    def triangle(self) -> Floats:
        """The factor R in the QR factorization of all rows so far. Unlike XᵀX, it loses
        no digits.
        """
        size, comparator = self.rules.size, self.rules.comparator
        if comparator == "ridge":  # the penalty is the error on d more examples, (e_i, 0)
            return np.tile(np.eye(size, size + 1), (self.lanes, 1, 1))
        return np.zeros((self.lanes, 0, size if comparator == "mix" else size + 1))

    @cached_property
    def mix(self) -> Floats:
        """The best convex mix so far. It starts at the best column, and the others join."""
        errors = np.linalg.norm(self.triangle, axis=1)
        return np.asarray(np.arange(self.rules.size) == errors.argmin(axis=1)[:, None], float)

    def check_label(self, label: Any) -> Floats:
        return self.labels.bounded(label)

    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        error = frozen((move - y) ** 2)
        return error, error

    def comparator_losses(self, instance: Floats, y: Array, marks: Ints) -> Floats:
        self.label_squares += np.einsum("rl,rl->l", y, y)
        if self.rules.comparator == "column":
            totals = running_totals(self.totals, (instance - y[..., None]) ** 2, marks)
            self.totals = totals[-1]
            return totals
        if self.rules.comparator == "mix":
            rows, best = instance - y[..., None], self._best_mix
        else:
            rows = np.concatenate([instance, y[..., None]], axis=-1)
            best = self._best_penalized if self.rules.comparator == "ridge" else self._best_line
        losses = []
        for part in np.split(rows.swapaxes(0, 1), marks[:-1] + 1, axis=1):
            stacked = np.concatenate([self.triangle, part], axis=1)
            self.triangle = np.asarray(np.linalg.qr(stacked, mode="r"))
            losses.append(best())
        return np.array(losses)[..., None]

    def rounding(self, rounds: int, loss: Floats) -> Floats:
        """Allow for the error in a residual, which is only as exact as the labels are."""
        error = 1e-13 * np.sqrt(self.label_squares)
        return np.asarray(error * (error + 2 * np.sqrt(loss)))

    def figures(self, rounds: int, loss: Floats, best_loss: Floats | None) -> dict[str, Floats]:
        assert best_loss is not None
        rounds = max(rounds, 1)
        figures = {"rmse": np.sqrt(loss / rounds)}
        if self.rules.comparator != "ridge":  # The ridge comparator's loss includes a penalty.
            figures["best_rmse"] = np.sqrt(best_loss / rounds)
        return figures

    def _best_mix(self) -> Floats:
        """Return the least ‖E w‖² on the simplex, where E holds the columns' errors."""
        a = self.triangle.mT @ self.triangle
        self.mix = minimize_on_simplex(a, np.zeros_like(self.mix), self.mix)
        return np.asarray(((self.triangle @ self.mix[..., None]) ** 2).sum(axis=(1, 2)))

    def _best_penalized(self) -> Floats:
        """Return the least of Σ (u·x − y)² + ‖u‖². The penalty leaves no feature dependent."""
        return np.asarray(self.triangle[:, -1, -1] ** 2)

    def _best_line(self) -> Floats:
        """Return the least of Σ (u·x − y)²."""
        x, y = self.triangle[..., :-1], self.triangle[..., -1:]
        # On columns of one length, the cut-off drops dependent features but not small ones.
        lengths = np.linalg.norm(x, axis=1, keepdims=True)
        x = x / np.where(lengths > 0, lengths, 1)
        if x.shape[1] > x.shape[2] and np.linalg.cond(x[:, :-1], "fro").max() < 1e9:
            return np.asarray(y[:, -1, 0] ** 2)  # no feature is dependent, so R holds the residual
        residual = y - x @ (np.linalg.pinv(x, rcond=1e-11) @ y)
        return np.asarray((residual**2).sum(axis=(1, 2)))

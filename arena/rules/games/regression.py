"""Predict a number from features, and pay the squared error."""

from functools import cached_property
from typing import Any

import numpy as np

from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.game import running_totals
from arena.rules.legality import Answer
from arena.rules.options import SIZE, Option
from arena.rules.values import Rules
from arena.rules.vectors import VectorGame


class Regression(VectorGame):
    name = "regression"
    order = 3
    max_size = 1_000
    options = {
        "size": SIZE,
        "comparator": Option(
            "What regret is measured against.", "linear", choices=("linear", "column")
        ),
    }
    ranges = {"instance": (-1, 1), "reveal": (-1, 1)}
    references = {"learner": "vovk-azoury-warmuth", "adversary": "contrarian"}
    layout = "arena.data.layouts:MEASUREMENTS"
    board = "arena.window.boards.regression:BOARD"
    tactics = "arena.search.games.regression:TACTICS"
    starters = "arena_assets:starters"

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes, "a finite number")
        self.labels = Answer("reveal", lanes, (), "a finite number")
        self.totals: Floats | float = 0.0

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
        """R of the QR factors of all rows [x, y] so far. Unlike XᵀX, it loses no digits."""
        return np.zeros((self.lanes, 0, self.rules.size + 1))

    def check_label(self, label: Any) -> Floats:
        return self.labels.bounded(label)

    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        error = frozen((move - y) ** 2)
        return error, error

    def comparator_losses(self, instance: Floats, y: Array, marks: Ints) -> Floats:
        if self.rules.comparator == "column":
            totals = running_totals(self.totals, (instance - y[..., None]) ** 2, marks)
            self.totals = totals[-1]
            return totals
        rows = np.concatenate([instance, y[..., None]], axis=-1).swapaxes(0, 1)
        parts = np.split(rows, marks[:-1] + 1, axis=1)
        return np.array([self._least_squares(part) for part in parts])[..., None]

    def _least_squares(self, rows: Floats) -> Floats:
        """The loss of the best linear model, once these rows are added."""
        stacked = np.concatenate([self.triangle, rows], axis=1)
        self.triangle = np.asarray(np.linalg.qr(stacked, mode="r"))
        x, y = self.triangle[..., :-1], self.triangle[..., -1:]
        # On columns of one length, the cut-off drops dependent features but not small ones.
        lengths = np.linalg.norm(x, axis=1, keepdims=True)
        x = x / np.where(lengths > 0, lengths, 1)
        if x.shape[1] > x.shape[2] and np.linalg.cond(x[:, :-1], "fro").max() < 1e9:
            return np.asarray(y[:, -1, 0] ** 2)  # no feature is dependent, so R holds the residual
        residual = y - x @ (np.linalg.pinv(x, rcond=1e-11) @ y)
        return np.asarray((residual**2).sum(axis=(1, 2)))

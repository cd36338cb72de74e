"""The rules of `convex`: play a point of a convex set, and pay a convex function of it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from arena.games.past_labels import PastLabels
from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.convex_problem import DOMAINS, LOSSES, ConvexProblem
from arena.rules.errors import UsageError
from arena.rules.game import Game, running_totals
from arena.rules.legality import SLACK, Answer
from arena.rules.options import SIZE, Option
from arena.rules.values import Rules

SHAPES = {
    "ball": "a vector of length at most 1",
    "cube": "each between -1 and 1",
    "simplex": "none below 0 and with a sum of 1",
}
"""The words in which an error says what the coordinates of a point in each set must be."""


class Convex(Game):
    """The learner plays a point w, the adversary reveals a vector y, and the two give the loss.

    `ConvexProblem` holds the domains and the losses. The comparator is the best fixed point.
    """

    name = "convex"
    order = 6
    unit = "dimensions"
    max_size = 10_000
    options = {
        "size": SIZE,
        "domain": Option("The set that the learner's point lies in.", DOMAINS[0], choices=DOMAINS),
        "loss": Option("What a point w pays for the vector y.", LOSSES[0], choices=LOSSES),
    }
    references = {"learner": "gradient-descent", "adversary": "contrarian"}

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes)
        self.problem = problem = ConvexProblem(rules)
        d = rules.size
        self.moves = Answer("predict", lanes, (d,), f"{d} numbers, {SHAPES[problem.domain]}")
        self.labels = Answer("reveal", lanes, (d,), f"{d} numbers, {SHAPES[problem.labels]}")
        self.sums: Floats | float = 0.0
        self.squares: Floats | float = 0.0
        self.round = 0
        self.past = PastLabels(lanes, d)

    @classmethod
    def configure(cls, rules: Rules, options: Mapping[str, Any]) -> Rules:
        rules = super().configure(rules, options)
        if options["loss"] == "absolute":
            if options["domain"] != "cube":
                raise UsageError(
                    "--loss absolute needs --domain cube: the best point is made of medians, "
                    f"which can lie outside the {options['domain']}"
                )
            PastLabels.check_room(rules, "--loss absolute")
        return rules

    @classmethod
    def footprint(cls, rules: Rules) -> int:
        return PastLabels.footprint(rules) if _needs_past(rules) else rules.size

    @classmethod
    def curve_points(cls, rules: Rules) -> int:
        return PastLabels.SEARCHES if _needs_past(rules) else rules.rounds

    @classmethod
    def least_block(cls, rules: Rules) -> int:
        return PastLabels.least_block(rules) if _needs_past(rules) else 1

    @classmethod
    def loss_range(cls, rules: Rules) -> tuple[float, float]:
        problem = ConvexProblem(rules)
        if problem.loss == "linear":
            longest = problem.radius if problem.domain == "cube" else 1
            return -longest, longest
        return 0, problem.diameter**2 / 2 if problem.loss == "quadratic" else 2 * rules.size

    def check_move(self, move: Any) -> Floats:
        w = self.moves.bounded(move)
        return _nearest_or_refuse(self.moves, w, self.problem.project(w), self.problem.domain)

    def check_label(self, label: Any) -> Floats:
        y = self.labels.bounded(label)
        return _nearest_or_refuse(
            self.labels, y, self.problem.nearest_label(y), self.problem.labels
        )

    def show_nothing(self) -> Floats:
        return frozen(np.tile(self.problem.centre, (self.lanes, 1)))

    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        loss = frozen(self.problem.value(move, y))
        return loss, loss

    def comparator_losses(self, instance: None, y: Array, marks: Ints) -> Floats:
        if self.problem.loss == "absolute":
            return np.array([_from_medians(past) for past in self.past.add(y, marks)])[..., None]
        sums = running_totals(self.sums, y, marks)
        self.sums = sums[-1]
        if self.problem.loss == "linear":
            return np.asarray(np.vecdot(self.problem.lowest(sums), sums))[..., None]
        # The best point is the mean, which loses half the sum of squares around it.
        squares = running_totals(self.squares, np.vecdot(y, y), marks)
        rounds = self.round + marks[:, None] + 1
        self.squares, self.round = squares[-1], self.round + len(y)
        around: Floats = squares - np.vecdot(sums, sums) / rounds
        return np.asarray(np.maximum(around, 0) / 2)[..., None]

    def rounding(self, rounds: int, loss: Floats) -> Floats | float:
        """Allow for the error in the best quadratic loss, a difference of two sums of squares."""
        return 1e-13 * self.squares


def fault_of(v: Floats, shape: str) -> str:
    """Return the words that say why a vector is not in the ball, the cube or the simplex.

    >>> fault_of(np.array([3.0, 4.0]), "ball")
    'has length 5'
    """
    if shape == "ball":
        return f"has length {np.linalg.norm(v):.7g}"
    if shape == "simplex" and v.min() >= -SLACK:
        return f"has the sum {v.sum():.7g}"
    return f"holds {v.min() if shape == 'simplex' else v[np.abs(v).argmax()]:.7g}"


def _nearest_or_refuse(answer: Answer, vectors: Floats, nearest: Floats, shape: str) -> Floats:
    """Return the nearest legal vectors if rounding explains the difference, and else refuse."""
    distances = np.abs(vectors - nearest)
    if distances.max() > SLACK:
        stray = vectors[distances.max(axis=1).argmax()]
        replace(answer, wanted=f"{answer.wanted} (this {fault_of(stray, shape)})").refuse(stray)
    return frozen(nearest)


def _needs_past(rules: Rules) -> bool:
    return rules.options.get("loss") == "absolute"


def _from_medians(past: Floats) -> Floats:
    """Return the absolute loss of the best point, which has the median of each coordinate.

    In each coordinate, that loss is the sum of the larger half less the sum of the smaller half.
    """
    half = past.shape[2] // 2
    parted = np.partition(past, half, axis=2)
    return np.asarray((parted[..., past.shape[2] - half :] - parted[..., :half]).sum(axis=(1, 2)))

"""The rules of `binary`: predict a bit, and be compared with the best hypothesis."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from arena.rules.arrays import Array, Bools, Floats, Ints, frozen
from arena.rules.game import Game, running_totals
from arena.rules.hypotheses import named_class
from arena.rules.legality import Answer
from arena.rules.options import Option
from arena.rules.values import Rules


class Binary(Game):
    """The learner gives the probability of a 1, and pays 1 if the drawn bit is not the label.

    The instance is a point of the truth table or, without a table, each hypothesis's answer. Either
    way, the players are given each hypothesis's answer as x.
    """

    name = "binary"
    order = 0
    unit = "hypotheses"
    max_size = 65_536
    options = {
        "hypotheses": Option(
            "The class: constants, thresholds:n, singletons:n, all:n, advice:n, "
            "or a CSV truth table.",
            "constants",
            file=True,
            metavar="CLASS",
        ),
        "realizable": Option("Labels must leave some hypothesis perfect.", False),
    }
    randomized = True
    counts_mistakes = True
    loss_word = "mistakes"
    references = {"learner": "hedge", "adversary": "contrarian"}

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes)
        self.table = rules.hypotheses
        self.points = 0 if self.table is None else self.table.shape[1]
        self.totals: Floats | float = 0.0
        self._checked: Any = self
        self.moves = Answer("predict", lanes, (), "the probability of a 1, between 0 and 1")
        self.labels = Answer("reveal", lanes, (), "the label, 0 or 1")
        self.instances = (
            Answer("instance", lanes, (), f"a point's number, from 0 to {self.points - 1}")
            if self.points
            else Answer("instance", lanes, (rules.size,), f"{rules.size} bits of advice")
        )

    @classmethod
    def configure(cls, rules: Rules, options: Mapping[str, Any]) -> Rules:
        spec = options["hypotheses"]
        if isinstance(spec, str) and not Path(spec).suffix[1:].isalpha():
            table, size = named_class(spec.lower())
        else:
            # Imported late, so that a match without a file does not load the readers.
            from arena.games.binary.truth_tables import read_truth_table

            table = read_truth_table(Path(spec) if isinstance(spec, str | os.PathLike) else spec)
            size = len(table)
        return replace(rules, hypotheses=table, size=size, realizable=options["realizable"])

    @cached_property
    def alive(self) -> Bools:
        """The hypotheses `[lane, hypothesis]` that have made no error, in realizable play."""
        return np.ones((self.lanes, self.rules.size), dtype=bool, order="F")

    @cached_property
    def _only_point(self) -> Ints:
        return frozen(np.zeros(self.lanes, dtype=np.int64))

    @cached_property
    def _only_x(self) -> Ints:
        return frozen(self._answers(self._only_point))

    def random_instance(self, rng: np.random.Generator) -> Ints:
        if self.points == 1:
            return self._only_point
        if self.points:
            return rng.integers(self.points, size=self.lanes)
        return rng.integers(2, size=(self.rules.size, self.lanes)).T

    def check_instance(self, instance: Any) -> Ints:
        if self.points == 1 and instance is self._checked:
            return self._only_point
        checked = self.instances.whole(instance, 0, self.points - 1 if self.points else 1)
        self._checked = instance
        return checked

    def x(self, instance: Ints) -> Ints:
        return self._only_x if self.points == 1 else frozen(self._answers(instance))

    def check_move(self, move: Any) -> Floats:
        return self.moves.unit_interval(move)

    def draw(self, move: Floats, rng: np.random.Generator) -> Ints:
        return frozen((rng.random(self.lanes) < move).astype(np.int64))

    def show_draw(self, move: Floats, draw: Array) -> Floats:
        return frozen(draw.astype(float))

    def show_nothing(self) -> Floats:
        return frozen(np.full(self.lanes, 0.5))

    def check_label(self, label: Any) -> Ints:
        return self.labels.whole(label, 0, 1)

    def allows(self, x: Ints, label: Ints) -> Bools:
        """In realizable play, a label must leave some hypothesis without an error."""
        if not self.rules.realizable:
            return super().allows(x, label)
        return np.asarray((self.alive & (x == label[:, None])).any(axis=1))

    def settle(self, x: Ints, label: Ints) -> Ints:
        if not self.rules.realizable:
            return label
        overruled = ~self.allows(x, label)
        self.overruled += overruled
        y = label ^ overruled
        self.alive &= x == y[:, None]
        return frozen(y)

    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        distance = move - y
        return draw != y, np.abs(distance, out=distance)

    def comparator_losses(self, instance: Ints, y: Array, marks: Ints) -> Floats:
        answers = self._answers(instance[:, :1] if self.points == 1 else instance)
        errors = np.moveaxis(answers, -1, 1) != y[:, None]  # lanes innermost: quick to sum
        totals = running_totals(self.totals, np.ascontiguousarray(errors), marks)
        self.totals = totals[-1]
        return np.moveaxis(totals, 1, -1)

    def _answers(self, instance: Ints) -> Ints:
        """Return each hypothesis's answer to some instances, along a new last axis."""
        if self.table is None:
            return instance
        answers = self.table.take(instance, axis=1)
        return answers.T if instance.ndim == 1 else np.moveaxis(answers, 0, -1)

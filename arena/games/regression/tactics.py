"""The search's tactics for `regression` against the best line.

Features and labels stay between -1 and 1.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import ceil

import numpy as np

from arena.games.regression.forecast_tactics import ForecastTactics
from arena.rules.arrays import Array, Floats
from arena.rules.values import Rules
from arena.search.parameters import Number, Seed, Vector, Whole, size
from arena.search.spaces import Space, Span
from arena.search.tactics import Ledger, Script, Step, Tactic, Tactics
from arena.search.words import listed, percent


class RidgeLedger(Ledger):
    """Keeps the best penalized line so far: w = A⁻¹ Σ y x, where A = I + Σ x xᵀ."""

    def __init__(self, tactics: Tactics, lanes: int) -> None:
        super().__init__(tactics, lanes)
        self.w = np.zeros((lanes, self.rules.size))
        self.inverse = np.tile(np.eye(self.rules.size), (lanes, 1, 1))

    def whitened(self, x: Floats) -> Floats:
        """Return A⁻¹ x for each lane."""
        return np.asarray(np.einsum("lij,lj->li", self.inverse, x))

    def record(self, instance: Floats, x: Floats, shown: Floats, y: Array) -> None:
        pull = self.whitened(x)
        gain = pull / (1 + np.vecdot(pull, x))[:, None]
        self.w += gain * (y - np.vecdot(self.w, x))[:, None]
        self.inverse -= np.einsum("li,lj->lij", gain, pull)


class Features(Tactic):
    """The base of tactics that show features of -1, 0 or 1, times a scale.

    The scale is never below the agreed `smallest`. Only the first of the features are used, up to
    the agreed `share` of them, and the rest are 0.
    """

    scale = Number()

    def instance(self) -> Floats:
        scale = np.maximum(self.scale, self.tactics.agreed["smallest"])
        used = np.arange(self.rules.size) < self.tactics.agreed["share"] * self.rules.size
        return np.asarray(self.signs() * scale[:, None] * used)

    def signs(self) -> Array:
        """Return each lane's features before they are scaled."""
        raise NotImplementedError

    def corner(self, seed: Array) -> Floats:
        """Return a random corner of the cube for each lane."""
        return np.where(self.uniform(seed, self.rules.size) < 0.5, -1.0, 1.0)

    def scaled(self, words: str) -> str:
        """Add the scale, and any unused features, to a description."""
        scale = max(self.scale, self.tactics.agreed["smallest"])
        if (used := ceil(self.tactics.agreed["share"] * self.rules.size)) < self.rules.size:
            words += f", with 0 for each feature after number {used}"
        return words if scale == 1 else f"{words}, scaled by {scale:g}"


class Axes(Features):
    """Shows the first `among` axes in turn."""

    name = "axes"
    among = Whole(size)

    def signs(self) -> Array:
        return np.asarray(np.arange(self.rules.size) == (self.age % self.among)[:, None])

    def describe(self) -> str:
        if self.among == 1:
            return self.scaled("the first axis is shown")
        return self.scaled(f"the first {self.among} axes are shown in turn")


class Corners(Features):
    """Shows a random corner of the cube."""

    name = "corners"
    seed = Seed()

    def signs(self) -> Floats:
        return self.corner(self.seed)

    def describe(self) -> str:
        return self.scaled("a random corner of the cube is shown")


class NovelCorners(Corners):
    """Shows a corner that lies in a direction which the earlier features have explored little."""

    name = "novel"

    def signs(self) -> Floats:
        return np.where(self.ledger.whitened(self.corner(self.seed)) < 0, -1.0, 1.0)

    def describe(self) -> str:
        return self.scaled("a corner of the cube that is unlike the earlier ones is shown")


class OnePoint(Features):
    """Shows the same point in every round."""

    name = "point"
    point = Vector(Number(-1, 1))

    def signs(self) -> Floats:
        return np.asarray(np.round(self.point))

    def describe(self) -> str:
        return self.scaled(f"the point ({listed([round(value) for value in self.point])}) is shown")


class OppositeSign(Tactic):
    """Gives the label 1 when the prediction is below a threshold, and otherwise -1."""

    name = "contradict"
    threshold = Number(-1, 1)

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        return np.where(shown < self.threshold, 1.0, -1.0)

    def describe(self) -> str:
        return f"the label is 1 if the prediction is below {self.threshold:g}, and otherwise -1"


class BeyondBestLine(Tactic):
    """Gives the label, 1 or -1, that adds more to the regret in this round.

    Regret grows by (p − y)² − (r − y)² / (1 + q), for the line's fit r and q = xᵀ A⁻¹ x.
    """

    name = "greedy"

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        hedged = np.vecdot(self.ledger.w, x) / (1 + np.vecdot(self.ledger.whitened(x), x))
        return np.where(shown * (1 + 1e-6) < hedged, 1.0, -1.0)

    def describe(self) -> str:
        return "the label is whichever of 1 and -1 adds more to the regret"


class Level(Tactic):
    """Gives the same label in every round."""

    name = "constant"
    label = Number(-1, 1)

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        return np.asarray(self.label)

    def describe(self) -> str:
        return f"the label is {self.label:g}"


class SignProportion(Tactic):
    """Gives the label 1 in a fixed share of the rounds, and -1 in the others."""

    name = "proportion"
    ones = Number()

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        return np.where(self.evenly(self.ones), 1.0, -1.0)

    def describe(self) -> str:
        return f"{percent(self.ones)} of the labels are 1 and the rest -1"


class OnLine(Tactic):
    """Gives the label that a fixed line predicts."""

    name = "line"
    weights = Vector(Number(-1, 1))

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        return np.asarray(np.vecdot(self.weights, x).clip(-1, 1))

    def describe(self) -> str:
        return f"the label follows the line with the weights ({listed(self.weights)})"


class LineTactics(Tactics):
    """The tactics against the best line, with or without a ridge penalty."""

    shows = (Axes, Corners, NovelCorners, OnePoint)
    plays = (OppositeSign, BeyondBestLine, Level, SignProportion, OnLine)
    ledger = RidgeLedger
    terms = {"smallest": 0.05, "share": 1.0}

    def space(self) -> Space:
        features = Span(-1, 1, (self.rules.size,), unbounded=True)
        return Space(features, Span(-1, 1, unbounded=True), least_size=1)

    def judged(self) -> Rules:
        """Score against ridge: against the plain line, faint features force regret T on
        everyone.
        """
        return replace(self.rules, comparator="ridge")

    def promise(self) -> str:
        return "Features and labels stay between -1 and 1."

    def openings(self) -> Iterator[Script]:
        d, rounds, script = self.rules.size, self.rules.rounds, self.script

        def axes(scale: float, among: int = d) -> Step:
            return Axes.step(scale=max(scale, self.agreed["smallest"]), among=among)

        def novel(scale: float) -> Step:
            return NovelCorners.step(scale=max(scale, self.agreed["smallest"]), seed=0)

        def line(weight: float) -> Step:
            return OnLine.step(weights=[weight] + [0.0] * (d - 1))

        greedy, contrarian = BeyondBestLine.step(), OppositeSign.step(threshold=0.0)
        up, down = Level.step(label=1.0), Level.step(label=-1.0)
        corners, diagonal = (
            Corners.step(scale=1.0, seed=0),
            OnePoint.step(scale=1.0, point=[1.0] * d),
        )
        faint = round(min(1, (d / rounds) ** 0.5), 3)
        yield script(novel(1.0), greedy)
        yield script(corners, contrarian)
        yield script(axes(1.0), greedy)
        yield script(axes(1.0), up)
        yield script(axes(1.0), up, 0.3 * rounds, axes(1.0), down)
        yield script(corners, line(1.0), 0.6 * rounds, corners, line(-1.0))
        yield script(axes(1.0, 1), contrarian, 0.6 * rounds, axes(1.0), greedy)
        yield script(axes(faint), up, -d, axes(1.0), greedy)
        yield script(diagonal, greedy)
        yield script(axes(2 * faint if faint < 0.5 else 1.0), up)
        yield script(axes(1.0), contrarian, 0.7 * rounds, axes(1.0), up)
        yield script(corners, greedy)
        yield script(novel(1.0), contrarian)
        yield script(axes(1.0), SignProportion.step(ones=0.75))
        for scale in (faint, 0.2, 0.5):
            yield script(novel(scale), contrarian, 3 * d, novel(1.0), contrarian)
            yield script(axes(scale), greedy)
            yield script(axes(scale), up, 0.8 * rounds, diagonal, greedy)
            yield script(axes(scale), up, -1, diagonal, greedy)


def regression_tactics(rules: Rules, agreed: Mapping[str, float]) -> Tactics:
    """Return the tactics that suit the comparator of these rules."""
    lines = rules.comparator in ("linear", "ridge")
    return (LineTactics if lines else ForecastTactics)(rules, agreed)


TACTICS = regression_tactics

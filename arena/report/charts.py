"""Lays out the charts of the HTML page. Their lines are SVG that stretches; labels are text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, floor, log10

import numpy as np

from arena.report.traces import Trace, extent
from arena.results.records import Division, MatchRecord
from arena.rules.arrays import Floats, exceeds

SIDE = 1_000
"""A chart's own coordinates run from 0 to this, in whole numbers."""
MOST_POINTS = 100
SHADES = 7


@dataclass(frozen=True)
class Frame:
    """The axes of a chart: from round 0 to `rounds` across, and from `low` to `high` upwards."""

    rounds: float
    low: float
    high: float

    @classmethod
    def around(cls, traces: Sequence[Trace]) -> "Frame":
        """Return axes that hold these curves, with a little space above and below."""
        low, high = extent(traces)
        space = 0.04 * (high - low)
        return cls(max(t.rounds[-1] for t in traces), low - space, high + space)

    def across(self, rounds: float) -> float:
        """Return a round's distance from the left edge, in percent."""
        return round(100 * rounds / self.rounds, 1)

    def down(self, value: float) -> float:
        """Return a value's distance from the top edge, in percent."""
        return round(100 * (self.high - value) / (self.high - self.low), 1)

    def holds(self, value: float | None) -> bool:
        """Return whether a value lies within the vertical axis."""
        return value is not None and self.low <= value <= self.high

    def value_ticks(self, most: int) -> list[float]:
        """Return ticks that cut the vertical axis into at most `most` steps."""
        return ticks(self.low, self.high, most)

    def round_ticks(self, most: int) -> list[float]:
        """Return whole rounds that cut the horizontal axis into at most `most` steps."""
        return ticks(0, self.rounds, most, whole=True)

    def line(self, trace: Trace) -> str:
        """Return the SVG points of a curve."""
        return self.points(trace.rounds, trace.values)

    def band(self, trace: Trace) -> str:
        """Return the SVG points of a curve's 95% band, or nothing if it is too thin to see."""
        if trace.margin.max() < (self.high - self.low) / SIDE:
            return ""
        back = self.points(trace.rounds[::-1], (trace.values - trace.margin)[::-1])
        return f"{self.points(trace.rounds, trace.values + trace.margin)} {back}"

    def half(self) -> str:
        """Return the SVG points of the line T/2, as far as the chart reaches."""
        end = min(self.rounds, 2 * self.high)
        return self.points(np.array([0, end]), np.array([0, end / 2]))

    def points(self, rounds: Floats, values: Floats) -> str:
        """Return SVG points for these values, thinned to at most `MOST_POINTS`."""
        kept = np.linspace(0, len(rounds) - 1, min(len(rounds), MOST_POINTS)).round().astype(int)
        x = SIDE * rounds[kept] / self.rounds
        y = SIDE * (self.high - values[kept]) / (self.high - self.low)
        return " ".join(f"{a:.0f},{b:.0f}" for a, b in zip(x, y, strict=True))


def ticks(low: float, high: float, most: float, whole: bool = False) -> list[float]:
    """Choose round numbers that cut a range into `most` steps or fewer, of 1 or more if `whole`.

    >>> ticks(0, 20, 5), ticks(0, 2, 5, whole=True)
    ([0.0, 5.0, 10.0, 15.0, 20.0], [0.0, 1.0, 2.0])
    """
    least = max((high - low) / most, 1 if whole else 0)
    unit = 10.0 ** floor(log10(least))
    step = next(unit * k for k in (1, 2, 5, 10) if unit * k >= least)
    return [step * i for i in range(ceil(low / step), floor(high / step + 1e-9) + 1)]


@dataclass(frozen=True)
class HeatMap:
    """A grid of matches, with learners down and adversaries across in the order of their ranks.

    `measure` names the figure that colours a cell, and `top` is the value of the darkest shade.
    """

    learners: list[str]
    adversaries: list[str]
    matches: list[list[MatchRecord | None]]
    measure: str
    top: float

    @classmethod
    def of(cls, division: Division) -> "HeatMap":
        """Arrange a division's matches as a grid."""
        learners = [row.name for row in division.learners]
        adversaries = [row.name for row in division.adversaries]
        found = {(match.learner, match.adversary): match for match in division.matches}
        matches = [[found.get((down, across)) for across in adversaries] for down in learners]
        measure = division.traits.ranked_by
        top = max((getattr(match, measure) or 0.0 for match in division.matches), default=0.0)
        return cls(learners, adversaries, matches, measure, top if exceeds(top, 0.0) else 1.0)

    def value(self, match: MatchRecord | None) -> float | None:
        """Return a cell's figure, or None for a match that was forfeited or not played."""
        return None if match is None else getattr(match, self.measure)

    def shade(self, match: MatchRecord | None) -> str:
        """Return a cell's CSS class. Shades go by the square root, to tell small values apart."""
        if (value := self.value(match)) is None:
            return "unplayed" if match is None else "forfeit"
        if value < -1e-9:
            return "below"
        return f"s{min(SHADES - 1, int(SHADES * (abs(value) / self.top) ** 0.5))}"

    def edges(self) -> list[float]:
        """Return the value at which each shade starts."""
        return [self.top * (shade / SHADES) ** 2 for shade in range(SHADES)]

    def shades(self) -> set[str]:
        """Return the CSS classes that the grid uses."""
        return {self.shade(match) for row in self.matches for match in row}

    def strokes(self) -> dict[str, str]:
        """Return an SVG path for each shade, to draw a grid that is too large to be a table."""
        paths: dict[str, list[str]] = {}
        for y, row in enumerate(self.matches):
            x = 0
            for shade, run in groupby(map(self.shade, row)):
                length = len(list(run))
                paths.setdefault(shade, []).append(f"M{x} {y}h{length}")
                x += length
        return {shade: "".join(path) for shade, path in paths.items()}

"""Provides a pen that records what it draws, as lines through points that may be filled."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from math import cos, pi, sin
from typing import NamedTuple

Point = tuple[float, float]

SIZE = 140
"""A picture is a square of this side, whose origin is its middle; y points down."""
EDGE = 3.0

_THEME = tomllib.loads(files("arena_assets").joinpath("theme.toml").read_text("utf-8"))["colours"]
INK, WHITE, SHADE, GOLD = (_THEME[name] for name in ("ink", "panel", "shade", "gold"))
BLUE, SKY, PALE = (_THEME[name] for name in ("learner", "learner_body", "learner_tint"))
RUST, ORANGE, GREEN, PLUM = (_THEME[n] for n in ("adversary", "adversary_body", "bound", "par"))
MINT, LILAC, SAND, BROWN, SLATE, PEACH = (
    *("#7CCBA2", "#C49BD6", "#E3C08D"),
    *("#96643C", "#56506A", "#FBD9B8"),
)


class Shape(NamedTuple):
    """A line through points, which is closed if it is filled. Colours are `#RRGGBB`, or "" for
    none.
    """

    points: tuple[Point, ...]
    fill: str
    stroke: str
    width: float


def arc(centre: Point, rx: float, ry: float, start: float = 0, end: float = 1) -> list[Point]:
    """Return points on an ellipse, from `start` to `end` in half turns clockwise from the right."""
    count = max(4, round(abs(end - start) * (6 + max(rx, ry) / 3)))
    angles = [pi * (start + (end - start) * i / count) for i in range(count + 1)]
    return [(centre[0] + rx * cos(a), centre[1] + ry * sin(a)) for a in angles]


def spikes(
    centre: Point, inner: float, outer: float, count: int, start: float = 0, end: float = 2
) -> list[Point]:
    """Return the outline of a star with `count` points, or of the part from `start` to `end`."""
    points = []
    for i in range(2 * count + 1):
        angle, reach = pi * (start + (end - start) * i / (2 * count)), outer if i % 2 else inner
        points.append((centre[0] + reach * cos(angle), centre[1] + reach * sin(angle)))
    return points


class Pen:
    """Collects shapes in `shapes`. An `edge` is the width of a dark outline, or 0 for none."""

    def __init__(self) -> None:
        self.shapes: list[Shape] = []

    def shape(self, points: Sequence[Point], fill: str, edge: float = EDGE) -> None:
        """Draw a filled polygon."""
        self._add(points, fill, INK if edge else "", edge)

    def line(self, points: Sequence[Point], width: float = EDGE, colour: str = INK) -> None:
        """Draw an open line through some points."""
        self._add(points, "", colour, width)

    def circle(self, centre: Point, radius: float, fill: str, edge: float = EDGE) -> None:
        """Draw a filled circle."""
        self.shape(arc(centre, radius, radius, 0, 2)[:-1], fill, edge)

    def box(
        self, centre: Point, w: float, h: float, radius: float, fill: str, edge: float = EDGE
    ) -> None:
        """Draw a filled rectangle whose corners are rounded to `radius`."""
        dx, dy = w / 2 - radius, h / 2 - radius
        corners = ((dx, dy), (-dx, dy), (-dx, -dy), (dx, -dy))
        points = [
            point
            for turn, (x, y) in enumerate(corners)
            for point in arc(
                (centre[0] + x, centre[1] + y), radius, radius, turn / 2, turn / 2 + 0.5
            )
        ]
        self.shape(points, fill, edge)

    def blob(self, discs: list[tuple[float, float, float]], fill: str, edge: float = EDGE) -> None:
        """Draw overlapping discs, each an x, a y and a radius, with one outline around them all."""
        for colour, more in ((INK, edge / 2), (fill, -edge / 2)):
            for x, y, radius in discs:
                self.circle((x, y), radius + more, colour, 0)

    def _add(self, points: Sequence[Point], fill: str, stroke: str, width: float) -> None:
        rounded = tuple((round(x, 1), round(y, 1)) for x, y in points)
        self.shapes.append(Shape(rounded, fill, stroke, width))

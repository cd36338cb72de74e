"""Draws a line chart over rounds. Each line is named at its end, so no legend is needed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arena.play.words import figure
from arena.report.charts import ticks
from arena.rules.arrays import Array
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.theme import Colour

MOST_POINTS = 100
MOST_STEPS = 4.7


@dataclass(frozen=True, eq=False)
class Polyline:
    """One named line of a chart."""

    label: str
    xs: Array
    ys: Array
    colour: Colour
    dash: float = 0
    """The length of its dashes. A dashed line is a reference; a solid one is a game, and ends in a
    dot.
    """
    thin: bool = False


def thinned(count: int, most: int = MOST_POINTS) -> Array:
    """Return at most `most` evenly spread indices, so that a long game is as quick to draw as a
    short one.

    >>> thinned(101, most=3).tolist()
    [0, 50, 100]
    """
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def chart(
    canvas: Canvas,
    box: Box,
    lines: Sequence[Polyline],
    rounds: float,
    top: float,
    bottom: float = 0.0,
    size: float = theme.TINY,
    start: int = 0,
    powers: bool = False,
) -> None:
    """Draw lines with their axes.

    Args:
        canvas: What to draw on.
        box: The room for the chart and its labels.
        lines: The lines to draw.
        rounds: The right end of the x axis.
        top: The top of the y axis. A line that rises past it is cut off there.
        bottom: The bottom of the y axis.
        size: The size of the type, which also sets the width of the lines.
        start: The left end of the x axis.
        powers: If True, the y values are exponents, and the axis is labelled with powers of ten.
    """
    margin = max((canvas.measure(line.label, size, "bold") for line in lines), default=0) + 12
    write = _power if powers else _tick
    levels = {tick: write(tick) for tick in ticks(bottom, top, MOST_STEPS, whole=powers)}
    gutter = max(size, *(canvas.measure(text, size) for text in levels.values()), 0) + 6
    plot = Box(box.x + gutter, box.y + 4, box.w - gutter - margin, box.h - size - 12)

    across, up = plot.w / (rounds - start), plot.h / (top - bottom)
    left, base = plot.x - across * start, plot.bottom

    for tick, text in levels.items():
        y = base - up * (tick - bottom)
        canvas.box(Box(plot.x, y - 0.5, plot.w, 1), theme.SHADE if tick else theme.MUTED)
        canvas.text(text, (plot.x - 6, y), size, theme.MUTED, "right")
    for mark in ticks(start, rounds, MOST_STEPS, whole=True):
        at = left + across * mark, plot.bottom + size
        canvas.text(figure(mark), at, size, theme.MUTED, "centre")

    ends = []
    for line in lines:
        xs, ys = _below(line, top)
        xs, ys = left + across * xs, base - up * (np.maximum(ys, bottom) - bottom)
        points = list(zip(xs.tolist(), ys.tolist(), strict=True))
        if not points:
            continue
        canvas.line(
            points, line.colour, size * (0.14 if line.dash or line.thin else 0.24), line.dash
        )
        if not (line.dash or line.thin):
            canvas.circle(points[-1], size * 0.42, line.colour, theme.PANEL, 1)
        if len(points) > 1:
            ends.append((points[-1], line))
    _name(canvas, ends, size, plot.bottom)


def _power(exponent: float) -> str:
    return figure(10**exponent) if -2 <= exponent <= 4 else f"1e{exponent:.0f}".replace("-", "−")


def _tick(value: float) -> str:
    text = figure(value)
    return text.removesuffix("0") if "." in text and "e" not in text else text


def _below(line: Polyline, top: float) -> tuple[Array, Array]:
    """Return the part of a line from where it is first under `top` to where it next crosses it."""
    under = line.ys <= top
    first = int(under.argmax()) if under.any() else len(under)
    xs, ys, under = line.xs[first:], line.ys[first:], under[first:]
    if under.all():
        return xs, ys
    end = int(under.argmin())
    crossing = np.interp(top, ys[end - 1 : end + 1], xs[end - 1 : end + 1])
    return np.append(xs[:end], crossing), np.append(ys[:end], top)


def _name(canvas: Canvas, ends: list[tuple[Point, Polyline]], size: float, lowest: float) -> None:
    """Write each line's label beside its end, raised clear of the labels below it."""
    taken: list[Box] = []
    for (x, y), line in sorted(ends, key=lambda end: -end[0][1]):
        width = canvas.measure(line.label, size, "bold")
        label = Box(x + 8, min(y, lowest - size * 0.6) - size * 0.6, width, size * 1.2)
        for other in taken:
            if label.x < other.right and other.x < label.right and label.bottom > other.y:
                label = label._replace(y=other.y - label.h)
        taken.append(label)
        canvas.box(label.inset(-1, 0), theme.PANEL, 3)
        canvas.text(line.label, (label.x, label.cy), size, line.colour, style="bold")

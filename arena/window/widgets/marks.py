"""Small signs, drawn rather than typed so that no font has to have them."""

from math import pi, sin

from arena.rules.values import Sees
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.theme import Colour


def tick(canvas: Canvas, at: Point, size: float, colour: Colour = theme.LEARNER) -> None:
    x, y = at
    points = [(x - size, y), (x - size / 3, y + size * 0.7), (x + size, y - size * 0.8)]
    canvas.line(points, colour, size * 0.45)


def cross(canvas: Canvas, at: Point, size: float, colour: Colour = theme.ADVERSARY) -> None:
    x, y = at
    for slope in (-0.8, 0.8):
        ends = [(x - size * 0.8, y - size * slope), (x + size * 0.8, y + size * slope)]
        canvas.line(ends, colour, size * 0.45)


def triangle(canvas: Canvas, at: Point, reach: float, colour: Colour = theme.INK) -> None:
    """Points right, or left if `reach` is negative."""
    x, y = at
    back = x - reach * 0.7
    canvas.polygon([(back, y - reach), (x + reach, y), (back, y + reach)], colour)


def eye(canvas: Canvas, at: Point, sees: Sees) -> None:
    """Open for the draw, half open for the odds, and shut for nothing."""

    def lid(height: float) -> list[Point]:
        return [(i - 10, height * sin(pi * i / 20)) for i in range(21)]

    def paint(pen: Canvas) -> None:
        if sees == "nothing":
            for x, y in lid(4)[3::7]:
                pen.line([(x, y), (x * 1.25, y + 3.5)], theme.INK, 1.6)
            pen.line(lid(4), theme.INK, 1.8)
            return
        outline = lid(6.5) + lid(-6.5 if sees == "draw" else -1.5)[::-1]
        pen.polygon(outline, theme.PANEL)
        pen.circle((0, 0 if sees == "draw" else 1.5), 3.6 if sees == "draw" else 3, theme.INK)
        pen.line(outline, theme.INK, 1.8)

    canvas.sprite(("eye", sees), Box.around(at, 26, 20), paint, fine=3)


def dots(canvas: Canvas, at: Point, colour: Colour = theme.MUTED) -> None:
    """Something is at work."""
    for i in (-1, 0, 1):
        hop = max(0.0, sin(canvas.time * 6 - i))
        canvas.circle((at[0] + 14 * i, at[1] - 5 * hop), 4, colour)

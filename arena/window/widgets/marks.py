"""Draws small signs as shapes, so that no font needs to have them."""

from collections.abc import Callable, Hashable
from math import pi, sin

from arena.rules.values import Sees
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.theme import Colour


def tick(canvas: Canvas, at: Point, size: float, colour: Colour = theme.LEARNER) -> None:
    """Draw a check mark that reaches `size` to each side of `at`."""
    _sign(canvas, at, size, colour, (((-1, 0), (-0.33, 0.7), (1, -0.8)),))


def cross(canvas: Canvas, at: Point, size: float, colour: Colour = theme.ADVERSARY) -> None:
    """Draw a cross, to match a `tick` of the same size."""
    _sign(canvas, at, size, colour, (((-0.7, -0.7), (0.7, 0.7)), ((-0.7, 0.7), (0.7, -0.7))))


def chevron(canvas: Canvas, at: Point, size: float) -> None:
    """Draw the back button's arrowhead, which points left."""
    _sign(canvas, at, size, theme.INK, (((0.4, -1), (-0.6, 0), (0.4, 1)),))


def triangle(canvas: Canvas, at: Point, reach: float, colour: Colour = theme.INK) -> None:
    """Draw a triangle that points right, or left if `reach` is negative."""
    corners = [(-0.7 * reach, -reach), (reach, 0.0), (-0.7 * reach, reach)]
    box = Box.around(at, 3 * abs(reach), 3 * abs(reach))
    _small(canvas, ("triangle", reach), box, colour, lambda pen: pen.polygon(corners, colour))


def _sign(
    canvas: Canvas, at: Point, size: float, colour: Colour, strokes: tuple[tuple[Point, ...], ...]
) -> None:
    def paint(pen: Canvas) -> None:
        for stroke in strokes:
            pen.line([(x * size, y * size) for x, y in stroke], colour, size * 0.42)

    _small(canvas, strokes, Box.around(at, 3 * size, 3 * size), colour, paint)


def _small(
    canvas: Canvas, key: Hashable, box: Box, colour: Colour, paint: Callable[[Canvas], None]
) -> None:
    def on_clear(pen: Canvas) -> None:
        pen.surface.fill((*colour, 0))  # Otherwise scaling would darken the sign's edges.
        paint(pen)

    canvas.sprite((key, colour), box, on_clear, fine=4)


def eye(canvas: Canvas, at: Point, sees: Sees) -> None:
    """Draw what a player sees as an eye: open for the draw, half open for the odds, or shut."""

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
    """Draw three hopping dots, to show that something is at work."""
    for i in (-1, 0, 1):
        hop = max(0.0, sin(canvas.time * 6 - i))
        canvas.circle((at[0] + 14 * i, at[1] - 5 * hop), 4, colour)

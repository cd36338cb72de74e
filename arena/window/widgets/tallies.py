"""Columns that fill from the bottom."""

import numpy as np

from arena.play.words import figure
from arena.rules.arrays import Array
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.theme import Colour

MOST_COLUMNS = 40


def level(
    canvas: Canvas, box: Box, share: float, colour: Colour, well: Colour = theme.SHADE
) -> None:
    corner = min(6, box.w / 3)
    canvas.box(box, well, corner)
    height = box.h * clamp(share)
    canvas.box(Box(box.x, box.bottom - height, box.w, height), colour, corner)


def draw_tallies(canvas: Canvas, box: Box, tallies: Array, colour: Colour, least: bool) -> None:
    """A column each, with a gold dot on the least or the most. In a crowd, it speaks for a few."""
    count = min(len(tallies), MOST_COLUMNS)
    starts = np.arange(count) * len(tallies) // count
    values = (np.minimum if least else np.maximum).reduceat(tallies.astype(float), starts)
    heights = canvas.ease("tallies", values / max(values.max(), 3))
    best = values == (values.min() if least else values.max())
    few = count <= 8
    room = Box(box.x, box.y + 16, box.w, box.h - 32)
    for i, column in enumerate(room.columns(count, 5 if few else 1)):
        level(canvas, column, heights[i], colour)
        if few:
            text = f"{round(values[i], 2):.3g}" if values[i] < 100 else figure(round(values[i]))
            if canvas.measure(text, theme.TINY) < column.w + 5:
                canvas.text(text, (column.cx, box.y + 6), theme.TINY, align="centre")
        at = column.cx, box.bottom - 6
        if best[i] and not best.all():
            canvas.circle(at if few else (column.cx, box.y + 7), 8 if few else 4, theme.GOLD)
        if count <= 12 or i % (count // 5) == 0:
            canvas.text(str(starts[i]), at, theme.TINY, theme.INK if few else theme.MUTED, "centre")

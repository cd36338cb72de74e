"""Draws the weights that a learner puts on its experts."""

from collections.abc import Sequence

import numpy as np

from arena.play.words import say
from arena.rules.arrays import Floats
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.widgets.tallies import draw_leaders

MOST_BARS = 48


def draw_weights(
    canvas: Canvas, box: Box, weights: Floats | None, names: Sequence[str] | None
) -> None:
    """Draw a column for each expert's weight. Where there are too many, neighbours share one."""
    if weights is None:
        canvas.paragraph(say("duel.no_mind"), box, theme.SMALL, theme.MUTED)
        return
    if names:
        draw_leaders(canvas, box, names, weights, theme.LEARNER, least=False)
        return
    count = min(len(weights), MOST_BARS)
    starts = np.arange(count) * len(weights) // count
    shares = np.add.reduceat(np.maximum(weights, 0), starts)
    heights = canvas.ease("weights", shares / max(shares.max(), 2 * shares.mean(), 1e-12))
    room = box._replace(h=box.h - 16)
    columns = room.columns(count, 4 if count <= 16 else 1)
    for start, column, height in zip(starts, columns, heights * room.h, strict=True):
        canvas.box(column, theme.SHADE, 4)
        canvas.box(Box(column.x, room.bottom - height, column.w, height), theme.LEARNER, 4)
        if count <= 12:
            canvas.text(str(start), (column.cx, box.bottom - 6), theme.TINY, theme.MUTED, "centre")

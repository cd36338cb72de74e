"""Draws a number for each expert, arm or asset, as columns or as named rows."""

from collections.abc import Sequence

import numpy as np

from arena.play.words import figure, say
from arena.rules.arrays import Array, Floats
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.theme import Colour

MOST_COLUMNS, MOST_WEIGHTS, MOST_LEADERS = 40, 48, 6


def level(
    canvas: Canvas, box: Box, share: float, colour: Colour, well: Colour = theme.SHADE
) -> None:
    """Draw a column of the colour `well`, filled from the bottom to `share` of its height."""
    corner = min(6, box.w / 3)
    canvas.box(box, well, corner)
    height = box.h * clamp(share)
    canvas.box(Box(box.x, box.bottom - height, box.w, height), colour, corner)


def draw_leaders(
    canvas: Canvas, box: Box, names: Sequence[str], values: Array, colour: Colour, least: bool
) -> None:
    """Draw a named bar for each of the few greatest values, or with `least` the few smallest."""
    leaders = np.argsort(values if least else -values, kind="stable")[:MOST_LEADERS]
    longest = max(1e-9, float(values[leaders].max()))
    for index, row in zip(leaders, box.rows(MOST_LEADERS), strict=False):
        canvas.text(names[index], (row.x, row.cy), theme.SMALL, room=row.w / 2 - 6)
        track = Box(row.cx, row.cy - 5, row.w / 2 - 42, 10)
        canvas.box(track._replace(w=track.w * clamp(values[index] / longest)), colour, 3)
        value = figure(float(values[index]))
        canvas.text(value, (row.right, row.cy), theme.TINY, align="right", room=40)


def draw_tallies(
    canvas: Canvas,
    box: Box,
    tallies: Array,
    colour: Colour,
    least: bool,
    names: Sequence[str] | None = None,
) -> None:
    """Draw a column for each tally, with a gold dot on the greatest, or with `least` the smallest.

    Where there are too many, neighbours share a column, which shows the best of them. With `names`,
    the leaders are drawn as rows instead.
    """
    if names:
        draw_leaders(canvas, box, names, tallies, colour, least)
        return
    count = min(len(tallies), MOST_COLUMNS)
    starts = np.arange(count) * len(tallies) // count
    values = (np.minimum if least else np.maximum).reduceat(tallies.astype(float), starts)
    heights = canvas.ease(("tallies", count), values / max(values.max(), 3))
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
    count = min(len(weights), MOST_WEIGHTS)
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

"""Draws a hypothesis class, in which the hypotheses that have made a mistake go dark."""

from collections.abc import Callable
from functools import partial
from math import ceil, sqrt

import numpy as np

from arena.play.blocks import WEATHER
from arena.play.words import figure, say
from arena.rules.arrays import Floats, Ints
from arena.rules.values import Rules
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.fonts import Style
from arena.window.geometry import Box, Point
from arena.window.motion import clamp
from arena.window.theme import mix
from arena.window.widgets.characters import picture
from arena.window.widgets.controls import bar

MOST_COLUMNS = 9
MOST_ROWS = 8
MOST_TILES = 128


def draw_constants(canvas: Canvas, box: Box, errors: Floats | None, weights: Floats | None) -> None:
    """Draw the experts "always shine" and "always rain", with their mistakes and weights."""
    errors = np.zeros(2) if errors is None else errors
    for value, row in enumerate(box.rows(2, 6)):
        leads = errors[value] < errors[1 - value]
        canvas.box(row, mix(theme.PANEL, theme.GOLD, 0.35) if leads else theme.PAPER, 10)
        picture(canvas, WEATHER.pictures[value], (row.x + 23, row.cy), 38)
        x, y = row.x + 46, row.cy - (0 if weights is None else 10)
        missed = say("binary.missed_count", count=figure(errors[value]))
        width = canvas.text(missed, (row.right - 8, y), theme.SMALL, align="right")
        name, room = say(f"weather.always_{value}"), row.w - 58 - width
        canvas.text(name, (x, y), theme.SMALL, style="bold", room=room)
        if weights is not None:
            share = canvas.ease(("trust", value), float(weights[value]))
            trust = say("binary.trust", percent=f"{weights[value]:.0%}")
            canvas.text(trust, (row.right - 8, y + 21), theme.TINY, theme.LEARNER, "right", room=64)
            bar(canvas, Box(x, y + 17, row.w - 120, 8), share)


def draw_survivors(canvas: Canvas, box: Box, rules: Rules, errors: Floats | None) -> None:
    """Draw a tile for each hypothesis, or each group in a large class, lit while it has
    no errors.
    """
    size = rules.size
    alive = np.ones(size, dtype=bool) if errors is None else errors == 0
    count = min(size, MOST_TILES)
    lit = np.logical_or.reduceat(alive, np.arange(count) * size // count)
    glows = canvas.ease("survivors", lit.astype(float), 7)
    room = box._replace(h=box.h - 22)
    across = ceil(sqrt(count * 2))
    gap = 5 if count <= 18 else 2
    tiles = [t for row in room.rows(ceil(count / across), gap) for t in row.columns(across, gap)]
    for index, (tile, glow) in enumerate(zip(tiles, glows, strict=False)):
        canvas.box(tile, mix(theme.INK, theme.GOLD, glow), gap + 2)
        if size <= 18:
            ink = theme.INK if lit[index] else theme.MUTED
            canvas.text(
                _name(rules, index), tile.centre, theme.SMALL, ink, "centre", "bold", tile.w
            )
    text = say("binary.alive", alive=f"{alive.sum():,}", size=f"{size:,}")
    canvas.text(text, (box.cx, box.bottom - 7), theme.SMALL, align="centre", room=box.w)


def draw_table(
    canvas: Canvas,
    box: Box,
    table: Ints,
    errors: Floats | None,
    rules: Rules,
    point: int | None,
    pose: Callable[[int], None] | None = None,
) -> None:
    """Draw the class as a table with a row for each hypothesis. A large class shows its best few.

    Args:
        canvas: What to draw on.
        box: The room for the table.
        table: The labels `[hypothesis, point]`.
        errors: Each hypothesis's mistakes so far, or None before the first round.
        rules: The rules of the game.
        point: The column to highlight and to keep in view, if any.
        pose: If given, the columns can be pressed, and this is called with the point.
    """
    size, points = table.shape
    errors = np.zeros(size) if errors is None else errors
    shown = np.arange(size)
    if size > MOST_ROWS:
        best = np.flatnonzero(errors == errors.min())
        spread = best[np.linspace(0, len(best) - 1, min(len(best), MOST_ROWS)).astype(int)]
        rest = np.setdiff1d(np.argpartition(errors, MOST_ROWS)[:MOST_ROWS], spread)
        shown = np.sort(np.concatenate([spread, rest])[:MOST_ROWS])
    count = min(points, MOST_COLUMNS)
    first = int(clamp((point or 0) // count * count, 0, points - count))
    foot = 16 if (size, points) != (len(shown), count) else 0
    widest = max(canvas.measure(_name(rules, h), theme.SMALL, "bold") for h in shown.tolist())
    gutter = min(max(widest, 22) + 16, box.w * 0.45)
    grid = Box(box.x + gutter, box.y + 36, box.w - gutter - 4, box.h - 40 - foot)
    columns = grid.columns(count, 2)
    rows = grid.rows(max(4, len(shown)), 3)
    for h, row in zip(shown.tolist(), rows, strict=False):
        glow = canvas.ease(("glow", h), float(not (rules.realizable and errors[h])), 7)
        canvas.box(
            row._replace(x=box.x, w=box.w), mix(theme.INK, theme.PANEL, glow), 7, theme.LINE, 1
        )
        ink = mix(theme.MUTED, theme.INK, glow)
        name = _name(rules, h)
        canvas.text(name, (box.x + 8, row.cy), theme.SMALL, ink, style="bold", room=gutter - 12)
        for answer, column in zip(table[h, first : first + count], columns, strict=True):
            cell = Box.around((column.cx, row.cy), min(column.w - 4, 22), min(row.h - 7, 22))
            if glow > 0.5 and answer:
                canvas.box(cell, theme.LEARNER_TINT, 5)
            style: Style = "bold" if answer else "regular"
            canvas.text(str(answer), cell.centre, theme.SMALL, ink, "centre", style)
    if points > 1:
        canvas.text(say("binary.point"), (box.x, box.y + 17), theme.TINY, theme.MUTED, room=gutter)
    for index, column in enumerate(columns, start=first):
        whole = Box(column.x, box.y + 2, column.w, grid.bottom - box.y + 1)
        over = pose and canvas.spot(f"point-{index}", whole, partial(_pose, pose, index))
        if (index == point or over) and points > 1:
            _outline(canvas, whole.inset(-1), theme.ADVERSARY if index == point else theme.MUTED)
        fill, ink = (theme.ADVERSARY, theme.PANEL) if index == point else (theme.GOLD, theme.INK)
        head = whole._replace(h=29)
        canvas.box(head, fill if pose or index == point else theme.SHADE, 7)
        label = str(index) if points > 1 else say("binary.advice")
        size_of = theme.SMALL if index < 100 else theme.TINY - 1
        canvas.text(label, head.centre, size_of, ink, "centre", "bold")
    if foot:
        text = say("binary.excerpt", size=f"{size:,}", points=f"{points:,}")
        canvas.text(text, (box.cx, box.bottom - 7), theme.TINY, theme.MUTED, "centre", room=box.w)


def _name(rules: Rules, hypothesis: int) -> str:
    return rules.names[hypothesis] if rules.names else f"h{hypothesis}"


def _pose(pose: Callable[[int], None], point: int, _: Point) -> None:
    pose(point)


def _outline(canvas: Canvas, box: Box, colour: theme.Colour) -> None:
    top = box.y + 20
    for x in (box.x + 1, box.right - 3):
        canvas.box(Box(x, top, 2, box.bottom - top), colour)
    canvas.box(Box(box.x + 1, box.bottom - 2, box.w - 2, 2), colour)

"""Draws a puzzle's tape: a column for each round, which can be pressed to change that round."""

from functools import partial

from arena.play.views import Cell, Column, Row, Tape
from arena.play.words import say
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.theme import mix
from arena.window.views.context import TONES, DrawContext
from arena.window.widgets.characters import picture
from arena.window.widgets.controls import panel

HEAD, PADDING, GAP = 20, 6, 2
LEAST_ROW, MOST_ROW = 21, 34
WIDEST_COLUMN, NARROW_CELL = 104, 40
OWN_ROW = 1.3
"""The row of the player's own cards is this many times as tall as the others."""
FLASH, RIPPLE = 0.35, 0.03
"""A cell that has changed glows for `FLASH` seconds, each round `RIPPLE` after the one before."""


def tape_heights(tape: Tape) -> tuple[float, float]:
    """Return the least height that a tape needs, and the most that it can use."""
    rows, margins = sum(map(_weight, tape.rows)), HEAD + 2 * PADDING
    return margins + rows * LEAST_ROW, margins + rows * MOST_ROW


def draw_tape(context: DrawContext, tape: Tape, room: Box) -> None:
    """Draw a tape. After an edit, a glow runs along the cells that it has changed."""
    canvas = context.canvas
    age = min(context.age, FLASH + RIPPLE * len(tape.columns))
    canvas.still(room, (tape, age), partial(_paint, context, tape, room))
    actions = {column.action for column in tape.columns}
    for spot in canvas.spots:
        if spot.name in actions and spot.box.holds(canvas.mouse):
            canvas.ring(spot.box, theme.INK, 8, 1.5)


def _paint(context: DrawContext, tape: Tape, room: Box) -> None:
    canvas, inside, count = context.canvas, room.inset(12, PADDING), len(tape.columns)
    panel(canvas, room)
    names = max(canvas.measure(row.label, theme.SMALL + 1, "bold") for row in tape.rows)
    left = min(150, max(names, 66) + 14)
    totals = 44 if any(row.total for row in tape.rows) else 0
    width = min(inside.w - left - totals, count * WIDEST_COLUMN)
    x = inside.cx - (left + width + totals) / 2
    places = Box(x + left, inside.y, width, inside.h).columns(count)
    for t, (column, place) in enumerate(zip(tape.columns, places, strict=True)):
        # The row of scores has no colour of its own, and its hints say what each gain is made of.
        reasons = [row.cells[t].hint for row in tape.rows if row.tone == "ink"]
        _draw_column(context, column, place, "\n".join([column.hint, *reasons]).strip())
    if totals:
        at = x + left + width + totals - 4, inside.y + HEAD / 2 + 1
        canvas.text(say("puzzles.tape.total"), at, theme.SMALL, theme.MUTED, "right", "bold")

    y, unit = inside.y + HEAD, (inside.h - HEAD - GAP) / sum(map(_weight, tape.rows))
    for row, glows in zip(tape.rows, _glows(context, tape), strict=True):
        line = Box(x, y, left + width + totals, unit * _weight(row) - GAP)
        _draw_row_name(canvas, row, line._replace(w=left - 6))
        for cell, place, glow in zip(row.cells, places, glows, strict=True):
            box = Box(place.x, y, place.w, line.h).inset(3 if place.w > NARROW_CELL else 1.5, 0)
            _draw_cell(canvas, cell, box, glow)
        canvas.text(row.total, (line.right - 4, line.cy), theme.BODY, align="right", style="bold")
        y += line.h + GAP


def _weight(row: Row) -> float:
    return OWN_ROW if row.tone == "adversary" else 1.0


def _glows(context: DrawContext, tape: Tape) -> list[list[float]]:
    """Return how brightly each cell glows now, from 0 to 1, because the last action changed it."""
    glows = [[0.0] * len(tape.columns) for _ in tape.rows]
    before = context.earlier(tape)
    changes = [
        (index, t)
        for index, (row, old) in enumerate(zip(tape.rows, before.rows, strict=False))
        for t, (cell, old_cell) in enumerate(zip(row.cells, old.cells, strict=False))
        if (cell.text, cell.picture) != (old_cell.text, old_cell.picture)
    ]
    first = min((t for _, t in changes), default=0)
    for index, t in changes:
        since = context.age - RIPPLE * (t - first)
        glows[index][t] = round(clamp(1 - since / FLASH), 1) if since >= 0 else 0.0
    return glows


def _draw_column(context: DrawContext, column: Column, box: Box, tooltip: str) -> None:
    canvas = context.canvas
    if column.cursor or column.flagged:
        edge = theme.PAR if column.flagged else mix(theme.GOLD, theme.INK, 0.2)
        canvas.box(box, mix(theme.PANEL, theme.GOLD, 0.45 if column.cursor else 0), 8, edge, 2)
    elif column.locked:
        canvas.box(box.inset(1, 0), theme.SHADE, 8)
    icon = "lock" if column.locked else ""
    if column.flagged:
        icon = "flag"
    x, y = box.cx - (8 if icon else 0), box.y + HEAD / 2 + 1
    ink = theme.INK if column.cursor else theme.MUTED
    canvas.text(column.label, (x, y), theme.SMALL, ink, "centre", "bold")
    if icon:
        picture(canvas, icon, (x + 16, y - 1), 17)
    if column.action:
        canvas.spot(column.action, box, lambda _: context.send(column.action), meaning=tooltip)
    elif column.locked:
        canvas.explain(f"locked-{column.label}", box, tooltip)


def _draw_row_name(canvas: Canvas, row: Row, box: Box) -> None:
    side = min(22, box.h) if row.picture else 0
    if row.picture:
        picture(canvas, row.picture, (box.x + side / 2, box.cy), side)
    at = box.x + side * 1.15, box.cy
    canvas.text(row.label, at, theme.SMALL + 1, TONES[row.tone], style="bold", room=box.w - side)
    if row.hint:
        canvas.explain(f"row-{row.label}", box, row.hint)


def _draw_cell(canvas: Canvas, cell: Cell, box: Box, glow: float) -> None:
    colour = TONES[cell.tone]
    if cell.faded:
        fill, ink = mix(theme.PANEL, theme.SHADE, 0.6), mix(theme.MUTED, theme.SHADE, 0.25)
    else:
        fill = mix(theme.PANEL, colour, 0.1 + 0.6 * cell.heat)
        ink = theme.INK if cell.tone in ("learner", "adversary") else colour
    own = cell.tone == "adversary" and not cell.faded
    canvas.box(box, mix(fill, theme.GOLD, 0.8 * glow), 6, theme.ADVERSARY if own else None)

    side = min(box.h - 2, box.w - 2) if cell.picture else 0
    if cell.picture and cell.text:
        side = min(side, box.w * 0.36)
    size = theme.BODY if box.h > 24 and box.w > 50 else theme.SMALL
    if len(cell.text) == 1 and not cell.text.isalnum():  # A sign or an arrow.
        size = round(min(theme.CAPTION, box.h * 0.75))
    room, text = box.w - side - 2, cell.text
    if box.w < NARROW_CELL:
        text = text.replace("+0.", "+.").replace("−0.", "−.")
    width = min(room, canvas.measure(text, size, "bold")) if text else 0
    left = box.cx - (side + width) / 2
    if cell.picture:
        picture(canvas, cell.picture, (left + side / 2, box.cy), side, 0.45 if cell.faded else 1)
    if text:
        canvas.text(text, (left + side, box.cy), size, ink, style="bold", room=room)

"""Draws a grid: the rounds of a game, a table of answers or a leaderboard."""

from functools import partial

from arena.play.views import Cell, Grid
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.theme import mix
from arena.window.views.context import TONES, DrawContext
from arena.window.widgets.characters import picture
from arena.window.widgets.controls import panel

PADDING, GAP = 9, 3
LEAST_ROW, MOST_ROW = 32, 64


def grid_heights(grid: Grid) -> tuple[float, float]:
    """Return the least height that a grid needs, and the most that it can use."""
    rows = len(grid.rows) + bool(grid.head)
    return min(rows, 6) * LEAST_ROW + 2 * PADDING, rows * MOST_ROW + 2 * PADDING


def draw_grid(context: DrawContext, grid: Grid, room: Box) -> None:
    """Draw a grid, with an outline around any cell under the mouse that can be pressed."""
    canvas = context.canvas
    canvas.still(room, grid, partial(_paint, context, grid, room), at_once=True)
    for spot in canvas.spots:
        if spot.press and spot.box.holds(canvas.mouse) and room.holds(spot.box.centre):
            box = spot.box
            corners = [
                (box.x, box.y),
                (box.right, box.y),
                (box.right, box.bottom),
                (box.x, box.bottom),
            ]
            canvas.line([*corners, corners[0]], theme.INK, 2)


def _paint(context: DrawContext, grid: Grid, room: Box) -> None:
    canvas, inside = context.canvas, room.inset(14, PADDING)
    places = inside.rows(len(grid.rows) + bool(grid.head), GAP)
    height, count = places[0].h, len(grid.rows[0].cells)
    size = min(theme.LEAD - 1, round(height * 0.52))
    side = height if any(row.picture for row in grid.rows) else 0
    names = max(canvas.measure(row.label, size, "bold") for row in grid.rows)
    left = side + names + 18 if names else 0
    totals = 62 if any(row.total for row in grid.rows) else 0
    widest = 170 if grid.head else height * 1.25
    width = min(inside.w - left - totals, count * (widest + GAP))
    x = inside.cx - (left + width + totals) / 2
    panel(canvas, Box(x - 14, room.y, left + width + totals + 28, room.h))

    def draw_cells(cells: tuple[Cell, ...], place: Box, head: bool = False) -> None:
        boxes = Box(x + left, place.y, width, place.h).columns(count, GAP)
        for cell, box in zip(cells, boxes, strict=True):
            _draw_cell(context, cell, box, size, head)

    if grid.head:
        draw_cells(grid.head, places.pop(0), head=True)
    for row, place in zip(grid.rows, places, strict=True):
        colour = TONES[row.tone]
        if row.picture:
            picture(canvas, row.picture, (x + side / 2, place.cy), side)
        canvas.text(row.label, (x + side + 4, place.cy), size, colour, style="bold")
        if row.hint:
            canvas.explain(f"row-{row.label}", Box(x, place.y, left, place.h), row.hint)
        draw_cells(row.cells, place)
        at = x + left + width + totals, place.cy
        canvas.text(row.total, at, theme.CAPTION, colour, "right", "bold")


def _draw_cell(context: DrawContext, cell: Cell, box: Box, size: float, head: bool) -> None:
    canvas, colour = context.canvas, TONES[cell.tone]
    ink = theme.PANEL if cell.heat > 0.65 and cell.tone != "gold" else theme.INK
    if cell.faded:
        canvas.box(box, mix(theme.PANEL, theme.SHADE, 0.6), 6)
        ink = mix(theme.MUTED, theme.SHADE, 0.6)
    elif cell.heat or not head:
        tint = 0.0 if cell.tone == "ink" else 0.08
        border = theme.INK if cell.action and head else None
        canvas.box(box, mix(theme.PANEL, colour, max(tint, cell.heat)), 6, border)
    _draw_face(canvas, cell, box, size if min(box.w, box.h) < 50 else theme.TITLE + 4, ink, head)
    if cell.action:
        canvas.spot(cell.action, box, lambda _: context.send(cell.action), meaning=cell.hint)
    elif cell.hint and head:
        canvas.explain(f"column-{cell.text}", box, cell.hint)


def _draw_face(
    canvas: Canvas, cell: Cell, box: Box, size: float, ink: theme.Colour, bold: bool
) -> None:
    side = min(box.w, box.h) - 2 if cell.picture else 0
    room = box.w - side - 4
    width = min(room, canvas.measure(cell.text, size, "bold")) + 8 if cell.text else 0
    left = box.cx - (side + width) / 2
    if cell.picture:
        picture(canvas, cell.picture, (left + side / 2, box.cy), side)
    if cell.text:
        at = left + side + width / 2, box.cy
        canvas.text(cell.text, at, size, ink, "centre", "bold" if bold else "regular", room)

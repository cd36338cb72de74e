"""Draws the plane of a puzzle whose moves are points or arrows."""

from math import atan2, dist

from arena.play.views import Plane, Spot
from arena.window import theme
from arena.window.geometry import Box
from arena.window.theme import mix
from arena.window.views.context import TONES, DrawContext
from arena.window.widgets.characters import picture
from arena.window.widgets.controls import panel
from arena.window.widgets.field import on_stage
from arena.window.widgets.leanings import arrow


def draw_plane(context: DrawContext, plane: Plane, room: Box) -> None:
    """Draw the largest square that fits above a caption, with the spots on it."""
    canvas = context.canvas
    panel(canvas, room)
    side = min(room.w - 16, room.h - 50)
    field = Box.around((room.cx, room.cy - 17), side, side)
    caption = Box(room.x + 8, room.bottom - 40, room.w - 16, 36)
    canvas.paragraph(plane.hint, caption, theme.SMALL, theme.MUTED)
    if plane.circle:
        canvas.circle(field.centre, plane.circle * side / 2, theme.PAPER, theme.INK, 2)
    else:
        canvas.box(field, theme.PAPER)
    if len(plane.shaded) > 2:
        canvas.polygon([on_stage(field, corner) for corner in plane.shaded], theme.LEARNER_TINT)
    axes = side * (plane.circle or 1) - 4
    canvas.box(Box.around(field.centre, axes, 1), theme.LINE)
    canvas.box(Box.around(field.centre, 1, axes), theme.LINE)
    # A flag is drawn last, since the learner often stands on the very spot that it marks.
    for index, spot in enumerate(sorted(plane.spots, key=lambda spot: spot.picture == "flag")):
        _draw_spot(context, spot, field, f"spot-{index}")


def _draw_spot(context: DrawContext, spot: Spot, field: Box, name: str) -> None:
    canvas, at = context.canvas, on_stage(field, (spot.x, spot.y))
    colour = mix(TONES[spot.tone], theme.PAPER, 0.5 if spot.faded else 0)
    if spot.tail is not None:
        tail = on_stage(field, spot.tail)
        arrow(canvas, tail, atan2(tail[1] - at[1], at[0] - tail[0]), dist(tail, at), colour)
        return
    box = Box.around(at, 36, 36)
    if spot.picture:
        x, y = (canvas.ease((spot.tone, axis), at[axis], 10) for axis in (0, 1))
        if spot.picture == "flag":
            picture(canvas, "flag", (x + 7, y - 14), 34)  # The foot of its pole is on the spot.
        else:
            picture(canvas, spot.picture, (x, y), 46)
    else:
        edge = theme.INK if spot.action else theme.PANEL
        canvas.circle(at, 18 if spot.label else 6, colour, edge, 2)
        canvas.text(spot.label, at, theme.SMALL + 1, theme.PANEL, "centre", "bold")
    if spot.action:
        # The hand has the same cards, so the keyboard's focus need not come here.
        canvas.spot(name, box, lambda _: context.send(spot.action), tier=None)
    elif spot.hint:
        canvas.spot(name, box, meaning=spot.hint, tier=None)

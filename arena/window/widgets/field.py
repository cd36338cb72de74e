"""Draws on the sheet of a game on a plane: a learner's scores, its boundary, and the examples.

A place on the sheet runs from −1 to 1, across and upwards.
"""

from functools import lru_cache, partial

import numpy as np
import pygame
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from arena.rules.arrays import Array, Floats
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.painter import in_pixels
from arena.window.theme import Colour

SIDE = 25
TICKS = np.linspace(-1, 1, SIDE)
XS, YS = np.meshgrid(TICKS, TICKS)
GRID = np.stack([XS, YS], axis=-1).reshape(-1, 2)
"""The places at which scores are read, row by row from the bottom."""
SMALL_MARKER, SHADES = 13, 16
MOST_STROKES = 400
BEND = 0.05
"""A curve begins a new straight stroke once it has turned by this many radians."""


def on_stage(box: Box, place: Array | Point) -> Point:
    """Convert a place on the sheet that fills `box` to a point on the stage.

    >>> on_stage(Box(0, 0, 200, 100), (1, 1))
    (200.0, 0.0)
    """
    return box.cx + float(place[0]) * box.w / 2, box.cy - float(place[1]) * box.h / 2


def in_field(box: Box, at: Point) -> Floats:
    """Convert a point on the stage to the nearest place on the sheet that fills `box`."""
    return np.array([(at[0] - box.cx) / box.w * 2, (box.cy - at[1]) / box.h * 2]).clip(-1, 1)


def sheet(canvas: Canvas, box: Box) -> Box:
    """Draw an empty sheet, and return the room inside its edge."""
    canvas.box(box, theme.PANEL, 8, theme.LINE)
    return box.inset(4)


def rulings(canvas: Canvas, box: Box, across: int = 4) -> None:
    """Draw grid lines that divide the box into `across` columns and four rows."""
    for column in box.columns(across)[1:]:
        canvas.box(column._replace(w=1), theme.LINE)
    for row in box.rows(4)[1:]:
        canvas.box(row._replace(h=1), theme.LINE)


def blend(low: Colour, high: Colour | Array, shares: Array) -> Array:
    """Mix two colours by each of an array of shares. The result has a last axis of red, green and
    blue.
    """
    return np.asarray(np.add(low, np.subtract(high, low) * shares[..., None]))


def picture(canvas: Canvas, box: Box, colours: Array, smooth: bool) -> None:
    """Stretch `colours[row, column, 3]` over a box."""
    small = pygame.surfarray.make_surface(colours.swapaxes(0, 1).astype(np.uint8)).convert(32)
    stretch = pygame.transform.smoothscale if smooth else pygame.transform.scale
    rect = canvas.rect(box)
    canvas.surface.blit(stretch(small, rect.size), rect)


def tint(canvas: Canvas, box: Box, scores: Floats) -> None:
    """Shade the sheet blue where the scores, which lie between −1 and 1 on `GRID`, are positive."""
    shares = (8 * scores).clip(0, 1) * (0.24 + 0.14 * scores)
    colours = blend(theme.PANEL, theme.LEARNER_BODY, shares.reshape(SIDE, SIDE)[::-1])
    picture(canvas, box, colours, smooth=True)


def boundary(
    canvas: Canvas, box: Box, scores: Floats, colour: Colour, width: float, dash: float = 0
) -> None:
    """Draw the curves along which the scores on `GRID` are zero."""
    strokes = 0
    # The scores are finite, and `contour_generator` takes longer to check that than to trace them.
    contours = SerialContourGenerator(
        XS,
        YS,
        scores.reshape(SIDE, SIDE),
        np.zeros((SIDE, SIDE), bool),
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )
    for line in contours.lines(0):
        places = np.asarray(line)
        strokes += len(places)
        if strokes > MOST_STROKES:
            break
        curve(canvas, box, places, colour, width, dash)


def curve(
    canvas: Canvas, box: Box, places: Floats, colour: Colour, width: float, dash: float = 0
) -> None:
    """Draw a line through places on the sheet, with one stroke for each part that is nearly
    straight.
    """
    steps = np.diff(places[:, 0] + 1j * places[:, 1])
    turned = np.abs(np.angle(steps[1:] * steps[:-1].conj())).cumsum()
    bends = np.flatnonzero(np.diff(turned // BEND, prepend=0)) + 1
    corners = places[[0, *bends, -1]].tolist()
    canvas.line([on_stage(box, place) for place in corners], colour, width, dash)


def marker(canvas: Canvas, at: Point, label: int, size: float = 15) -> None:
    """Draw an example: a solid disc for +1, a hollow square for −1, or a question mark for 0."""
    paint = partial(_paint_marker, label)
    canvas.sprite(("marker", label), Box.around(at, size, size), paint, fine=3)


def markers(canvas: Canvas, box: Box, places: Floats, labels: Array, opacities: Floats) -> None:
    """Draw many small markers in one call, which is several times quicker than one by one."""
    side, rect = in_pixels(SMALL_MARKER, canvas.scale), canvas.rect(box)
    corners = (places * [rect.w / 2, -rect.h / 2] + rect.center - side / 2).round().tolist()
    shades = (opacities * SHADES).round().astype(int).tolist()
    images = map(partial(_faded_marker, side), labels.astype(int).tolist(), shades)
    canvas.surface.fblits(zip(images, corners, strict=True))


@lru_cache(maxsize=4 * SHADES)
def _faded_marker(side: int, label: int, shade: int) -> pygame.Surface:
    large = pygame.Surface((3 * side, 3 * side), pygame.SRCALPHA)
    large.fill((*theme.INK, 0))
    _paint_marker(label, Canvas(large, Box.around((0, 0), SMALL_MARKER, SMALL_MARKER)))
    image = pygame.transform.smoothscale(large, (side, side))
    image.fill((255, 255, 255, 255 * shade // SHADES), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def crosshair(canvas: Canvas, at: Point) -> None:
    """Draw the cursor that shows where the next example will go."""
    x, y = at
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        canvas.line([(x + 4 * dx, y + 4 * dy), (x + 10 * dx, y + 10 * dy)], theme.INK, 1.6)


def _paint_marker(label: int, pen: Canvas) -> None:
    side = pen.stage.w
    if not label:
        pen.circle((0, 0), side / 2, theme.GOLD, theme.INK, side / 11)
        pen.text("?", (0, 0), side * 0.62, align="centre", style="bold")
        return
    if label > 0:
        pen.circle((0, 0), side / 2, theme.ADVERSARY)
        pen.box(Box.around((0, 0), side / 7, side / 1.9), theme.PANEL)
    else:
        pen.box(pen.stage.inset(side / 16), theme.PANEL, side / 6, theme.INK, side / 10)
    pen.box(Box.around((0, 0), side / 1.9, side / 7), theme.PANEL if label > 0 else theme.INK)

"""Draws the map of the puzzles: three trails that wind towards the finale."""

from functools import partial
from itertools import pairwise
from math import sin

from arena.play.views import Map, Stop, Trail
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.motion import ease_in_out
from arena.window.theme import Colour, mix
from arena.window.views.context import DrawContext
from arena.window.widgets.characters import picture

LANDS = theme.BOUND, theme.LEARNER, theme.PAR
"""The colour of each trail's land."""
Outline = tuple[Point, ...]
LANDMARKS: tuple[tuple[Outline, ...], ...] = (
    (  # A cottage: its chimney, its walls and its roof.
        ((10, -24), (17, -24), (17, -6), (10, -6)),
        ((-20, 0), (20, 0), (20, 24), (5, 24), (5, 8), (-5, 8), (-5, 24), (-20, 24)),
        ((-27, -2), (0, -25), (27, -2)),
    ),
    (  # A hall: its roof, its step and four columns.
        ((-28, -11), (0, -25), (28, -11)),
        ((-27, 19), (27, 19), (27, 24), (-27, 24)),
        *(((x, -8), (x + 6, -8), (x + 6, 16), (x, 16)) for x in (-22, -9, 3, 16)),
    ),
    (  # A flask: its lip and its body.
        ((-10, -25), (10, -25), (10, -21), (-10, -21)),
        ((-6, -19), (6, -19), (6, -7), (23, 19), (20, 24), (-20, 24), (-23, 19), (-6, -7)),
    ),
)
"""The silhouette that stands at the start of each trail, as polygons around its middle."""
LANDMARK_WIDTH, FINALE_WIDTH, EXTRAS_HEIGHT, GAP = 96, 128, 52, 6
RADIUS, FINALE_RADIUS = 31, 46
WIND = 10
"""How far the stops of a trail lie above and below its middle, in turn."""
ROAD, TRODDEN = theme.PANEL, theme.GOLD


def draw_map(context: DrawContext, block: Map, room: Box) -> None:
    """Draw the map, a bobbing pointer at the level to try next, and a ring under the mouse."""
    canvas = context.canvas
    canvas.still(room, block, partial(_paint, context, block, room), at_once=True)
    choices = {stop.choice.action: stop.choice for stop in block.stops()}
    for spot in canvas.spots:
        if spot.name not in choices:
            continue
        if spot.press and spot.box.holds(canvas.mouse):
            canvas.ring(spot.box, theme.INK, 15, 2)
        if choices[spot.name].primary:
            x, y = spot.box.cx, spot.box.y - 4 + 2.5 * sin(5 * canvas.time)
            canvas.polygon([(x - 11, y - 11), (x + 11, y - 11), (x, y + 5)], theme.INK)
            canvas.polygon([(x - 7, y - 9), (x + 7, y - 9), (x, y + 1.5)], theme.ADVERSARY_BODY)


def _paint(context: DrawContext, block: Map, room: Box) -> None:
    canvas, first_spot = context.canvas, len(context.canvas.spots)
    country = room._replace(h=room.h - EXTRAS_HEIGHT - GAP)
    lands = country._replace(w=country.w - FINALE_WIDTH - GAP).rows(len(block.trails), GAP)
    summit = Box(country.right - FINALE_WIDTH, country.y, FINALE_WIDTH, country.h)
    finale = summit.cx, summit.cy - 10
    _draw_land(canvas, summit, theme.ADVERSARY_BODY)
    for trail, land, colour, landmark in zip(block.trails, lands, LANDS, LANDMARKS, strict=True):
        _draw_land(canvas, land, colour)
        _draw_landmark(canvas, land._replace(w=LANDMARK_WIDTH), landmark, colour, trail.title)
    places = [_places(trail, land) for trail, land in zip(block.trails, lands, strict=True)]
    for trail, points in zip(block.trails, places, strict=True):
        for stop, (start, end) in zip(trail.stops, pairwise([*points, finale]), strict=True):
            _draw_road(canvas, start, end, TRODDEN if stop.stars else ROAD)
    for trail, points in zip(block.trails, places, strict=True):
        for stop, point in zip(trail.stops, points, strict=True):
            _draw_stop(context, stop, point, RADIUS, points[1][0] - points[0][0])
    _draw_stop(context, block.finale, finale, FINALE_RADIUS, FINALE_WIDTH - 8)
    _draw_extras(context, block.extras, Box(room.x, country.bottom + GAP, room.w, EXTRAS_HEIGHT))

    # Tab and the arrows start at the level that the map suggests.
    suggested = {stop.choice.action for stop in block.stops() if stop.choice.primary}
    spots = canvas.spots[first_spot:]
    first = next((index for index, spot in enumerate(spots) if spot.name in suggested), 0)
    canvas.spots[first_spot:] = spots[first:] + spots[:first]


def _places(trail: Trail, land: Box) -> list[Point]:
    road = land._replace(x=land.x + LANDMARK_WIDTH, w=land.w - LANDMARK_WIDTH)
    columns = road.columns(len(trail.stops))
    return [(box.cx, land.cy - 11 + WIND * (-1) ** index) for index, box in enumerate(columns)]


def _draw_land(canvas: Canvas, box: Box, colour: Colour) -> None:
    """Draw a tinted land, with a line of low hills along its foot."""
    canvas.box(box, mix(theme.PAPER, colour, 0.13), 16)
    hills = mix(theme.PAPER, colour, 0.2)
    canvas.box(Box(box.x, box.bottom - 32, box.w, 32), hills, 16)
    xs = (box.x + (box.w - 1) * step / 60 for step in range(61))
    ridge = [(x, box.bottom - 46 + 9 * sin(x / 47 + box.y) + 4 * sin(x / 19)) for x in xs]
    canvas.polygon([*ridge, (box.right - 1, box.bottom - 16), (box.x, box.bottom - 16)], hills)


def _draw_landmark(
    canvas: Canvas, box: Box, landmark: tuple[Outline, ...], colour: Colour, title: str
) -> None:
    def paint(pen: Canvas) -> None:
        fill = mix(theme.PAPER, colour, 0.75)
        pen.surface.fill((*fill, 0))  # Otherwise scaling would darken the edges.
        for outline in landmark:
            pen.polygon(outline, fill)

    canvas.sprite(landmark, Box.around((box.cx, box.cy - 22), 60, 54), paint, fine=3)
    canvas.paragraph(title, Box(box.x + 6, box.cy + 8, box.w - 12, 42), colour=colour, style="bold")


def _draw_road(canvas: Canvas, start: Point, end: Point, colour: Colour) -> None:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    points = [(x + across * step / 24, y + down * ease_in_out(step / 24)) for step in range(25)]
    canvas.line(points, mix(colour, theme.INK, 0.2), 11)
    canvas.line(points, colour, 8)


def _draw_stop(context: DrawContext, stop: Stop, at: Point, radius: float, width: float) -> None:
    """Draw a level as its opponent on a disc, with its stars and its name beneath."""
    canvas, choice, (x, y) = context.canvas, stop.choice, at
    if choice.enabled:
        fill = mix(theme.PANEL, theme.GOLD, 0.6) if stop.stars == 3 else theme.PANEL
        if choice.primary:
            canvas.circle((x, y + 1), radius + 6, theme.ADVERSARY_BODY)
        canvas.circle((x, y + 3), radius, theme.INK)
        canvas.circle(at, radius, fill, theme.INK, 2)
        picture(canvas, choice.picture, (x, y - 3), radius * 1.75)
        _draw_stars(canvas, (x, y + radius + 1), stop.stars)
    else:
        canvas.circle(at, radius - 4, theme.SHADE, mix(theme.LINE, theme.INK, 0.2), 2)
        picture(canvas, choice.picture, (x, y - 1), radius * 1.45, 0.35)
        picture(canvas, "lock", (x, y + radius - 4), 24)
    ink = theme.INK if choice.enabled else theme.MUTED
    below = x, y + radius + 22
    canvas.text(choice.label, below, theme.SMALL + 1, ink, "centre", "bold", width * 1.15)
    _add_spot(context, stop, Box(x - width / 2, y - radius - 4, width, 2 * radius + 36))


def _draw_stars(canvas: Canvas, at: Point, won: int) -> None:
    """Draw three stars on a dark plate, where those that are not yet won are dim."""
    canvas.box(Box.around(at, 62, 21), theme.INK, 10.5)
    for index in range(3):
        place = at[0] + 18 * (index - 1), at[1]
        if index < won:
            picture(canvas, "star", place, 21)
        else:
            picture(canvas, "no_star", place, 17, opacity=0.3)


def _draw_extras(context: DrawContext, extras: Trail, row: Box) -> None:
    """Draw the levels that lie on no trail, as a row of wide buttons."""
    canvas = context.canvas
    buttons = Box.around(row.centre, 300 * len(extras.stops), row.h - 6)
    at = buttons.x - 14, row.cy
    canvas.text(extras.title, at, theme.BODY, theme.MUTED, "right", "bold", buttons.x - row.x - 14)
    for stop, box in zip(extras.stops, buttons.columns(len(extras.stops), 12), strict=True):
        canvas.box(box.moved(0, 3), theme.INK, 14)
        canvas.box(box, theme.PANEL, 14, theme.INK, 2)
        picture(canvas, stop.choice.picture, (box.x + 30, box.cy), 40)
        at = box.x + 58, box.cy
        canvas.text(stop.choice.label, at, theme.LEAD, style="bold", room=box.w - 140)
        _draw_stars(canvas, (box.right - 44, box.cy), stop.stars)
        _add_spot(context, stop, box)


def _add_spot(context: DrawContext, stop: Stop, box: Box) -> None:
    choice = stop.choice
    if choice.enabled:
        context.canvas.spot(choice.action, box, lambda _: context.send(choice.action))
    else:
        context.canvas.spot(choice.action, box, meaning=choice.hint, tier=None)

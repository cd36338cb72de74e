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
FINALE_WIDTH, EXTRAS_HEIGHT, GAP = 140, 52, 6
RADIUS, FINALE_RADIUS = 31, 46
WIND = 8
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
            x, y = spot.box.cx, spot.box.y + 2.5 * sin(5 * canvas.time)
            canvas.polygon([(x - 11, y - 11), (x + 11, y - 11), (x, y + 5)], theme.INK)
            canvas.polygon([(x - 7, y - 9), (x + 7, y - 9), (x, y + 1.5)], theme.ADVERSARY_BODY)


def _paint(context: DrawContext, block: Map, room: Box) -> None:
    canvas, first_spot = context.canvas, len(context.canvas.spots)
    country = room._replace(h=room.h - EXTRAS_HEIGHT - GAP)
    lands = country._replace(w=country.w - FINALE_WIDTH - GAP).rows(len(block.trails), GAP)
    summit = Box(country.right - FINALE_WIDTH, country.y, FINALE_WIDTH, country.h)
    finale = summit.cx + 8, summit.cy - 10
    _draw_land(canvas, summit, theme.ADVERSARY_BODY, "")
    for trail, land, colour in zip(block.trails, lands, LANDS, strict=True):
        _draw_land(canvas, land, colour, trail.title)
    places = [_places(trail, land) for trail, land in zip(block.trails, lands, strict=True)]
    for trail, points in zip(block.trails, places, strict=True):
        for stop, (start, end) in zip(trail.stops, pairwise([*points, finale]), strict=True):
            _draw_road(canvas, start, end, TRODDEN if stop.stars else ROAD)
    for trail, points in zip(block.trails, places, strict=True):
        for stop, point in zip(trail.stops, points, strict=True):
            _draw_stop(context, stop, point, RADIUS, points[1][0] - points[0][0])
    _draw_stop(context, block.finale, finale, FINALE_RADIUS, FINALE_WIDTH - 20)
    _draw_extras(context, block.extras, Box(room.x, country.bottom + GAP, room.w, EXTRAS_HEIGHT))

    # Tab and the arrows start at the level that the map suggests.
    suggested = {stop.choice.action for stop in block.stops() if stop.choice.primary}
    spots = canvas.spots[first_spot:]
    start = next((index for index, spot in enumerate(spots) if spot.name in suggested), 0)
    canvas.spots[first_spot:] = spots[start:] + spots[:start]


def _places(trail: Trail, land: Box) -> list[Point]:
    columns = land.inset(8, 0).columns(len(trail.stops))
    return [(box.cx, land.cy - 8 + WIND * (-1) ** index) for index, box in enumerate(columns)]


def _draw_land(canvas: Canvas, box: Box, colour: Colour, title: str) -> None:
    """Draw a tinted land, with a line of low hills along its foot."""
    canvas.box(box, mix(theme.PAPER, colour, 0.13), 16)
    hills = mix(theme.PAPER, colour, 0.2)
    canvas.box(Box(box.x, box.bottom - 32, box.w, 32), hills, 16)
    xs = (box.x + (box.w - 1) * step / 60 for step in range(61))
    ridge = [(x, box.bottom - 46 + 9 * sin(x / 47 + box.y) + 4 * sin(x / 19)) for x in xs]
    canvas.polygon([*ridge, (box.right - 1, box.bottom - 16), (box.x, box.bottom - 16)], hills)
    canvas.text(title, (box.x + 12, box.y + 13), theme.SMALL + 1, colour, style="bold")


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
        canvas.circle((x, y + 3), radius, theme.INK)
        canvas.circle(at, radius, fill, theme.INK, 2)
        picture(canvas, choice.picture, (x, y - 3), radius * 1.75)
        _draw_stars(canvas, (x, y + radius + 1), stop.stars)
    else:
        canvas.circle(at, radius - 4, theme.SHADE, mix(theme.LINE, theme.INK, 0.2), 2)
        picture(canvas, choice.picture, (x, y - 1), radius * 1.45, 0.35)
        picture(canvas, "lock", (x, y + radius - 4), 24)
    ink = theme.INK if choice.enabled else theme.MUTED
    canvas.text(choice.label, (x, y + radius + 21), theme.SMALL + 1, ink, "centre", "bold", width)
    _add_spot(context, stop, Box(x - width / 2, y - radius - 4, width, 2 * radius + 36))


def _draw_stars(canvas: Canvas, at: Point, won: int) -> None:
    for index in range(3):
        place = at[0] + 20 * (index - 1), at[1] - (0 if index == 1 else 4)
        picture(canvas, "star" if index < won else "no_star", place, 23)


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
        _draw_stars(canvas, (box.right - 44, box.cy + 2), stop.stars)
        _add_spot(context, stop, box)


def _add_spot(context: DrawContext, stop: Stop, box: Box) -> None:
    choice = stop.choice
    if choice.enabled:
        context.canvas.spot(choice.action, box, lambda _: context.send(choice.action))
    else:
        context.canvas.spot(choice.action, box, meaning=choice.hint, tier=None)

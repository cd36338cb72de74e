"""Draws what a learner on feature vectors believes: a compass, gauges, or a tug of war."""

from math import atan2, cos, sin

import numpy as np

from arena.play.words import figure, say
from arena.rules.arrays import Floats
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.motion import clamp
from arena.window.theme import Colour, mix
from arena.window.widgets.field import GRID

SOURCE, TARGET = theme.PAR, theme.BOUND


def arrow(canvas: Canvas, tail: Point, angle: float, length: float, colour: Colour) -> None:
    """Draw an arrow from `tail`. The angle is in radians, anticlockwise from the right."""

    def reach(along: float, aside: float = 0) -> Point:
        x, y = along * cos(angle) - aside * sin(angle), along * sin(angle) + aside * cos(angle)
        return tail[0] + x, tail[1] - y

    canvas.line([tail, reach(length - 9)], colour, 3.5)
    canvas.polygon([reach(length), reach(length - 12, 6), reach(length - 12, -6)], colour)


def draw_compass(canvas: Canvas, box: Box, scores: Floats) -> None:
    """Draw the direction in which the scores rise. For a linear learner, that is its
    weight vector.
    """
    centre, radius = (box.x + 54, box.cy), 52
    canvas.circle(centre, radius, theme.PAPER, theme.LINE)
    dx, dy = scores @ GRID
    leans = bool(np.hypot(dx, dy) > 1e-6)
    if leans:
        angle = atan2(dy, dx)
        across = (radius - 2) * sin(angle), (radius - 2) * cos(angle)
        ends = [(centre[0] + way * across[0], centre[1] + way * across[1]) for way in (-1, 1)]
        canvas.line(ends, theme.MUTED, 1.5, 3)
        arrow(canvas, centre, angle, radius - 5, theme.LEARNER)
    canvas.circle(centre, 5, theme.GOLD, theme.INK)
    text = say("classification.compass" if leans else "classification.blank")
    beside = Box(box.x + 116, box.y, box.w - 116, box.h)
    canvas.paragraph(text, beside, theme.SMALL, theme.MUTED, "left")


def draw_gauges(canvas: Canvas, box: Box, readings: dict[str, tuple[float, float]]) -> None:
    """Draw a gauge for each named reading, which is a number and a bar's length from −1 to 1."""
    for (name, (value, share)), row in zip(readings.items(), box.rows(len(readings)), strict=True):
        canvas.text(name, (row.x, row.y + 14), theme.SMALL, room=row.w - 70)
        at = row.right, row.y + 14
        canvas.text(figure(value), at, theme.BODY, theme.LEARNER, "right", "bold", 70)
        track = Box(row.x, row.y + 31, row.w, 10)
        reach = clamp(share, -1, 1) * track.w / 2
        canvas.box(track, theme.SHADE, 5)
        canvas.box(Box(track.cx + min(0, reach), track.y, abs(reach), 10), theme.LEARNER, 5)
        canvas.box(Box.around(track.centre, 2, 18), theme.INK)


def draw_tug(canvas: Canvas, box: Box, trust: Floats) -> None:
    """Draw the trust in the source and in the target as a tug of war, which the more
    trusted wins.
    """
    lead = canvas.ease("tug", float(clamp(trust[1]) - clamp(trust[0])), 5)
    canvas.resting = False  # The pullers keep moving, so the panel must not be cached.
    ground, knot = box.y + 78, box.cx + 34 * lead
    rope = ground - 22
    canvas.box(Box(box.x, ground, box.w, 3), theme.LINE, 1.5)
    canvas.line([(box.cx, box.y + 14), (box.cx, ground)], theme.MUTED, 1, 3)
    canvas.line([(knot - 54, rope), (knot + 54, rope)], mix(theme.INK, theme.GOLD, 0.45), 3.5)
    canvas.polygon([(knot - 8, rope), (knot + 8, rope), (knot, rope + 18)], theme.LEARNER)
    canvas.circle((knot, rope), 5, theme.GOLD, theme.INK)
    sides = (-1, "source", SOURCE, trust[0]), (1, "target", TARGET, trust[1])
    for way, name, colour, share in sides:
        _puller(canvas, (knot + 50 * way, ground), way, (1 + way * lead) / 2, colour)
        x = box.cx + way * box.w / 4
        canvas.text(f"{share:.0%}", (x, ground + 16), theme.LEAD, colour, "centre", "bold")
        canvas.text(say(f"transfer.{name}"), (x, ground + 34), theme.SMALL, colour, "centre")


def _puller(canvas: Canvas, feet: Point, way: int, strength: float, colour: Colour) -> None:
    """Draw one side of the tug of war. A stronger puller is larger, and leans further back."""
    x, y = feet
    radius = 11 + 9 * strength
    body = x + way * (2 + 4 * strength), y - 14 - radius + sin(canvas.time * 7 + way) * strength
    for foot in (-14, 0):
        canvas.line([body, (x + way * foot, y - 1)], theme.INK, 3)
    canvas.line([body, (x - way * 22, y - 22)], theme.INK, 3)
    canvas.circle(body, radius, mix(colour, theme.PANEL, 0.25), theme.INK, 2)
    for eye in (-0.5, 0.05):
        at = body[0] + way * eye * radius, body[1] - radius * 0.2
        canvas.circle(at, radius * 0.26, theme.PANEL)
        canvas.circle((at[0] - way, at[1]), radius * 0.13, theme.INK)

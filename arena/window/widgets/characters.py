"""The two of them: the learner is an earnest robot, and the adversary an imp."""

from functools import partial
from math import cos, pi, sin
from typing import Literal

import pygame

from arena.rules.errors import Role
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.theme import INK, PANEL, Colour, mix

Mood = Literal["calm", "glad", "upset", "out"]

SIZE = 140
EDGE = 3.0


def character(
    canvas: Canvas, role: Role, at: Point, mood: Mood = "calm", scale: float = 1, jolt: float = 0
) -> None:
    """They breathe and blink; as `jolt` goes from 0 to 1, the glad one hops and the other reels."""
    offset = 0.0 if role == "learner" else 1.7
    blink = mood == "calm" and (canvas.time + offset) % 4.3 > 4.17
    x, y = at[0], at[1] + 1.5 * sin(2 * canvas.time + offset)
    if mood == "glad":
        y -= 12 * scale * sin(pi * jolt)
    elif mood == "upset":
        x += 5 * scale * sin(6 * pi * jolt) * (1 - jolt)
    canvas.box(Box.around((at[0], at[1] + 64 * scale), 84 * scale, 11 * scale), theme.LINE, 6)
    box = Box.around((x, y), SIZE * scale, SIZE * scale)
    canvas.sprite((role, mood, blink), box, partial(_paint, role, mood, blink), fine=3)


def portrait() -> pygame.Surface:
    """The window's icon."""
    image = pygame.Surface((128, 128), pygame.SRCALPHA)
    _paint("adversary", "glad", False, Canvas(image))
    return image


def _paint(role: Role, mood: Mood, blink: bool, canvas: Canvas) -> None:
    pen = Canvas(canvas.surface, Box.around((0, 0), SIZE, SIZE))
    (_robot if role == "learner" else _imp)(pen, mood, blink)


def _arc(centre: Point, rx: float, ry: float, start: float = 0, end: float = 1) -> list[Point]:
    """Part of an ellipse, in half turns clockwise from the right."""
    angles = [pi * (start + (end - start) * i / 24) for i in range(25)]
    return [(centre[0] + rx * cos(a), centre[1] + ry * sin(a)) for a in angles]


def _shape(pen: Canvas, points: list[Point], fill: Colour) -> None:
    pen.polygon(points, fill)
    pen.line([*points, points[0]], INK, EDGE)


def _limb(pen: Canvas, shoulder: Point, side: int, mood: Mood, fill: Colour) -> None:
    hand = shoulder[0] + side * 17, shoulder[1] + {"glad": -12, "calm": 11}.get(mood, 17)
    pen.line([shoulder, hand], INK, 4)
    pen.circle(hand, 6.5, fill, INK, EDGE)


def _eye(pen: Canvas, at: Point, mood: Mood, blink: bool, side: int) -> bool:
    """Draws an eye that is not simply open, and says whether it did."""
    x, y = at
    if mood == "out":
        pen.line([(x - 5, y - 5), (x + 5, y + 5)], INK, EDGE)
        pen.line([(x - 5, y + 5), (x + 5, y - 5)], INK, EDGE)
    elif mood == "glad":
        pen.line(_arc((x, y + 3), 6.5, 7, 1, 2), INK, 3.5)
    elif mood == "upset":
        pen.line([(x + 5 * side, y - 5), (x - 5 * side, y), (x + 5 * side, y + 5)], INK, 3.5)
    elif blink:
        pen.line([(x - 6, y + 1), (x + 6, y + 1)], INK, EDGE)
    return mood != "calm" or blink


def _robot(pen: Canvas, mood: Mood, blink: bool) -> None:
    body = theme.LEARNER_BODY
    tip = (0, -60) if mood in ("calm", "glad") else (-13, -56)
    pen.line([(0, -42), (0, -50), tip], INK, EDGE)
    pen.circle(tip, 7, theme.GOLD if mood in ("calm", "glad") else theme.SHADE, INK, EDGE)
    for side in (-1, 1):
        pen.box(Box.around((side * 13, 58), 20, 13), theme.LEARNER, 6, INK, EDGE)
        pen.box(Box.around((side * 48, -10), 14, 26), theme.LEARNER, 6, INK, EDGE)
        _limb(pen, (side * 26, 38), side, mood, body)
    pen.box(Box(-27, 16, 54, 41), body, 13, INK, EDGE)
    for x, lamp in ((-10, PANEL), (0, theme.GOLD), (10, PANEL)):
        pen.circle((x, 41), 3.2, lamp)
    pen.box(Box(-47, -45, 94, 72), body, 24, INK, EDGE)
    pen.box(Box(-36, -34, 72, 50), PANEL, 16, INK, 2.5)
    for side in (-1, 1):
        pen.circle((2 + side * 24, 1), 5, theme.LEARNER_TINT)
        if not _eye(pen, (2 + side * 15, -13), mood, blink, side):
            pen.box(Box.around((3 + side * 15, -13), 10, 15), INK, 5)
            pen.circle((4.5 + side * 15, -16.5), 2, PANEL)
    if mood == "glad":
        _shape(pen, _arc((2, -1), 8, 9), INK)
    elif mood == "calm":
        pen.line(_arc((3, 0), 7, 5, 0.1, 0.9), INK, EDGE)
    else:
        pen.line([(-8 + 5 * i, 5 - 3 * (i % 2)) for i in range(5)], INK, 2.5)


def _imp(pen: Canvas, mood: Mood, blink: bool) -> None:
    body = theme.ADVERSARY_BODY
    pen.line(_arc((34, 22), 25, 28, 0.5, -0.05), INK, 4)
    _shape(pen, [(51, 18), (60, 2), (67, 19)], theme.ADVERSARY)
    for side in (-1, 1):
        horn = [(13, -38), (24, -46), (32, -55), (35, -65), (41, -53), (41, -39), (34, -22)]
        _shape(pen, [(side * x, y) for x, y in horn], theme.GOLD)
        pen.box(Box.around((side * 17, 58), 22, 13), theme.ADVERSARY, 6, INK, EDGE)
    _limb(pen, (-42, 22), -1, mood, body)
    _shape(pen, _arc((0, 12), 47, 56, 1, 2) + _arc((0, 12), 47, 44), body)
    pen.polygon(_arc((-3, 47), 22, 14, 1, 2) + _arc((-3, 47), 22, 6), mix(body, PANEL, 0.45))
    for side in (-1, 1):
        x = -5 + side * 17
        if not _eye(pen, (x, -10), mood, blink, side):
            pen.circle((x, -9), 10.5, PANEL, INK, 2.5)
            pen.circle((x - 3, -8), 4.5, INK)
        slant = -3 if mood in ("upset", "out") else 4
        pen.line([(x - side * 8, -24 + slant), (x + side * 9, -24 - slant)], INK, 4)
    if mood == "glad":
        _shape(pen, _arc((-5, 7), 20, 17), INK)
        for x in (-15, 5):
            pen.polygon([(x - 4, 8), (x + 4, 8), (x, 16)], PANEL)
    elif mood == "calm":
        _shape(pen, [(0, 17), (8, 14), (6, 23)], PANEL)
        pen.line(_arc((-4, 6), 19, 11, 0.05, 0.8), INK, EDGE)
    else:
        pen.line(_arc((-5, 20), 12, 8, 1.1, 1.9), INK, EDGE)

"""Draws the pictures of `arena.play.pictures`: icons, and characters that breathe and blink."""

from itertools import pairwise
from math import pi, sin
from typing import Literal

import pygame

from arena.play.art.pen import SIZE
from arena.play.cast import look_of
from arena.play.pictures import shapes
from arena.rules.errors import Role
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point

Mood = Literal["calm", "glad", "upset", "out"]


def character(
    canvas: Canvas,
    role: Role,
    at: Point,
    mood: Mood = "calm",
    scale: float = 1,
    jolt: float = 0,
    name: str = "",
) -> None:
    """Draw a player. It has its own look if `name` is in the story's cast, and else its role's.

    `scale` and `jolt` are as for `animate`.
    """
    animate(canvas, f"{look_of(name, role)}.{mood}", at, scale, jolt)


def animate(canvas: Canvas, name: str, at: Point, scale: float = 1, jolt: float = 0) -> None:
    """Draw a character with its shadow.

    Args:
        canvas: What to draw on.
        name: The look and the mood, such as `learner.glad`.
        at: The middle of the character.
        scale: A factor for its size.
        jolt: As this goes from 0 to 1, a glad character hops and an upset one shakes.
    """
    look, _, mood = name.partition(".")
    time = canvas.time + at[0] / 450  # two characters on one screen must not move as one
    x, y = at[0], at[1] + 1.5 * sin(2 * time)
    if mood == "glad":
        y -= 12 * scale * sin(pi * jolt)
    elif mood == "upset":
        x += 5 * scale * sin(6 * pi * jolt) * (1 - jolt)
    elif mood == "calm" and time % 4.3 > 4.17:
        name = f"{look}.blink"
    canvas.box(Box.around((at[0], at[1] + 64 * scale), 84 * scale, 11 * scale), theme.LINE, 6)
    picture(canvas, name, (x, y), SIZE * scale)


def picture(canvas: Canvas, name: str, at: Point, side: float, opacity: float = 1) -> None:
    """Draw the picture of this name in a square of this `side`, with its middle at `at`."""
    box = Box.around(at, side, side)
    canvas.sprite(name, box, lambda pen: _paint(name, pen.surface), opacity=opacity, fine=3)


def portrait() -> pygame.Surface:
    """Return the window's icon."""
    image = pygame.Surface((128, 128), pygame.SRCALPHA)
    _paint("adversary.glad", image)
    return image


def _paint(name: str, surface: pygame.Surface) -> None:
    """Paint a picture with hard edges, which become smooth when the surface is scaled down."""
    scale, middle = surface.width / SIZE, surface.width / 2
    for shape in shapes(name):
        points = [pygame.Vector2(x, y) * scale + (middle, middle) for x, y in shape.points]
        if shape.fill:
            pygame.draw.polygon(surface, shape.fill, points)
            points.append(points[0])
        if shape.stroke:
            _stroke(surface, points, pygame.Color(shape.stroke), shape.width * scale / 2)


def _stroke(
    surface: pygame.Surface, points: list[pygame.Vector2], colour: pygame.Color, radius: float
) -> None:
    for point in points:
        pygame.draw.circle(surface, colour, point, radius)
    for start, end in pairwise(points):
        if start != end:
            side = (end - start).normalize().rotate(90) * (radius - 0.5)
            corners = start + side, end + side, end - side, start - side
            pygame.draw.polygon(surface, colour, corners)

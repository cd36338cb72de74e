"""Draws shapes with smooth edges. Everything here is measured in pixels."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import hypot

import numpy as np
import pygame

from arena.window.geometry import Point
from arena.window.theme import Colour

WIDEST_AALINE = 6
LARGEST_SDL_FILL = 6_000

Stroke = tuple[Point, Point]


def strokes(surface: pygame.Surface, ends: Iterable[Stroke], colour: Colour, thick: int) -> None:
    """Draw a straight line, `thick` pixels wide, between each pair of ends."""
    for a, b in ends:
        dx, dy = abs(b[0] - a[0]), abs(b[1] - a[1])
        if not (length := hypot(dx, dy)):
            continue
        if thick > WIDEST_AALINE:
            side = pygame.Vector2(a[1] - b[1], b[0] - a[0]) * (thick - 1) / (2 * length)
            corners = [a + side, b + side, b - side, a - side]
            pygame.draw.polygon(surface, colour, corners)
            pygame.draw.aalines(surface, colour, True, corners)
        else:  # aaline measures its width along an axis, and not across the line
            pygame.draw.aaline(surface, colour, a, b, round(thick * length / max(dx, dy)))


def flood(surface: pygame.Surface, rect: pygame.Rect, fill: Colour) -> None:
    """Fill a rectangle. NumPy fills the large ones, for which SDL is five times slower."""
    rect = rect.clip(surface.get_clip())  # fill() moves a rectangle that starts outside the surface
    if rect.w * rect.h <= LARGEST_SDL_FILL:
        surface.fill(fill, rect)
    else:
        pixels = pygame.surfarray.pixels2d(surface)
        pixels[rect.x : rect.right, rect.y : rect.bottom] = surface.map_rgb(fill) & 0xFFFFFFFF


@lru_cache(maxsize=512)
def tile(
    size: tuple[int, int], fill: Colour, corner: int, border: Colour | None, edge: int
) -> pygame.Surface:
    """Return a cached picture of a small rounded box, since one blit is quicker than drawing it."""
    image = pygame.Surface(size, pygame.SRCALPHA)
    framed(image, image.get_rect(), fill, corner, border, edge)
    return image


def framed(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Colour,
    corner: int,
    border: Colour | None,
    edge: int,
) -> None:
    """Draw a box with corners of radius `corner`, and an optional border `edge` pixels wide."""
    if border:
        _rounded(surface, rect, border, corner, edge)
        rect, corner = rect.inflate(-2 * edge, -2 * edge), corner - edge
    _rounded(surface, rect, fill, corner)


def _rounded(
    surface: pygame.Surface, rect: pygame.Rect, fill: Colour, corner: int, edge: int = 0
) -> None:
    """Fill a rounded box. With an `edge`, skip the middle, which another box will cover."""
    if rect.w <= 0 or rect.h <= 0:
        return
    corner = max(0, min(corner, rect.w // 2, rect.h // 2))
    middle = rect.inflate(0, -2 * corner)
    if 0 < edge <= corner:
        for x in (rect.x, rect.right - edge):
            flood(surface, pygame.Rect(x, middle.y, edge, middle.h), fill)
    else:
        flood(surface, middle, fill)
    if corner:
        quarters = disc(2 * corner, fill)
        for y, v in ((rect.y, 0), (rect.bottom - corner, corner)):
            flood(surface, pygame.Rect(rect.x + corner, y, rect.w - 2 * corner, corner), fill)
            for x, u in ((rect.x, 0), (rect.right - corner, corner)):
                surface.blit(quarters, (x, y), (u, v, corner, corner))


@lru_cache(maxsize=1024)
def disc(diameter: int, colour: Colour) -> pygame.Surface:
    """Return a cached picture of a filled circle."""
    large = pygame.Surface((4 * diameter, 4 * diameter), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.circle(large, colour, large.get_rect().center, 2 * diameter)
    return pygame.transform.smoothscale(large, (diameter, diameter))


@lru_cache(maxsize=8)
def outline(size: tuple[int, int], colour: Colour, corner: int, edge: int) -> pygame.Surface:
    """Return a cached picture of a rounded outline, `edge` pixels wide, that is clear inside."""
    large = pygame.Surface((3 * size[0], 3 * size[1]), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.rect(large, colour, large.get_rect(), 3 * edge, 3 * corner)
    alpha = pygame.surfarray.array_alpha(pygame.transform.smoothscale(large, size))
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill(colour)  # scaling rounds every channel down, which would show on a wide outline
    pygame.surfarray.pixels_alpha(image)[:] = np.where(alpha > 250, 255, alpha)
    image.set_alpha(255, pygame.RLEACCEL)  # Run-length encoding lets a blit skip the clear inside.
    return image


def dashes(pixels: Sequence[Point], dash: float) -> Iterable[Stroke]:
    """Cut a line through these points into dashes and gaps, each of length `dash`."""
    xs, ys = np.array(pixels).T
    walked = np.append(0, np.hypot(xs[1:] - xs[:-1], ys[1:] - ys[:-1]).cumsum())
    marks = np.arange(0, walked[-1] + dash, dash)
    ends = list(zip(*(np.interp(marks, walked, v).tolist() for v in (xs, ys)), strict=True))
    return zip(ends[::2], ends[1::2], strict=False)

"""Smooth-edged shapes, in pixels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist, hypot

import pygame

from arena.window.geometry import Point
from arena.window.theme import Colour

WIDEST_AALINE = 6


def stroke(surface: pygame.Surface, a: Point, b: Point, colour: Colour, thick: int) -> None:
    dx, dy = b[0] - a[0], b[1] - a[1]
    if not (length := hypot(dx, dy)):
        return
    if thick > WIDEST_AALINE:
        side = pygame.Vector2(-dy, dx) * (thick - 1) / (2 * length)
        corners = [a + side, b + side, b - side, a - side]
        pygame.draw.polygon(surface, colour, corners)
        pygame.draw.aalines(surface, colour, True, corners)
    else:  # aaline measures its width along an axis, and not across the line
        slant = length / max(dx, -dx, dy, -dy)
        pygame.draw.aaline(surface, colour, a, b, round(thick * slant))


@lru_cache(maxsize=512)
def tile(
    size: tuple[int, int], fill: Colour, corner: int, border: Colour | None, edge: int
) -> pygame.Surface:
    """Small boxes come by the dozen, and one blit is quicker than drawing each."""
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
    if border:
        _rounded(surface, rect, border, corner)
        rect, corner = rect.inflate(-2 * edge, -2 * edge), corner - edge
    _rounded(surface, rect, fill, corner)


def _rounded(surface: pygame.Surface, rect: pygame.Rect, fill: Colour, corner: int) -> None:
    if rect.w <= 0 or rect.h <= 0:
        return
    corner = max(0, min(corner, rect.w // 2, rect.h // 2))
    whole = surface.get_rect()  # fill() moves a rectangle that starts outside it
    surface.fill(fill, rect.inflate(0, -2 * corner).clip(whole))
    if corner:
        quarters = disc(2 * corner, fill)
        for y, v in ((rect.y, 0), (rect.bottom - corner, corner)):
            surface.fill(fill, whole.clip(rect.x + corner, y, rect.w - 2 * corner, corner))
            for x, u in ((rect.x, 0), (rect.right - corner, corner)):
                surface.blit(quarters, (x, y), (u, v, corner, corner))


@lru_cache(maxsize=1024)
def disc(diameter: int, colour: Colour) -> pygame.Surface:
    large = pygame.Surface((4 * diameter, 4 * diameter), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.circle(large, colour, large.get_rect().center, 2 * diameter)
    return pygame.transform.smoothscale(large, (diameter, diameter))


def dashes(pixels: Sequence[Point], dash: float) -> list[tuple[Point, Point]]:
    strokes = []
    walked = 0.0
    for start, end in pairwise(pixels):
        length, origin = dist(start, end), pygame.Vector2(start)
        begin = -(walked % (2 * dash))
        while length and begin < length:
            if begin + dash > 0:
                a = origin.lerp(end, max(0.0, begin) / length)
                b = origin.lerp(end, min(length, begin + dash) / length)
                strokes.append(((a.x, a.y), (b.x, b.y)))
            begin += 2 * dash
        walked += length
    return strokes

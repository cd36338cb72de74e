"""Draws shapes that are given in the stage's units, at the window's own resolution."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import floor

import pygame

from arena.window import shapes
from arena.window.geometry import STAGE, Box, Point
from arena.window.theme import Colour

LARGEST_TILE, LARGEST_FRAME = 10_000, 30_000
"""The largest boxes, in pixels, that are kept as pictures: plain ones, and those with a border."""

Viewport = tuple[float, float, float]
"""The x and y in pixels of the stage's origin, and the number of pixels to a stage unit."""


class Painter:
    """Draws boxes, circles and lines on a surface. All sizes are in the units of `stage`."""

    def __init__(self, surface: pygame.Surface, stage: Box = STAGE) -> None:
        self.stage = stage
        self.aim(surface)

    def aim(self, surface: pygame.Surface) -> None:
        """Fit the stage into the middle of this surface."""
        self.surface = surface
        width, height = surface.get_size()
        self.scale = min(width / self.stage.w, height / self.stage.h)
        self.left = (width - self.stage.w * self.scale) / 2 - self.stage.x * self.scale
        self.top = (height - self.stage.h * self.scale) / 2 - self.stage.y * self.scale
        self.view: Viewport = self.left, self.top, self.scale

    def pixel(self, point: Point) -> Point:
        """Convert a point on the stage to pixels."""
        return self.left + point[0] * self.scale, self.top + point[1] * self.scale

    def point(self, pixel: Point) -> Point:
        """Convert pixels to a point on the stage."""
        return (pixel[0] - self.left) / self.scale, (pixel[1] - self.top) / self.scale

    def rect(self, box: Box) -> pygame.Rect:
        """Convert a box on the stage to whole pixels."""
        return _rect(self.view, box)

    def clip(self, box: Box | None) -> None:
        """Confine drawing to a box, until this is called with None."""
        self.surface.set_clip(box and self.rect(box))

    def box(
        self,
        box: Box,
        fill: Colour,
        radius: float = 0,
        border: Colour | None = None,
        width: float = 1.5,
    ) -> None:
        """Fill a box, with corners of this `radius` and an optional `border` of this `width`."""
        rect, tile, style = _place_box(self.view, box, fill, radius, border, width)
        if tile:
            self.surface.blit(tile, rect)
        else:
            shapes.framed(self.surface, rect, *style)

    def circle(
        self,
        centre: Point,
        radius: float,
        fill: Colour,
        border: Colour | None = None,
        width: float = 1.5,
    ) -> None:
        """Fill a circle, with an optional `border` of this `width`."""
        if border:
            self.circle(centre, radius, border)
            radius -= width
        self._stamp(shapes.disc(in_pixels(2 * radius, self.scale), fill), centre)

    def polygon(self, points: Sequence[Point], fill: Colour) -> None:
        """Fill the polygon that has these corners."""
        pixels = [self.pixel(point) for point in points]
        pygame.draw.polygon(self.surface, fill, pixels)
        pygame.draw.aalines(self.surface, fill, True, pixels)

    def line(
        self, points: Sequence[Point], colour: Colour, width: float = 2, dash: float = 0
    ) -> None:
        """Draw a line through the points. With `dash`, draw it as dashes of that length."""
        thick = max(1, round(width * self.scale))
        left, top, scale = self.view
        pixels = [(left + x * scale, top + y * scale) for x, y in points]
        ends = shapes.dashes(pixels, dash * self.scale) if dash else pairwise(pixels)
        shapes.strokes(self.surface, ends, colour, thick)
        if thick > 2 and not dash:
            joint = shapes.disc(thick, colour)
            half = thick / 2 - 1
            self.surface.fblits([(joint, (x - half, y - half)) for x, y in pixels])

    def ring(self, box: Box, colour: Colour, radius: float, width: float) -> None:
        """Draw the rounded outline of a box, and leave its inside as it is."""
        rect = self.rect(box)
        sizes = (in_pixels(size, self.scale) for size in (radius, width))
        self.surface.blit(shapes.outline(rect.size, colour, *sizes), rect)

    def _stamp(self, image: pygame.Surface, centre: Point) -> None:
        (x, y), (width, height) = self.pixel(centre), image.size
        self.surface.blit(image, (x - width / 2 + 0.5, y - height / 2 + 0.5))


# Most boxes stay put from one frame to the next, so their pixels are cached.
@lru_cache(maxsize=1024)
def _place_box(
    view: Viewport, box: Box, fill: Colour, radius: float, border: Colour | None, width: float
) -> tuple[pygame.Rect, pygame.Surface | None, tuple[Colour, int, Colour | None, int]]:
    rect, corner = _rect(view, box), round(radius * view[2])
    style = fill, corner, border, in_pixels(width, view[2])
    largest = LARGEST_FRAME if border else LARGEST_TILE
    small = corner and rect.w > 0 and 0 < rect.w * rect.h <= largest
    return rect, shapes.tile(rect.size, *style) if small else None, style


def _rect(view: Viewport, box: Box) -> pygame.Rect:
    """Round halves up, since `round` goes to the even side and would lose every other hairline."""
    x, y, scale = view
    x, y = x + box.x * scale + 0.5, y + box.y * scale + 0.5
    left, top = floor(x), floor(y)
    return pygame.Rect(left, top, floor(x + box.w * scale) - left, floor(y + box.h * scale) - top)


def in_pixels(size: float, scale: float) -> int:
    """Convert a size to whole pixels, and to at least one."""
    return max(1, round(size * scale))

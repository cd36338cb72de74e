"""Drawing in the stage's units, at the window's own resolution."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import exp, floor
from typing import Any, Literal, TypeVar

import numpy as np
import pygame

from arena.rules.arrays import Floats
from arena.window import fonts, shapes, theme
from arena.window.fonts import Style
from arena.window.geometry import STAGE, Box, Point
from arena.window.theme import Colour

Align = Literal["left", "centre", "right"]
Eased = TypeVar("Eased", float, Floats)

SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
MOST_SPRITES = 128
LEADING = 1.36
AT_REST = 1e-3
"""How near to its target, as a share of it, a gliding value has arrived."""
LARGEST_TILE, LARGEST_FRAME = 10_000, 30_000
"""In pixels, the boxes that are kept as pictures: plain ones, and those with a border."""

View = tuple[float, float, float]
"""The pixel of the stage's origin, and the pixels in one of its units."""

_sprites: dict[Hashable, pygame.Surface] = {}
"""The least recently used comes first."""


@dataclass(frozen=True)
class Spot:
    """A place that answers the mouse until the next frame is drawn."""

    name: str
    box: Box
    press: Callable[[Point], object]
    drags: bool = False
    other: Callable[[Point], object] | None = None
    """The right button."""


class Canvas:
    """What is drawn in a frame also says where the mouse may click."""

    def __init__(self, surface: pygame.Surface, stage: Box = STAGE) -> None:
        self.stage = stage
        self.time = 0.0
        self.dt = 0.0
        self.mouse: Point = (-1.0, -1.0)
        self.spots: list[Spot] = []
        self.written: list[str] = []
        """The text of this frame."""
        self.eased: dict[Hashable, Any] = {}
        self.stills: dict[Box, tuple[object, pygame.Surface | None, list[str]]] = {}
        self.resting = False
        """Nothing has moved so far in the `still` that is being painted."""
        self.aim(surface)

    def aim(self, surface: pygame.Surface) -> None:
        """Fit the stage into the middle of this surface."""
        self.surface = surface
        width, height = surface.get_size()
        self.scale = min(width / self.stage.w, height / self.stage.h)
        self.left = (width - self.stage.w * self.scale) / 2 - self.stage.x * self.scale
        self.top = (height - self.stage.h * self.scale) / 2 - self.stage.y * self.scale
        self.view: View = self.left, self.top, self.scale

    def pixel(self, point: Point) -> Point:
        return self.left + point[0] * self.scale, self.top + point[1] * self.scale

    def point(self, pixel: Point) -> Point:
        return (pixel[0] - self.left) / self.scale, (pixel[1] - self.top) / self.scale

    def rect(self, box: Box) -> pygame.Rect:
        return _rect(self.view, box)

    def clip(self, box: Box | None) -> None:
        self.surface.set_clip(box and self.rect(box))

    def spot(self, name: str, box: Box, press: Callable[[Point], object], **more: Any) -> bool:
        """Make a box clickable, and say whether the mouse is over it."""
        self.spots.append(Spot(name, box, press, **more))
        return box.holds(self.mouse)

    def ease(self, key: Hashable, target: Eased, rate: float = 14.0) -> Eased:
        """A number or an array that glides to its target. Ask once a frame for each key."""
        now = self.eased.get(key, target)
        self.eased[key] = eased = target + (now - target) * exp(-rate * self.dt)
        if self.resting:
            self.resting = np.abs(eased - target).max() <= AT_REST * max(1, np.abs(target).max())
            self.eased[key] = eased = target if self.resting else eased
        return eased  # type: ignore[no-any-return]

    def still(
        self, box: Box, key: object, paint: Callable[[], object], at_once: bool = False
    ) -> None:
        """A box whose look follows from `key`: it is copied `at_once`, or when it comes to rest.

        `paint` must not answer the mouse. If it moves other than by `ease`, it clears `resting`.
        """
        key, rect = (key, self.view), self.rect(box)
        last, image, words = self.stills.get(box, (None, None, []))
        if image and key == last:
            self.surface.blit(image, rect)
            self.written += words
            return
        self.resting, before = key == last, len(self.written)
        paint()
        image = self.surface.subsurface(rect).copy() if self.resting or at_once else None
        self.stills[box], self.resting = (key, image, self.written[before:]), False

    def box(
        self,
        box: Box,
        fill: Colour,
        radius: float = 0,
        border: Colour | None = None,
        width: float = 1.5,
    ) -> None:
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
        if border:
            self.circle(centre, radius, border)
            radius -= width
        self._stamp(shapes.disc(_pixels(2 * radius, self.scale), fill), centre)

    def polygon(self, points: Sequence[Point], fill: Colour) -> None:
        pixels = [self.pixel(point) for point in points]
        pygame.draw.polygon(self.surface, fill, pixels)
        pygame.draw.aalines(self.surface, fill, True, pixels)

    def line(
        self, points: Sequence[Point], colour: Colour, width: float = 2, dash: float = 0
    ) -> None:
        """A line through the points; with `dash`, in strokes of that length."""
        thick = max(1, round(width * self.scale))
        left, top, scale = self.view
        pixels = [(left + x * scale, top + y * scale) for x, y in points]
        ends = shapes.dashes(pixels, dash * self.scale) if dash else pairwise(pixels)
        shapes.strokes(self.surface, ends, colour, thick)
        if thick > 2 and not dash:
            joint = shapes.disc(thick, colour)
            half = thick / 2 - 1
            self.surface.fblits([(joint, (x - half, y - half)) for x, y in pixels])

    def text(
        self,
        text: str,
        at: Point,
        size: float = theme.BODY,
        colour: Colour = theme.INK,
        align: Align = "left",
        style: Style = "regular",
        room: float | None = None,
    ) -> float:
        """One line, centred on `at`'s height and cut to fit `room`. Returns its width."""
        self.written.append(text)
        image, corner = _place_text(self.view, text, at, size, colour, align, style, room)
        self.surface.blit(image, corner)
        return image.width / self.scale

    def measure(self, text: str, size: float = theme.BODY, style: Style = "regular") -> float:
        return fonts.width(text, _pixels(size, self.scale), style) / self.scale

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float = theme.BODY,
        colour: Colour = theme.INK,
        align: Align = "centre",
        style: Style = "regular",
    ) -> None:
        """Wrapped text in the middle of a box. It shrinks to fit, as a translation may need."""
        while True:
            lines = fonts.wrap(text, _pixels(size, self.scale), style, round(box.w * self.scale))
            heights = [size * (LEADING if line else LEADING / 2) for line in lines]
            if sum(heights) <= box.h or size <= theme.TINY:
                break
            size -= 1
        x, y = box.x + box.w * SHIFT[align], box.cy - min(box.h, sum(heights)) / 2
        for line, height in zip(lines, heights, strict=True):
            if line and y + height / 2 <= box.bottom:
                self.text(line, (x, y + height / 2), size, colour, align, style, box.w + 2)
            y += height

    def sprite(
        self,
        key: Hashable,
        box: Box,
        paint: Callable[["Canvas"], None],
        squeeze: float = 1.0,
        opacity: float = 1.0,
        fine: int = 1,
    ) -> None:
        """A picture that is painted once for each key, on a canvas whose origin is its middle.

        `squeeze` narrows it, as a card that turns; `fine` paints it that many times too large.
        """
        size = round(box.w * self.scale), round(box.h * self.scale)
        image = _sprites.pop((key, size), None)
        if image is None:
            image = pygame.Surface((size[0] * fine, size[1] * fine), pygame.SRCALPHA)
            image.fill((*theme.INK, 0))
            paint(Canvas(image, Box.around((0, 0), box.w, box.h)))
            image = pygame.transform.smoothscale(image, size)
        _sprites[key, size] = image
        if len(_sprites) > MOST_SPRITES:
            del _sprites[next(iter(_sprites))]
        if squeeze < 1:
            image = pygame.transform.smoothscale(image, (max(1, round(size[0] * squeeze)), size[1]))
        image.set_alpha(round(255 * opacity))
        self._stamp(image, box.centre)

    def dim(self) -> None:
        """Push what is drawn so far into the background, and out of the mouse's reach."""
        self.surface.fill((150, 144, 150), special_flags=pygame.BLEND_RGB_MULT)
        self.spots.clear()

    def _stamp(self, image: pygame.Surface, centre: Point) -> None:
        (x, y), (width, height) = self.pixel(centre), image.size
        self.surface.blit(image, (x - width / 2 + 0.5, y - height / 2 + 0.5))


# Most of a frame lies where it lay in the last, so its places are remembered.
@lru_cache(maxsize=1024)
def _place_box(
    view: View, box: Box, fill: Colour, radius: float, border: Colour | None, width: float
) -> tuple[pygame.Rect, pygame.Surface | None, tuple[Colour, int, Colour | None, int]]:
    rect, corner = _rect(view, box), round(radius * view[2])
    style = fill, corner, border, _pixels(width, view[2])
    small = (
        corner and rect.w > 0 and 0 < rect.w * rect.h <= (LARGEST_FRAME if border else LARGEST_TILE)
    )
    return rect, shapes.tile(rect.size, *style) if small else None, style


@lru_cache(maxsize=1024)
def _place_text(
    view: View,
    text: str,
    at: Point,
    size: float,
    colour: Colour,
    align: Align,
    style: Style,
    room: float | None,
) -> tuple[pygame.Surface, Point]:
    left, top, scale = view
    pixels = _pixels(size, scale)
    if room is not None:
        text = fonts.shorten(text, pixels, style, round(room * scale))
    image = fonts.render(text, pixels, colour, style)
    x, y = left + at[0] * scale, top + at[1] * scale
    return image, (round(x - image.width * SHIFT[align]), round(y - image.height * 0.52))


def _rect(view: View, box: Box) -> pygame.Rect:
    """Halves round up: `round` takes them to the even side, and would lose every other hairline."""
    x, y, scale = view
    x, y = x + box.x * scale + 0.5, y + box.y * scale + 0.5
    left, top = floor(x), floor(y)
    return pygame.Rect(left, top, floor(x + box.w * scale) - left, floor(y + box.h * scale) - top)


def _pixels(size: float, scale: float) -> int:
    return max(1, round(size * scale))

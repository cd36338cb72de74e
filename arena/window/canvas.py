"""What a frame draws on: shapes, text and pictures, and the places that answer the person."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import exp
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
import pygame

from arena.play import words
from arena.play.views import Prose
from arena.rules.arrays import Floats
from arena.window import text_layout as text_layout
from arena.window import theme
from arena.window.fonts import Style
from arena.window.geometry import STAGE, Box, Point
from arena.window.painter import Painter, Viewport, in_pixels
from arena.window.spots import Hotspot
from arena.window.theme import Colour

Align = Literal["left", "centre", "right"]
Eased = TypeVar("Eased", float, Floats)
Text = str | Prose
"""What `say` gave, with its marks for bold and for terms, or the spans of a view."""

SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
MOST_SPRITES = 128
LEADING = 1.36
SQUEEZE = 0.8
"""A line may shrink to this share of its size before it is cut short."""
AT_REST = 1e-3
"""How near to its target, as a share of it, a gliding value has arrived."""

_sprites: dict[Hashable, pygame.Surface] = {}
"""The least recently used comes first."""


class Still(NamedTuple):
    key: object = None
    image: pygame.Surface | None = None
    written: tuple[str, ...] = ()
    spots: tuple[Hotspot, ...] = ()


class PlacedLine(NamedTuple):
    image: pygame.Surface
    corner: Point
    text: str
    terms: tuple[Hotspot, ...]
    cut: bool


class Canvas(Painter):
    """What is drawn in a frame also says where the mouse may click and the focus may go."""

    def __init__(self, surface: pygame.Surface, stage: Box = STAGE) -> None:
        super().__init__(surface, stage)
        self.time = 0.0
        self.dt = 0.0
        self.mouse: Point = (-1.0, -1.0)
        self.focus: str | None = None
        """The name of the spot that the keyboard is on. A scene may set it."""
        self.spots: list[Hotspot] = []
        self.written: list[str] = []
        """The text of this frame, without its marks."""
        self.overflows: list[str] = []
        """The texts of this frame that did not fit their room or the stage."""
        self.eased: dict[Hashable, Any] = {}
        self.stills: dict[Box, Still] = {}
        self.resting = False
        """Nothing has moved so far in the `still` that is being painted."""

    @property
    def focused(self) -> Hotspot | None:
        return next((spot for spot in reversed(self.spots) if spot.name == self.focus), None)

    def spot(
        self, name: str, box: Box, press: Callable[[Point], object] | None = None, **more: Any
    ) -> bool:
        """Make a box answer clicks and keys, and say whether it has the mouse or the focus."""
        self.spots.append(Hotspot(name, box, press, **more))
        return box.holds(self.mouse) or name == self.focus

    def explain(self, name: str, box: Box, meaning: str) -> bool:
        """Show a line while the box has the mouse or the focus, and say whether it has."""
        return self.spot(name, box, meaning=meaning, tier="term")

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

        What `paint` draws must not change under the mouse. If it moves other than by `ease`, it
        clears `resting`.
        """
        key, rect, last = (key, self.view), self.rect(box), self.stills.get(box, Still())
        if last.image and key == last.key:
            self.surface.blit(last.image, rect)
            self.written += last.written
            self.spots += last.spots
            return
        self.resting, lines, spots = key == last.key, len(self.written), len(self.spots)
        paint()
        image = self.surface.subsurface(rect).copy() if self.resting or at_once else None
        self.stills[box] = Still(key, image, (*self.written[lines:],), (*self.spots[spots:],))
        self.resting = False

    def text(
        self,
        text: Text,
        at: Point,
        size: float = theme.BODY,
        colour: Colour = theme.INK,
        align: Align = "left",
        style: Style = "regular",
        room: float | None = None,
    ) -> float:
        """One line, centred on `at`'s height, shrunk or cut to fit `room`. Returns its width."""
        line = _place(self.view, text, at, size, colour, align, style, room, words.language())
        self.surface.blit(line.image, line.corner)
        self.written.append(line.text)
        self.spots += line.terms
        width = line.image.width / self.scale
        left = at[0] - width * SHIFT[align] - self.stage.x
        if line.cut or not 0 <= left <= self.stage.w - width:
            self.overflows.append(line.text)
        return width

    def measure(self, text: Text, size: float = theme.BODY, style: Style = "regular") -> float:
        spans = _spans(text, words.language())
        return text_layout.width(spans, in_pixels(size, self.scale), style) / self.scale

    def lines(
        self, text: Text, width: float, size: float = theme.BODY, style: Style = "regular"
    ) -> tuple[Prose, ...]:
        """The text, broken into lines of at most this width."""
        spans, room = _spans(text, words.language()), round(width * self.scale)
        return text_layout.wrap(spans, in_pixels(size, self.scale), style, room)

    def paragraph(
        self,
        text: Text,
        box: Box,
        size: float = theme.BODY,
        colour: Colour = theme.INK,
        align: Align = "centre",
        style: Style = "regular",
        least: float = theme.TINY,
    ) -> None:
        """Wrapped text in the middle of a box. It shrinks to fit; below `least`, it overflows."""
        while True:
            lines = self.lines(text, box.w, size, style)
            heights = [size * (LEADING if line else LEADING / 2) for line in lines]
            if sum(heights) <= box.h or size <= theme.TINY:
                break
            size -= 1
        if size < least or sum(heights) > box.h:
            self.overflows.append(text_layout.text_of(_spans(text, words.language())))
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
        key = key, words.language()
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
        """Push what is drawn so far into the background, and out of the person's reach."""
        self.surface.fill((150, 144, 150), special_flags=pygame.BLEND_RGB_MULT)
        self.spots.clear()


@lru_cache(maxsize=1024)
def _spans(text: Text, language: str) -> Prose:
    """The language is part of the cache's key, since it gives the terms their meanings."""
    return words.prose(text) if isinstance(text, str) else text


@lru_cache(maxsize=1024)
def _place(
    view: Viewport,
    text: Text,
    at: Point,
    size: float,
    colour: Colour,
    align: Align,
    style: Style,
    room: float | None,
    language: str,
) -> PlacedLine:
    left, top, scale = view
    line = whole = _spans(text, language)
    pixels = in_pixels(size, scale)
    if room is not None:
        least, most = in_pixels(max(SQUEEZE * size, theme.TINY - 1), scale), round(room * scale)
        while pixels > least and text_layout.width(line, pixels, style) > most:
            pixels -= 1
        if text_layout.width(line, pixels, style) > most:
            line = text_layout.shorten(line, pixels, style, most)
    image = text_layout.render(line, pixels, colour, style)
    x, y = at[0] - image.width / scale * SHIFT[align], at[1]
    terms = tuple(
        Hotspot(
            f"term-{span.text}-{y:.0f}-{index}",
            Box(x + start / scale, y - 0.7 * size, (end - start) / scale, 1.4 * size),
            meaning=span.meaning,
            tier="term",
        )
        for index, (span, start, end) in enumerate(text_layout.terms(line, pixels, style))
    )
    corner = round(left + x * scale), round(top + y * scale - image.height * 0.52)
    return PlacedLine(image, corner, text_layout.text_of(whole), terms, line is not whole)

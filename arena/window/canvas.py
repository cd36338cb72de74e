"""The canvas that scenes draw on: shapes, text, pictures, and the places that can be pressed."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import exp
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
import pygame

from arena.play import words
from arena.play.views import Prose
from arena.rules.arrays import Floats
from arena.window import text_layout, theme
from arena.window.fonts import Style
from arena.window.geometry import STAGE, Box, Point
from arena.window.painter import Painter, Viewport, in_pixels
from arena.window.spots import Hotspot
from arena.window.theme import Colour

Align = Literal["left", "centre", "right"]
Eased = TypeVar("Eased", float, Floats)
Text = str | Prose
"""A string from `say`, which may hold marks for bold and for glossary terms, or a view's spans."""

SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
MOST_SPRITES = 128
LEADING = 1.36
SQUEEZE = 0.8
"""A line may shrink to this share of its size before it is cut short."""
AT_REST = 1e-3
"""An eased value has arrived once its distance from the target is this share of the target."""

_sprites: dict[Hashable, pygame.Surface] = {}
"""The cache of painted sprites, with the least recently used first."""


class Still(NamedTuple):
    """The cached picture of a box, with the text and the spots that were drawn in it."""

    key: object = None
    image: pygame.Surface | None = None
    written: tuple[str, ...] = ()
    spots: tuple[Hotspot, ...] = ()
    overflows: tuple[str, ...] = ()


class PlacedLine(NamedTuple):
    """A rendered line of text, its place in pixels, its glossary terms, and whether it was cut
    short.
    """

    image: pygame.Surface
    corner: Point
    text: str
    terms: tuple[Hotspot, ...]
    cut: bool


class Canvas(Painter):
    """A `Painter` that also draws text and sprites, and records what the person can press.

    The interface is in immediate mode: a scene draws everything in every frame, and calls `spot`
    for each place that should answer the mouse or the keyboard in that frame.
    """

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
        """The spot that has the keyboard's focus, if it was drawn in this frame."""
        return next((spot for spot in reversed(self.spots) if spot.name == self.focus), None)

    def spot(
        self, name: str, box: Box, press: Callable[[Point], object] | None = None, **more: Any
    ) -> bool:
        """Make a box answer clicks and keys. Return True if it has the mouse or the focus.

        Args:
            name: Identifies the spot from one frame to the next.
            box: Where the spot is.
            press: Called with the place of the click.
            **more: Other fields of `Hotspot`.
        """
        self.spots.append(Hotspot(name, box, press, **more))
        return box.holds(self.mouse) or name == self.focus

    def explain(self, name: str, box: Box, meaning: str) -> bool:
        """Show `meaning` as a tooltip while the box has the mouse or the focus; return True if it
        has.
        """
        return self.spot(name, box, meaning=meaning, tier="term")

    def ease(self, key: Hashable, target: Eased, rate: float = 14.0) -> Eased:
        """Return a number or an array that glides towards `target` from frame to frame.

        Args:
            key: Identifies the value. Call this once a frame for each key.
            target: The value to approach. A new key starts there.
            rate: The distance shrinks by a factor of e this many times a second.
        """
        now = self.eased.get(key, target)
        self.eased[key] = eased = target + (now - target) * exp(-rate * self.dt)
        if self.resting:
            self.resting = np.abs(eased - target).max() <= AT_REST * max(1, np.abs(target).max())
            self.eased[key] = eased = target if self.resting else eased
        return eased  # type: ignore[no-any-return]

    def still(
        self, box: Box, key: object, paint: Callable[[], object], at_once: bool = False
    ) -> None:
        """Draw a box with `paint`, and reuse its pixels for as long as `key` stays the same.

        Args:
            box: The area that `paint` draws in.
            key: Everything that the box's look depends on. The look must not depend on the mouse.
            paint: Draws the box. If it animates other than by `ease`, it must set `resting` to
                False.
            at_once: Cache the first frame. Otherwise, wait until every eased value has arrived.
        """
        key, rect, last = (key, self.view), self.rect(box), self.stills.get(box, Still())
        if last.image and key == last.key:
            self.surface.blit(last.image, rect)
            self.written += last.written
            self.spots += last.spots
            self.overflows += last.overflows
            return
        self.resting = key == last.key
        lines, spots, overflows = len(self.written), len(self.spots), len(self.overflows)
        paint()
        image = self.surface.subsurface(rect).copy() if self.resting or at_once else None
        self.stills[box] = Still(
            key,
            image,
            tuple(self.written[lines:]),
            tuple(self.spots[spots:]),
            tuple(self.overflows[overflows:]),
        )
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
        """Draw one line of text, and return its width.

        Args:
            text: What to write.
            at: The line's left end, middle or right end, according to `align`, at half its height.
            size: The size of the type.
            colour: The colour of the type.
            align: Which part of the line lies at `at`.
            style: Regular, bold or monospaced.
            room: The greatest width. A longer line is shrunk a little, and then cut short.
        """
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
        """Return the width that one line of text would have."""
        spans = _spans(text, words.language())
        return text_layout.width(spans, in_pixels(size, self.scale), style) / self.scale

    def lines(
        self, text: Text, width: float, size: float = theme.BODY, style: Style = "regular"
    ) -> tuple[Prose, ...]:
        """Break the text into lines of at most this width."""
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
        """Draw wrapped text, centred vertically in a box and shrunk until it fits.

        Text that has to shrink below the size `least` is recorded in `overflows`.
        """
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
        """Draw a picture that is painted once for each key and then cached.

        Args:
            key: Everything that the picture's look depends on.
            box: Where the picture goes.
            paint: Paints it on a canvas of the box's size, whose origin is in the middle.
            squeeze: The share of its width to draw it at, as for a card that is turning over.
            opacity: From 0 for invisible to 1 for solid.
            fine: Paint it this many times too large and scale it down, for smooth edges.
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
        """Darken everything drawn so far and remove its spots, ready for a dialog on top."""
        self.surface.fill((150, 144, 150), special_flags=pygame.BLEND_RGB_MULT)
        self.spots.clear()


@lru_cache(maxsize=1024)
def _spans(text: Text, language: str) -> Prose:
    """Parse marked text. `language` is only a cache key: the terms' meanings depend on it."""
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

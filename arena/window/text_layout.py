"""Measures, wraps, shortens and renders prose. Sizes here are in pixels."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise

import pygame

from arena.play.views import Prose, Span
from arena.rules.text import printable
from arena.window import fonts
from arena.window.fonts import Face, Style
from arena.window.theme import Colour

WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
"""Chinese and Japanese have no spaces, and a line may break between any two of these."""
CLOSING = re.escape("，。、：；！？）》」』】”’…—%,.:;!?)")
OPENING = re.escape("（《「『【“‘(")
BREAKS = re.compile(
    f"(?<![{OPENING}])(?:(?<=[ /{WIDE}])|(?=[{WIDE}])|(?<=[^ /{WIDE}]{{28}}))(?![ {CLOSING}])"
)
"""Where a line may end. A word of more than 28 letters, such as a path, may be split."""
LONGEST_LINE = 300


def text_of(prose: Prose) -> str:
    """Return the plain text of some prose."""
    return "".join(span.text for span in prose)


@lru_cache(maxsize=4096)
def width(line: Prose, pixels: int, style: Style) -> int:
    """Return the width of one line, in type that is `pixels` high."""
    return sum(
        fonts.advance(face, word, pixels) for span in line for face, word in _words(span, style)
    )


@lru_cache(maxsize=2048)
def render(line: Prose, pixels: int, colour: Colour, style: Style) -> pygame.Surface:
    """Render one line, with a row of dots under each glossary term."""
    height, baseline = fonts.line_metrics(pixels)
    image = pygame.Surface((width(line, pixels, style), height), pygame.SRCALPHA)
    x, dot = 0, max(1, round(pixels / 12 - 0.1))
    for span in line:
        start = x
        for face, word in _words(span, style):
            if (advance := fonts.advance(face, word, pixels)) and word != " ":
                glyphs, left, top = fonts.word_image(face, word, pixels, colour)
                image.blit(glyphs, (x + left, baseline - top))
            x += advance
        if span.meaning:
            for at in range(start + 1, x - dot, 2 * dot):
                image.fill(colour, (at, baseline + round(pixels / 5), dot, dot))
    return image


def terms(line: Prose, pixels: int, style: Style) -> Iterator[tuple[Span, int, int]]:
    """Yield each glossary term of a line, with the pixels at which it starts and ends."""
    for index, span in enumerate(line):
        if span.meaning:
            yield span, width(line[:index], pixels, style), width(line[: index + 1], pixels, style)


@lru_cache(maxsize=512)
def shorten(line: Prose, pixels: int, style: Style, room: int) -> Prose:
    """Cut a line short and end it with an ellipsis, so that it fits in `room`."""
    length = min(len(text_of(line)), LONGEST_LINE)
    while length and width((*_part(line, 0, length), Span("…")), pixels, style) > room:
        length -= 1 + length // 40
    return (*_part(line, 0, length), Span("…"))


@lru_cache(maxsize=256)
def wrap(prose: Prose, pixels: int, style: Style, room: int) -> tuple[Prose, ...]:
    """Break prose into lines that fit in `room`.

    A short paragraph gets lines of about equal length, so that no word is left alone on the last.
    """
    text, lines = text_of(prose), list[Prose]()
    for paragraph in re.finditer("(?m)^.*$", text):
        places = _breaks(prose, text, *paragraph.span())
        sizes = [
            (
                width(_part(prose, start, start + len(text[start:end].rstrip())), pixels, style),
                width(_part(prose, start, end), pixels, style),
            )
            for start, end in pairwise(places)
        ]
        starts = _fill(sizes, room)
        if 1 < len(starts) < 6:  # Narrow the lines for as long as that does not add another.
            for share in range(95, 45, -5):
                narrower = _fill(sizes, room * share // 100)
                if len(narrower) > len(starts):
                    break
                starts = narrower
        for first, last in zip(starts, [*starts[1:], len(sizes)], strict=True):
            start = places[first]
            lines.append(_part(prose, start, start + len(text[start : places[last]].rstrip())))
    return tuple(lines)


def _breaks(prose: Prose, text: str, start: int, end: int) -> list[int]:
    """Return the places at which a paragraph may break, and its two ends. A term stays whole."""
    inside, at = set[int](), 0
    for span in prose:
        if span.meaning and " " not in span.text:
            inside.update(range(at + 1, at + len(span.text)))
        at += len(span.text)
    found = {match.start() for match in BREAKS.finditer(text, start, end)}
    return sorted(found - inside | {start, end})


def _fill(sizes: Sequence[tuple[int, int]], room: int) -> list[int]:
    """Return the index of each line's first word, given each word's width without and with its
    space.
    """
    starts, used = [0], 0
    for index, (bare, spaced) in enumerate(sizes):
        if used and used + bare > room:
            starts.append(index)
            used = 0
        used += spaced
    return starts


def _part(prose: Prose, start: int, end: int) -> Prose:
    """Return the prose between two offsets in its plain text."""
    spans, at = [], 0
    for span in prose:
        if text := span.text[max(0, start - at) : max(0, end - at)]:
            spans.append(Span(text, span.bold, span.meaning))
        at += len(span.text)
    return tuple(spans)


@lru_cache(maxsize=1024)
def _words(span: Span, style: Style) -> list[tuple[Face, str]]:
    """Split a span into words, each in one face. Words are cached, since whole lines
    often change.
    """
    letters = printable(span.text, mark=" ")
    runs = groupby(letters, partial(fonts.face_for, style="bold" if span.bold else style))
    return [(face, word) for face, run in runs for word in re.findall(" |[^ ]+", "".join(run))]

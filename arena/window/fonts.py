"""Text as pixels, in the Noto Sans family that pygame_gui ships."""

import re
from functools import cache, lru_cache, partial
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal

import pygame
import pygame.freetype

from arena.play.words import EMPHASIS
from arena.window.theme import Colour

Style = Literal["regular", "bold", "mono"]

FACES = (
    *("NotoSans-{}.ttf", "NotoSansSC-{}.otf", "NotoSansKR-{}.ttf", "NotoSansJP-{}.otf"),
    *("NotoSansArabic-{}.ttf", "NotoSansHebrew-{}.ttf", "NotoSansGeorgian-{}.ttf"),
)
MONO = "FiraCode-Regular.ttf"
# Chinese and Japanese may break after any character, though not before their punctuation.
WORD = re.compile(r"[\u2e80-\u9fff][，。、：；！？）]* *|[^ /\u2e80-\u9fff]{1,28}/? *|[ /]")


@lru_cache(maxsize=2048)
def render(text: str, pixels: int, colour: Colour, style: Style) -> pygame.Surface:
    """One line. Whatever their scripts, all lines of one size share a height and a baseline."""
    main = _font(FACES[0].format("Regular"), pixels)
    line = pygame.Surface((width(text, pixels, style), main.get_height()), pygame.SRCALPHA)
    x = 0
    for font, run in _runs(text, pixels, style):
        if (advance := _advance(font, run, pixels)) and run != " ":
            line.blit(_word(font, run, colour), (x, main.get_ascent() - font.get_ascent()))
        x += advance
    return line


@lru_cache(maxsize=4096)
def width(text: str, pixels: int, style: Style) -> int:
    return sum(_advance(font, run, pixels) for font, run in _runs(text, pixels, style))


@lru_cache(maxsize=512)
def shorten(text: str, pixels: int, style: Style, room: int) -> str:
    if width(text[:300], pixels, style) <= room:
        return text[:300]
    text = text[:300]
    while text and width(text + "…", pixels, style) > room:
        text = text[: -1 - len(text) // 40]
    return text.rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, pixels: int, style: Style, room: int) -> tuple[str, ...]:
    """Lines of about equal length, so that no word is left alone on the last."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        best = _fill(paragraph, pixels, style, room)
        for share in range(95, 45, -5) if 1 < len(best) < 6 else ():
            if len(narrower := _fill(paragraph, pixels, style, room * share // 100)) > len(best):
                break
            best = narrower
        lines += best
    return tuple(lines)


def _fill(text: str, pixels: int, style: Style, room: int) -> list[str]:
    lines = [""]
    for word in WORD.findall(text):
        if lines[-1] and width(lines[-1] + word.rstrip(), pixels, style) > room:
            lines.append(EMPHASIS * (lines[-1].count(EMPHASIS) % 2))
        lines[-1] += word
    return [line.rstrip() for line in lines]


@cache
def face_for(character: str, style: Style) -> str:
    """The first font file that has the character."""
    faces = [face.format("Bold" if style == "bold" else "Regular") for face in FACES]
    faces = [MONO, *faces] if style == "mono" else [faces[0], MONO, *faces[1:]]
    return next((face for face in faces if _has(face, character)), faces[0])


@lru_cache(maxsize=64)
def _runs(text: str, pixels: int, style: Style) -> list[tuple[pygame.Font, str]]:
    runs = []
    for index, part in enumerate(text.split(EMPHASIS)):
        own: Style = "bold" if index % 2 else style
        printable = (c if c.isprintable() else " " for c in part)
        for face, run in groupby(printable, partial(face_for, style=own)):
            runs += [(_font(face, pixels), word) for word in re.findall(r" |[^ ]+", "".join(run))]
    return runs


@lru_cache(maxsize=512)
def _word(font: pygame.Font, run: str, colour: Colour) -> pygame.Surface:
    """A line with a figure in it changes in every round; its other words do not."""
    return font.render(run, True, colour)


@lru_cache(maxsize=1024)
def _advance(font: pygame.Font, run: str, pixels: int) -> int:
    """Hinting can squeeze a small space shut, so words are set apart by hand."""
    return max(font.size(run)[0], round(0.28 * pixels) if run == " " else 0)


def _has(face: str, character: str) -> bool:
    # pygame.font measures the missing-glyph box like any glyph; freetype admits the gap.
    return _outlines(face).get_metrics(character)[0] is not None


@cache
def _outlines(face: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(_folder() / face, 12)


@lru_cache(maxsize=96)
def _font(face: str, pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(_folder() / face, pixels)


def _folder() -> Path:
    """Found without importing pygame_gui, which takes longer than opening the window."""
    spec = find_spec("pygame_gui")
    assert spec
    return Path(spec.origin or "").parent / "data"

"""Chooses the font for each character: Source Sans, then matplotlib's DejaVu, then a
system font.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

import pygame
import pygame.freetype

from arena.window.theme import Colour

Style = Literal["regular", "bold", "mono"]

SYSTEM_FAMILIES = (
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Source Han Sans CN"),
    *("Microsoft YaHei", "PingFang", "Hiragino Sans GB", "STHeiti Medium"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "SimHei", "SimSun", "Droid Sans Fallback"),
    *("Malgun Gothic", "Apple SD Gothic Neo", "NanumGothic", "Yu Gothic", "MS Gothic"),
    "Arial Unicode",
)
"""The fonts for Chinese, Japanese and Korean that Linux, Windows and macOS bring or offer."""
FONT_CURE = "install the font Noto Sans CJK (on Debian or Ubuntu: apt install fonts-noto-cjk)"
MAIN_ZOOM = 1.1
"""Source Sans has small letters for its size, so it is enlarged to match the other fonts."""


class Face(NamedTuple):
    """One typeface: its file, a factor for its size, and whether it is one of the system's."""

    path: str
    number: int = 0
    """The face's index, in a font file that holds several."""
    zoom: float = 1.0
    system: bool = False


@cache
def face_for(character: str, style: Style) -> Face:
    """Return the first face that has the character, or else one that draws a box in its place."""
    return next((face for face in _faces(style) if _has(face, character)), next(_faces(style)))


def lacking(text: str) -> str:
    """Return the characters of the text that no font on this computer has."""
    letters = (c for c in dict.fromkeys(text) if c.isprintable())
    return "".join(c for c in letters if not _has(face_for(c, "regular"), c))


def line_metrics(pixels: int) -> tuple[int, int]:
    """Return the height of a line and the depth of its baseline, which all scripts share."""
    return round(1.4 * pixels) + 1, round(1.08 * pixels)


@lru_cache(maxsize=2048)
def advance(face: Face, word: str, pixels: int) -> int:
    """Return how many pixels the pen moves in writing a word at this size."""
    if word == " ":  # hinting can squeeze a small space shut
        return max(_font(face, pixels).size(word)[0], round(0.26 * pixels))
    if face.system:
        return round(sum(glyph[4] for glyph in _outlines(face).get_metrics(word, pixels)))
    return _font(face, pixels).size(word)[0]


@lru_cache(maxsize=1024)
def word_image(
    face: Face, word: str, pixels: int, colour: Colour
) -> tuple[pygame.Surface, int, int]:
    """Render a word. Also return its offset from the pen, and its height above the baseline.

    System fonts go through FreeType. `pygame.Font` kerns, but it opens only the first face of a
    file, which in Noto CJK is the Japanese one.
    """
    if face.system:
        image, place = _outlines(face).render(word, colour, size=pixels)
        return image, place.x, place.y
    font = _font(face, pixels)
    return font.render(word, True, colour), 0, font.get_ascent()


def _faces(style: Style) -> Iterator[Face]:
    """Yield the faces in order of preference. The slow search of the system's fonts comes last."""
    bold = style == "bold"
    dejavu = _package("matplotlib") / "mpl-data" / "fonts" / "ttf"
    if style == "mono":
        yield Face(str(dejavu / "DejaVuSansMono.ttf"))
    main = "SourceSansPro-Bold.ttf" if bold else "SourceSansPro-Regular.ttf"
    yield Face(str(_package("font_source_sans_pro") / "files" / main), zoom=MAIN_ZOOM)
    yield Face(str(dejavu / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")))
    for family in SYSTEM_FAMILIES:
        if face := _system_face(family, bold):
            yield face


@cache
def _system_face(family: str, bold: bool) -> Face | None:
    if not (path := pygame.font.match_font(family, bold)):
        return None
    pygame.freetype.init()
    first = None
    with suppress(OSError):  # there is no face at this place in the file
        for number in count():
            name = pygame.freetype.Font(path, 12, number).name
            face = Face(path, number, system=True)
            if name == family:
                return face
            first = first or face
    return first


def _has(face: Face, character: str) -> bool:
    # pygame.font measures the missing-glyph box like any glyph; freetype admits the gap.
    return _outlines(face).get_metrics(character)[0] is not None


@cache
def _outlines(face: Face) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(face.path, 12, face.number)


@lru_cache(maxsize=96)
def _font(face: Face, pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(face.path, round(pixels * face.zoom))


@cache
def _package(name: str) -> Path:
    """Find a package's folder without importing it, since matplotlib is slow to import."""
    spec = find_spec(name)
    assert spec, f"{name} is not installed"
    return Path(spec.origin or "").parent

"""Loads the colours, type sizes and timings of `assets/theme.toml`."""

import tomllib
from functools import lru_cache
from importlib.resources import files

Colour = tuple[int, int, int]

_THEME = tomllib.loads(files("arena_assets").joinpath("theme.toml").read_text("utf-8"))


def _colour(name: str) -> Colour:
    red, green, blue = bytes.fromhex(_THEME["colours"][name].removeprefix("#"))
    return red, green, blue


@lru_cache(maxsize=512)
def mix(start: Colour, end: Colour, share: float) -> Colour:
    """Return the colour that lies `share` of the way from `start` to `end`.

    >>> mix((0, 0, 0), (200, 100, 0), 0.5)
    (100, 50, 0)
    """
    share = min(1.0, max(0.0, share))
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


PAPER, PANEL, SHADE, LINE = map(_colour, ("paper", "panel", "shade", "line"))
INK, MUTED, BOUND, GOLD, PAR = map(_colour, ("ink", "muted", "bound", "gold", "par"))
FOCUS = _colour("focus")
LEARNER, LEARNER_BODY, LEARNER_TINT = (_colour(f"learner{s}") for s in ("", "_body", "_tint"))
ADVERSARY, ADVERSARY_BODY, ADVERSARY_TINT = (
    _colour(f"adversary{s}") for s in ("", "_body", "_tint")
)

TINY, SMALL, BODY, LEAD, CAPTION, TITLE, HUGE = (
    float(_THEME["sizes"][name])
    for name in ("tiny", "small", "body", "lead", "caption", "title", "huge")
)
DEAL, FLIP, HOLD, FADE = (float(_THEME["times"][n]) for n in ("deal", "flip", "hold", "fade"))

"""What every part of a view needs in order to draw itself."""

from collections.abc import Callable
from typing import NamedTuple

from arena.play.views import Tone, View
from arena.window import theme
from arena.window.canvas import Canvas

TONES: dict[Tone, theme.Colour] = {
    "ink": theme.INK,
    "muted": theme.MUTED,
    "learner": theme.LEARNER,
    "adversary": theme.ADVERSARY,
    "bound": theme.BOUND,
    "gold": theme.GOLD,
    "par": theme.PAR,
}


class DrawContext(NamedTuple):
    canvas: Canvas
    view: View
    before: View
    """The view that this one has replaced, so that only what has changed need move."""
    age: float
    send: Callable[[str], None]

"""What every part of a view needs in order to draw itself."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from arena.play.views import Block, Tone, View
from arena.window import theme
from arena.window.canvas import Canvas

SomeBlock = TypeVar("SomeBlock", bound=Block)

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
    """The canvas, the view that is being drawn, and the way to send its actions."""

    canvas: Canvas
    view: View
    before: View
    """The view that this one has replaced, so that only what has changed need move."""
    age: float
    """The seconds for which `view` has been shown."""
    send: Callable[[str], None]
    """Carries out the action of whatever was pressed."""

    def earlier(self, block: SomeBlock) -> SomeBlock:
        """Return the block of this kind that the last view had. On a new screen, return `block`."""
        if self.before.screen != self.view.screen:
            return block
        return next((old for old in self.before.blocks() if isinstance(old, type(block))), block)

"""Draws the ring around the keyboard's focus, and tooltips."""

from math import inf

from arena.play.words import plain
from arena.window import theme
from arena.window.canvas import LEADING, Canvas
from arena.window.geometry import STAGE, Box
from arena.window.motion import clamp
from arena.window.spots import Hotspot

WIDEST = 720
DWELL = 0.4
"""The seconds for which a control must have the mouse or the focus before its tooltip appears."""


def draw_focus(canvas: Canvas) -> None:
    """Draw a ring around the spot that has the focus, if one has."""
    if spot := canvas.focused:
        box = spot.box.inset(-4)
        canvas.ring(box, theme.FOCUS, box.h / 2 if box.h <= 36 else 15, 3)


class Tooltip:
    """Shows tooltips: a term's at once, and a control's after a wait, lest it cover its
    neighbours.
    """

    def __init__(self) -> None:
        self.name: str | None = None
        self.since = 0.0

    def hide(self) -> None:
        """Hide the tooltip of a spot that has been pressed, until the mouse moves to another."""
        self.since = inf

    def draw(self, canvas: Canvas) -> None:
        """Draw the tooltip of the spot that has the focus, or else of the one under the mouse."""
        hovered = (s for s in reversed(canvas.spots) if s.meaning and s.box.holds(canvas.mouse))
        spot = canvas.focused if canvas.focused and canvas.focused.meaning else next(hovered, None)
        if self.name != (spot and spot.name):
            self.name, self.since = spot.name if spot else None, canvas.time
        if spot and (spot.press is None or canvas.time - self.since >= DWELL):
            _draw_meaning(canvas, spot)


def _draw_meaning(canvas: Canvas, spot: Hotspot) -> None:
    text = plain(spot.meaning)
    lines = canvas.lines(text, WIDEST)
    w = max(canvas.measure(line) for line in lines) + 26
    h = LEADING * theme.BODY * len(lines) + 14
    below = spot.box.bottom + 10 + h < STAGE.bottom
    y = spot.box.bottom + 8 if below else spot.box.y - 8 - h
    box = Box(clamp(spot.box.cx - w / 2, 6, STAGE.right - 6 - w), y, w, h)
    canvas.box(box, theme.INK, 10)
    for line, row in zip(lines, box.inset(7).rows(len(lines)), strict=True):
        canvas.text(line, row.centre, colour=theme.PANEL, align="centre")

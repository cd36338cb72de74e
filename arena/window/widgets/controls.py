"""Draws buttons, chips, sliders and panels."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Literal

from arena.play.words import plain
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.fonts import Style
from arena.window.geometry import Box, Point
from arena.window.motion import clamp
from arena.window.spots import Tier
from arena.window.theme import Colour, mix
from arena.window.widgets.marks import triangle

Action = Callable[[], object]
Look = Literal["plain", "primary", "dark"]

LOOKS = {
    "plain": (theme.PANEL, theme.INK),
    "primary": (theme.GOLD, theme.INK),
    "dark": (mix(theme.INK, theme.PANEL, 0.12), theme.PANEL),
}


def button(
    canvas: Canvas,
    name: str,
    box: Box,
    label: str,
    action: Action,
    look: Look = "plain",
    size: float = theme.BODY,
    enabled: bool = True,
    meaning: str = "",
    shy: bool = False,
) -> Box:
    """Draw a raised button, and return the box of its face, which rises under the mouse.

    Args:
        canvas: What to draw on.
        name: Identifies the button from one frame to the next.
        box: Where it lies at rest.
        label: The text on it.
        action: Called when it is pressed.
        look: Its colours.
        size: The size of the type.
        enabled: If False, it is grey and cannot be pressed.
        meaning: Its tooltip.
        shy: Set this if it may appear where the person has just been clicking.
    """
    fill, ink = LOOKS[look] if enabled else (theme.SHADE, mix(theme.MUTED, theme.SHADE, 0.35))
    edge = theme.INK if enabled else theme.LINE
    over = enabled and canvas.spot(
        name, box._replace(h=box.h + 3), lambda _: action(), meaning=meaning, shy=shy
    )
    face = box.moved(0, -canvas.ease(("lift", name), 2.0 if over else 0.0, 24))
    canvas.box(box.moved(0, 3), edge, 11)
    canvas.box(face, fill, 11, edge, 2)
    canvas.text(plain(label), face.centre, size, ink, "centre", "bold", box.w - 12)
    return face


def chip(
    canvas: Canvas,
    name: str,
    box: Box,
    label: str,
    action: Action,
    chosen: bool = False,
    colour: Colour = theme.INK,
    meaning: str = "",
    tier: Tier = "control",
) -> bool:
    """Draw one of several choices, solid if `chosen`. Return True if it has the mouse
    or the focus.
    """
    over = canvas.spot(name, box, lambda _: action(), meaning=meaning, tier=tier)
    fill, ink = (colour, theme.PANEL) if chosen else (theme.PANEL, theme.INK)
    canvas.box(box, fill, box.h / 2, colour if over or chosen else theme.LINE)
    style: Style = "bold" if chosen else "regular"
    canvas.text(plain(label), box.centre, theme.SMALL, ink, "centre", style, box.w - 10)
    return over


def pager(canvas: Canvas, name: str, box: Box, turn: Callable[[int], object]) -> None:
    """Draw two arrow chips, which call `turn` with −1 for the page before and 1 for the next."""
    for way, place in zip((-1, 1), box.columns(2, 4), strict=True):
        chip(canvas, f"{name}{way:+}", place, "", partial(turn, way))
        triangle(canvas, place.centre, 4.5 * way)


def shares(canvas: Canvas, row: Box, labels: list[str]) -> list[Box]:
    """Split a row into a box for each chip, so that all have the same room around their labels."""
    widths = [canvas.measure(label, theme.SMALL, "bold") for label in labels]
    spare = (row.w + 4 - sum(widths)) / len(labels)
    starts = accumulate((width + spare for width in widths), initial=row.x)
    return [Box(x, row.y, w + spare - 4, row.h) for x, w in zip(starts, widths, strict=False)]


def pill(
    canvas: Canvas, centre: Point, label: str, fill: Colour, size: float = theme.SMALL
) -> None:
    """Draw a short label on a rounded patch of colour. It cannot be pressed."""
    box = Box.around(centre, canvas.measure(label, size, "bold") + 1.6 * size, 1.8 * size)
    canvas.box(box, fill, box.h / 2)
    canvas.text(label, centre, size, theme.PANEL, "centre", "bold")


def slider(
    canvas: Canvas,
    name: str,
    box: Box,
    share: float,
    slide: Callable[[float], object],
    colour: Colour = theme.INK,
    steps: int = 20,
    meaning: str = "",
    nudge: Callable[[int], object] | None = None,
) -> None:
    """Draw a slider.

    Args:
        canvas: What to draw on.
        name: Identifies the slider from one frame to the next.
        box: Its track.
        share: The handle's place, from 0 at the left to 1 at the right.
        slide: Called with the new share when the handle is moved.
        colour: The colour of the track to the left of the handle.
        steps: How many presses of an arrow key cross the whole track.
        meaning: Its tooltip.
        nudge: If given, the keys ← and → call this with −1 and 1 instead.
    """
    over = canvas.spot(
        name,
        box.inset(-10, 0),
        lambda at: slide(clamp((at[0] - box.x) / box.w)),
        drags=True,
        meaning=meaning,
        nudge=nudge or (lambda way: slide(clamp(share + way / steps))),
    )
    canvas.box(Box(box.x, box.cy - 3, box.w, 6), theme.LINE, 3)
    canvas.box(Box(box.x, box.cy - 3, box.w * share, 6), colour, 3)
    canvas.circle((box.x + box.w * share, box.cy), 10 if over else 9, theme.GOLD, theme.INK, 2)


def bar(canvas: Canvas, box: Box, share: float, colour: Colour = theme.LEARNER) -> None:
    """Draw a horizontal bar that is filled to `share`, from 0 to 1."""
    canvas.box(box, theme.SHADE, box.h / 2)
    canvas.box(box._replace(w=box.w * clamp(share)), colour, box.h / 2)


def tally(canvas: Canvas, box: Box, number: str, name: str, colour: Colour) -> None:
    """Draw a number in large type, with its name beside it."""
    canvas.box(box, mix(theme.PANEL, colour, 0.12), 14)
    canvas.text(number, (box.x + 98, box.cy), theme.HUGE - 4, colour, "right", "bold")
    canvas.paragraph(name, Box(box.x + 108, box.y, box.w - 116, box.h), align="left")


def panel(canvas: Canvas, box: Box, title: str = "") -> Box:
    """Draw a light panel with an optional title, and return the room inside it."""
    canvas.box(box, theme.PANEL, 14, theme.LINE, 1)
    if not title:
        return box.inset(12)
    at = box.x + 12, box.y + 17
    canvas.text(title, at, theme.SMALL, theme.MUTED, style="bold", room=box.w - 24)
    return Box(box.x + 12, box.y + 32, box.w - 24, box.h - 42)

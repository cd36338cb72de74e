"""Draws the learner's card, the dial of its odds, and bits as tiles."""

from functools import partial
from math import cos, pi, sin
from typing import cast

from arena.play.blocks import WEATHER
from arena.play.words import plain, say
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.fonts import Style
from arena.window.geometry import Box, Point
from arena.window.motion import ease_in_out
from arena.window.theme import Colour, mix
from arena.window.widgets.characters import picture


def bit(canvas: Canvas, box: Box, value: int, colour: Colour = theme.INK) -> None:
    """Draw a bit as a tile, which is light for 0 and dark for 1."""
    fill, ink = (colour, theme.PANEL) if value else (theme.PANEL, colour)
    side = min(box.w, box.h)
    canvas.box(box, fill, side * 0.22, colour, max(1, side / 26))
    if side >= 12:
        canvas.text(str(value), box.centre, round(side * 0.62), ink, "centre", "bold")


def card(
    canvas: Canvas,
    box: Box,
    face: str | None,
    seal: str,
    turned: float,
    opacity: float = 1,
    weather: bool = False,
) -> None:
    """Draw the learner's card.

    Args:
        canvas: What to draw on.
        box: Where the card lies.
        face: The text on its face, or None to show only its back.
        seal: The hash that commits the learner to its move. Both sides show it.
        turned: From 0 for face down to 1 for face up.
        opacity: From 0 for invisible to 1 for solid.
        weather: If True, its back is a cup, and the faces 0 and 1 are shine and rain.
    """
    angle = pi * ease_in_out(turned)
    face = face if angle > pi / 2 else None
    lifted = box.moved(0, -12 * sin(angle))
    paint = partial(_paint_forecast if weather else _paint_card, face, seal)
    canvas.sprite(("card", face, seal, weather), lifted, paint, abs(cos(angle)), opacity)
    if seal:
        canvas.explain("seal", Box(box.x + 4, box.bottom - 27, box.w - 8, 20), say("terms.seal"))


def slot(canvas: Canvas, box: Box, mark: str = "") -> None:
    """Draw the empty place where a card will lie, with an optional faint `mark`."""
    canvas.box(box, theme.SHADE, 12, theme.LINE)
    faint = mix(theme.MUTED, theme.SHADE, 0.5)
    canvas.text(mark, box.centre, box.w * 0.45, faint, "centre", "bold")


def dial(canvas: Canvas, pivot: Point, radius: float, odds: float, weather: bool = False) -> None:
    """Draw the chance of a 1 as a needle, between 0 on the left and 1 on the right."""
    x, y = pivot
    face = Box.around(pivot, 2 * radius + 6, 2 * radius + 6)
    canvas.sprite("dial", face, partial(_paint_dial, radius), fine=3)
    angle = pi * (1 - canvas.ease("needle", odds))
    reach = radius * 0.86
    canvas.line([pivot, (x + reach * cos(angle), y - reach * sin(angle))], theme.INK, 3.5)
    canvas.circle(pivot, 7, theme.GOLD, theme.INK, 2)
    for side, label in ((-1, "0"), (1, "1")):
        at = x + side * radius * 0.82, y + 12
        if weather:
            picture(canvas, WEATHER.pictures[int(label)], (at[0], y + 15), 26)
        else:
            canvas.text(label, at, theme.SMALL, theme.LEARNER, "centre", "bold")
    reading = say("weather.odds" if weather else "binary.odds", percent=f"{odds:.0%}")
    canvas.text(reading, (x, y + 38), theme.SMALL, align="centre")


def _paint_forecast(face: str | None, seal: str, pen: Canvas) -> None:
    box = pen.stage
    pen.box(box, theme.LEARNER_TINT, 12, theme.INK, 2.5)
    picture(pen, "cup" if face is None else WEATHER.pictures[int(face)], (0, -11), box.w * 0.8)
    foot, style = (seal, "mono") if seal else (say("weather.card_row"), "regular")
    pen.text(foot, (0, box.bottom - 17), theme.TINY, theme.LEARNER, "centre", cast(Style, style))


def _paint_card(face: str | None, seal: str, pen: Canvas) -> None:
    box = pen.stage
    fill, ink = (theme.LEARNER, theme.PANEL) if face == "1" else (theme.PANEL, theme.LEARNER)
    if face is None:
        fill, ink = theme.LEARNER_BODY, theme.INK
    pen.box(box, fill, 12, theme.INK, 2.5)
    middle = -11.0
    if face is None:
        pen.box(box.inset(7)._replace(h=box.h - 36), fill, 7, theme.PANEL)
        pen.sprite("diamond", Box.around((0, middle), box.w * 0.68, box.w * 0.86), _diamond, fine=3)
        pen.text("?", (0, middle), box.w * 0.3, theme.PANEL, "centre", "bold")
    else:
        size = max(theme.SMALL, box.w * min(0.66, 1.2 / len(face)))
        pen.text(face, (0, middle), size, ink, "centre", "bold", box.w - 10)
    foot, style = (seal, "mono") if seal else (plain(say("binary.card_row")), "regular")
    pen.text(foot, (0, box.bottom - 17), theme.TINY, ink, "centre", cast(Style, style))


def _diamond(pen: Canvas) -> None:
    pen.surface.fill((*theme.LEARNER_BODY, 0))
    for share, colour in ((0.49, theme.PANEL), (0.45, theme.LEARNER)):
        x, y = pen.stage.w * share, pen.stage.h * share
        pen.polygon([(-x, 0), (0, -y), (x, 0), (0, y)], colour)


def _paint_dial(radius: float, pen: Canvas) -> None:
    def rim(r: float, start: float, end: float) -> list[Point]:
        angles = [pi * (start + (end - start) * i / 40) for i in range(41)]
        return [(-r * cos(a), -r * sin(a)) for a in angles]

    for step in range(8):
        start, end = step / 8, (step + 1) / 8
        wedge = rim(radius, start, end) + rim(radius * 0.62, end, start)
        pen.polygon(wedge, mix(theme.PANEL, theme.LEARNER, step / 7))
    outline = rim(radius, 0, 1) + rim(radius * 0.62, 1, 0)
    pen.line([*outline, outline[0]], theme.INK, 2)

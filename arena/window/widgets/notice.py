"""Draws a notice, such as a game's result: a headline, a few sentences, and buttons."""

from collections.abc import Iterable
from dataclasses import dataclass

from arena.play.words import figure
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import ease_out
from arena.window.scene import Key
from arena.window.theme import Colour
from arena.window.widgets.controls import Action, Look, button, chip, shares

IGNORE_CLICKS_FOR = 0.5
"""A new notice ignores clicks for this many seconds."""


@dataclass(frozen=True)
class Offer:
    """A button or a chip: its spot's name, its label, what it does, and its keys."""

    name: str
    label: str
    action: Action
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class ScoreBar:
    """A score that a notice draws as a bar."""

    label: str
    value: float
    colour: Colour


@dataclass(frozen=True)
class Notice:
    """What a notice says and offers."""

    headline: str
    text: str
    choices: tuple[Offer, ...]
    """The buttons, from left to right. The last is highlighted."""
    chips: tuple[Offer, ...] = ()
    """Lesser choices, in a row above the buttons."""
    bars: tuple[ScoreBar, ...] = ()
    """Scores to compare."""
    winner: float = 0.0
    """Sets the characters' faces: 1 if the learner won, −1 if the adversary did, or else 0."""


def keys_of(choices: Iterable[Offer]) -> list[Key]:
    """Return the key bindings of those offers that have keys."""
    return [
        Key(choice.keys, choice.label, choice.action, shy=True) for choice in choices if choice.keys
    ]


def draw_notice(canvas: Canvas, box: Box, notice: Notice, age: float = 1.0) -> None:
    """Draw a notice that appeared `age` seconds ago. A new one slides in, and its bars grow."""
    spots = len(canvas.spots)
    box = box.moved(0, 16 * (1 - ease_out(age / 0.3)))
    canvas.box(box.moved(0, 4), theme.INK, 18)
    canvas.box(box, theme.PANEL, 18, theme.INK, 2)
    inside = box.inset(26, 18)
    canvas.paragraph(notice.headline, inside._replace(h=44), theme.TITLE + 3, style="bold")
    foot = Box(inside.x, inside.bottom - 42, inside.w, 40)
    top, bottom = inside.y + 46, foot.y - 10
    if notice.bars:
        room = Box(inside.x + 8, top + 6, inside.w - 16, 27 * len(notice.bars))
        _bars(canvas, room, notice.bars, ease_out(age / 0.9))
        top = room.bottom + 4
    if notice.chips:
        bottom -= 38
        _chips(canvas, Box(box.x + 12, bottom + 2, box.w - 24, 26), notice.chips)
    text = notice.text.strip().replace("\n", "\n\n")
    canvas.paragraph(text, Box(inside.x, top, inside.w, bottom - top), theme.LEAD)
    draw_choices(canvas, foot, notice.choices)
    if age < IGNORE_CLICKS_FOR:  # its buttons lie where the person has just been clicking
        del canvas.spots[spots:]


def draw_choices(canvas: Canvas, row: Box, choices: tuple[Offer, ...]) -> None:
    """Draw a centred row of buttons, with the last one highlighted."""
    width = min(row.w, 214 * len(choices) - 14)
    places = Box.around(row.centre, width, row.h).columns(len(choices), 14)
    for choice, place in zip(choices, places, strict=True):
        look: Look = "primary" if choice is choices[-1] else "plain"
        button(canvas, choice.name, place, choice.label, choice.action, look, shy=True)


def _bars(canvas: Canvas, box: Box, bars: tuple[ScoreBar, ...], grown: float) -> None:
    left = min(box.w / 2, max(canvas.measure(bar.label) for bar in bars)) + 10
    right = max(canvas.measure(figure(bar.value), theme.LEAD, "bold") for bar in bars) + 8
    most = max(1e-9, *(bar.value for bar in bars))
    for bar, row in zip(bars, box.rows(len(bars)), strict=True):
        canvas.text(bar.label, (row.x + left - 10, row.cy), align="right", room=left - 9)
        length = max(3, (row.w - left - right) * grown * bar.value / most)
        canvas.box(Box(row.x + left, row.cy - 9, length, 18), bar.colour, 5)
        end = row.x + left + length + 8, row.cy
        canvas.text(figure(bar.value), end, theme.LEAD, bar.colour, style="bold")


def _chips(canvas: Canvas, row: Box, chips: tuple[Offer, ...]) -> None:
    places = shares(canvas, row, [choice.label for choice in chips])
    for choice, place in zip(chips, places, strict=True):
        chip(canvas, choice.name, place, choice.label, choice.action, colour=theme.LEARNER)

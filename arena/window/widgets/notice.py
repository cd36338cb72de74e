"""A headline, a few sentences, and what to do next."""

from dataclasses import dataclass

from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import ease_out
from arena.window.scene import Key
from arena.window.widgets.controls import Action, button, chip


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    action: Action
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Notice:
    headline: str
    text: str
    choices: tuple[Choice, ...]
    """Buttons, from left to right; the last is the one to press."""
    chips: tuple[Choice, ...] = ()


def keys_of(choices: tuple[Choice, ...]) -> list[Key]:
    return [Key(choice.keys, choice.label, choice.action) for choice in choices if choice.keys]


def draw_notice(canvas: Canvas, box: Box, notice: Notice, age: float = 1.0) -> None:
    box = box.moved(0, 16 * (1 - ease_out(age / 0.3)))
    canvas.box(box.moved(0, 4), theme.INK, 18)
    canvas.box(box, theme.PANEL, 18, theme.INK, 2)
    inside = box.inset(26, 18)
    canvas.paragraph(notice.headline, inside._replace(h=40), theme.TITLE, style="bold")
    foot = Box(inside.x, inside.bottom - 42, inside.w, 40)
    text = Box(inside.x, inside.y + 42, inside.w, foot.y - inside.y - 52)
    if notice.chips:
        text = text._replace(h=text.h - 30)
        _chips(canvas, Box(box.x + 12, text.bottom + 2, box.w - 24, 26), notice.chips)
    canvas.paragraph(notice.text, text, theme.BODY + 1)
    draw_choices(canvas, foot, notice.choices)


def draw_choices(canvas: Canvas, row: Box, choices: tuple[Choice, ...]) -> None:
    width = min(row.w, 196 * len(choices) - 14)
    places = Box.around(row.centre, width, row.h).columns(len(choices), 14)
    for choice, place in zip(choices, places, strict=True):
        last = choice is choices[-1]
        button(
            canvas, choice.name, place, choice.label, choice.action, "primary" if last else "plain"
        )


def _chips(canvas: Canvas, row: Box, chips: tuple[Choice, ...]) -> None:
    widths = [canvas.measure(choice.label, theme.SMALL) + 24 for choice in chips]
    fit = min(1.0, row.w / sum(widths))
    x = row.cx - sum(widths) * fit / 2
    for choice, width in zip(chips, widths, strict=True):
        place = Box(x + 2, row.y, width * fit - 4, row.h)
        chip(canvas, choice.name, place, choice.label, choice.action, colour=theme.LEARNER)
        x += width * fit

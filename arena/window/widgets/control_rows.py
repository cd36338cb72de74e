"""Draws the rows of chips and the sliders that set a game's options and a strategy's parameters."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from arena.play.words import line_or, say
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.state.controls import Control
from arena.window.theme import Colour
from arena.window.widgets.controls import chip, shares, slider

MOST_CHIPS = 5


def value_name(value: Any) -> str:
    """Write the value of an option or a parameter for a person to read."""
    if value is None:
        return say("free.automatic")
    if isinstance(value, bool):
        return say("free.yes" if value else "free.no")
    return f"{value:,g}".replace("-", "−") if isinstance(value, int | float) else str(value)


def chip_row(
    canvas: Canvas,
    name: str,
    row: Box,
    labels: Mapping[Any, str],
    chosen: Any,
    choose: Callable[[Any], object],
) -> None:
    """Draw a chip for each value in `labels`, and call `choose` with the one that is pressed.

    A chip's tooltip is the line `meanings.NAME.VALUE` of the words, if there is one.
    """
    for (value, label), place in zip(
        labels.items(), shares(canvas, row, [*labels.values()]), strict=True
    ):
        meaning = line_or(f"meanings.{name}.{value}", "")
        press = partial(choose, value)
        chip(canvas, f"{name}-{value}", place, label, press, value == chosen, meaning=meaning)


def control_slider(
    canvas: Canvas,
    name: str,
    box: Box,
    control: Control,
    value: Any,
    choose: Callable[[Any], object],
    colour: Colour = theme.INK,
) -> None:
    """Draw a slider that stops only at the control's values, and calls `choose` with a new one.

    If `value` is not among them, the handle lies at the next larger one.
    """
    values, last = control.values, max(1, len(control.values) - 1)
    if value in values:
        place = values.index(value)
    else:
        place = min(last, sum(v is None or _is_below(v, value) for v in values))

    def slide(share: float) -> None:
        if (new := values[min(round(share * last), len(values) - 1)]) != value:
            choose(new)

    slider(canvas, name, box, place / last, slide, colour, last)


def _is_below(value: Any, other: Any) -> bool:
    return isinstance(value, int | float) and isinstance(other, int | float) and value < other

"""Rows of chips and sliders, for a game's options and a strategy's parameters."""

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
    """A chip explains itself with the line `meanings.NAME.VALUE`, if there is one."""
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
    """It stops only at the knob's values. A value that is not among them lies at the next one."""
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

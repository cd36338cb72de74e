"""Draws each kind of block in the box that it is given."""

from collections.abc import Sequence
from functools import partial
from math import cos, pi, sin

import numpy as np

from arena.play.views import (
    Bars,
    Block,
    Buttons,
    Card,
    Cards,
    Chart,
    Choice,
    Dial,
    Grid,
    Hand,
    Map,
    Meter,
    NoteRow,
    Plane,
    Race,
    Slider,
    Tape,
)
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.motion import clamp, ease_out
from arena.window.theme import mix
from arena.window.views.context import TONES, DrawContext
from arena.window.views.grid import draw_grid, grid_heights
from arena.window.views.hand import draw_hand, hand_heights
from arena.window.views.map import draw_map
from arena.window.views.plane import draw_plane
from arena.window.views.scores import METER_HEIGHT, draw_meter, draw_race, race_height
from arena.window.views.tape import draw_tape, tape_heights
from arena.window.widgets.characters import picture
from arena.window.widgets.chart import Polyline, chart
from arena.window.widgets.controls import button, panel, slider

NARROW_SLIDER = 400
"""A slider with less room than this has its label above it, and not between its ends."""


def heights(block: Block) -> tuple[float, float]:
    """Return the least height that a block needs, and the most that it can use."""
    match block:
        case Cards() | Dial():
            return 130, 196
        case Grid():
            return grid_heights(block)
        case Bars():
            return 44 + 32 * len(block.bars), 44 + 56 * len(block.bars)
        case Chart():
            return 160, 400
        case Slider():
            return 52, 56
        case Buttons():
            return 46, 60
        case NoteRow():
            return 200, 440
        case Tape():
            return tape_heights(block)
        case Hand():
            return hand_heights(block)
        case Race():
            return race_height(block), 2 * race_height(block)
        case Meter():
            return METER_HEIGHT + 8, 160
        case Plane() | Map():
            return 200, 600


def share_heights(wanted: Sequence[tuple[float, float]], room: Box, gap: float) -> list[Box]:
    """Stack rows in the middle of `room`, given the least and the most height of each.

    Each row gets its least, and the same share of the way from there to its most.
    """
    least, most = sum(low for low, _ in wanted), sum(high for _, high in wanted)
    gaps = gap * (len(wanted) - 1)
    share = clamp((room.h - gaps - least) / max(1.0, most - least))
    sizes = [low + share * (high - low) for low, high in wanted]
    y, places = room.cy - (sum(sizes) + gaps) / 2, []
    for size in sizes:
        places.append(Box(room.x, round(y), room.w, round(size)))
        y += size + gap
    return places


def draw_block(context: DrawContext, block: Block, room: Box) -> None:
    """Draw a block of any kind in `room`."""
    canvas = context.canvas
    match block:
        case Cards():
            _draw_cards(context, block, room)
        case Dial():
            _draw_dial(canvas, block, room)
        case Grid():
            draw_grid(context, block, room)
        case Bars():
            canvas.still(room, block, partial(_draw_bars, canvas, block, room))
        case Chart():
            canvas.still(room, block, partial(_draw_chart, canvas, block, room), at_once=True)
        case Slider():
            _draw_slider(context, block, room)
        case Buttons():
            draw_choices(context, room._replace(h=room.h - 4), block.choices)
        case NoteRow():
            canvas.still(room, block, partial(_draw_notes, canvas, block, room), at_once=True)
        case Tape():
            draw_tape(context, block, room)
        case Hand():
            draw_hand(context, block, room)
        case Race():
            draw_race(canvas, block, panel(canvas, room))
        case Meter():
            draw_meter(context, block, panel(canvas, room))
        case Plane():
            draw_plane(context, block, room)
        case Map():
            draw_map(context, block, room)


def is_shy(choice: Choice) -> bool:
    """Return True if a choice leaves a result, which a run of presses from the game
    must not skip.
    """
    return choice.action in ("next", "again")


def draw_choices(
    context: DrawContext, row: Box, choices: tuple[Choice, ...], onward: bool = False
) -> None:
    """Draw a centred row of buttons. Those that lead `onward`, at the screen's foot, are wider."""
    if not choices:
        return
    canvas, size = context.canvas, theme.LEAD - 1
    labels = (
        canvas.measure(c.label, size, "bold") + (40 if c.picture or c.done else 0) for c in choices
    )
    each = max(200 if onward else 170, max(labels) + 36)
    width = min(row.w, (each + 14) * len(choices) - 14)
    places = Box.around(row.centre, width, row.h).columns(len(choices), 14)
    for choice, place in zip(choices, places, strict=True):
        face = button(
            canvas,
            choice.action,
            place,
            "",
            partial(context.send, choice.action),
            "primary" if choice.primary else "plain",
            enabled=choice.enabled,
            meaning=choice.hint,
            shy=is_shy(choice),
        )
        icon = "right" if choice.done else choice.picture
        side = min(38, face.h - 10) if icon else 0
        room = face.w - 16 - side
        left = face.cx - (side * 1.2 + min(room, canvas.measure(choice.label, size, "bold"))) / 2
        if icon:
            picture(canvas, icon, (left + side / 2, face.cy), side, 1 if choice.enabled else 0.4)
        ink = theme.INK if choice.enabled else mix(theme.MUTED, theme.SHADE, 0.35)
        canvas.text(choice.label, (left + side * 1.2, face.cy), size, ink, style="bold", room=room)


def _draw_cards(context: DrawContext, block: Cards, room: Box) -> None:
    """Draw a row of cards. One that is new in this view turns over."""
    canvas, count = context.canvas, len(block.cards)
    old = [card for b in context.before.blocks() if isinstance(b, Cards) for card in b.cards]
    height = room.h - 34
    width = min(height * 0.8, room.w / count - 14)
    pitch = min(room.w / count, width + (24 if count < 3 else 60))
    for index, card in enumerate(block.cards):
        x = room.cx + (index - (count - 1) / 2) * pitch
        box = Box.around((x, room.y + height / 2), width, height)
        colour = TONES[card.tone]
        canvas.text(card.caption, (x, box.bottom + 14), theme.BODY, colour, "centre", "bold", pitch)
        if not (card.picture or card.text):
            canvas.box(box, theme.SHADE, 14, theme.LINE)
            continue
        turned = 1.0 if card in old else ease_out(context.age / theme.FLIP)
        canvas.sprite(card, box, partial(_paint_card, card), squeeze=turned)
        if card.action:
            canvas.spot(card.action, box, partial(_press_card, context, card))
        elif card.hint:
            canvas.explain(f"card-{index}", box, card.hint)


def _press_card(context: DrawContext, card: Card, _: Point) -> None:
    context.send(card.action)


def _paint_card(card: Card, pen: Canvas) -> None:
    box, colour = pen.stage, TONES[card.tone]
    pen.box(box, mix(theme.PANEL, colour, 0.06), 14, colour, 3)
    if card.picture:
        picture(pen, card.picture, box.centre, box.w * 0.76)
    else:
        pen.text(card.text, box.centre, box.w * 0.6, colour, "centre", "bold", box.w - 16)


def _draw_dial(canvas: Canvas, dial: Dial, room: Box) -> None:
    radius = min(room.h - 58, room.w / 2 - 40, 110)
    x, y = pivot = room.cx, room.cy + radius / 2 - 18
    face = Box.around(pivot, 2 * radius + 6, 2 * radius + 6)
    canvas.sprite("odds-dial", face, partial(_paint_dial, radius), fine=2)
    angle = pi * (1 - canvas.ease("needle", dial.share))
    canvas.line(
        [pivot, (x + 0.88 * radius * cos(angle), y - 0.88 * radius * sin(angle))], theme.INK, 4
    )
    canvas.circle(pivot, 7, theme.PANEL, theme.INK, 2.5)
    for side, end in zip((-1, 1), dial.ends, strict=True):
        at = x + side * (radius + 21), y - 16
        if end.picture:
            picture(canvas, end.picture, at, 32)
        else:
            canvas.text(end.text, at, theme.LEAD, align="centre", style="bold")
    canvas.text(dial.label, (x, y + 27), theme.LEAD - 1, theme.LEARNER, "centre", "bold", room.w)


def _paint_dial(radius: float, pen: Canvas) -> None:
    def rim(reach: float, start: float, end: float) -> list[Point]:
        return [(-reach * cos(a), -reach * sin(a)) for a in pi * np.linspace(start, end, 25)]

    for step in range(9):
        start, end = step / 9, (step + 1) / 9
        colour = mix(theme.PANEL, theme.GOLD if step < 4 else theme.LEARNER_BODY, abs(step - 4) / 4)
        pen.polygon(rim(radius, start, end) + rim(radius * 0.6, end, start), colour)
    outline = rim(radius, 0, 1) + rim(radius * 0.6, 1, 0)
    pen.line([*outline, outline[0]], theme.INK, 2.5)


def _titled(canvas: Canvas, room: Box, title: str) -> Box:
    panel(canvas, room)
    canvas.text(
        title, (room.x + 14, room.y + 19), theme.BODY, theme.MUTED, style="bold", room=room.w - 28
    )
    return Box(room.x + 14, room.y + 35, room.w - 28, room.h - 44)


def _draw_bars(canvas: Canvas, block: Bars, room: Box) -> None:
    inside, size = _titled(canvas, room, block.title), theme.LEAD - 1
    rows = inside.rows(len(block.bars))
    side = min(44, rows[0].h) if any(bar.picture for bar in block.bars) else 0
    names = max(canvas.measure(bar.label, size) for bar in block.bars)
    start = inside.x + side + names + 22
    length = inside.right - start - 62
    for index, (bar, row) in enumerate(zip(block.bars, rows, strict=True)):
        if bar.picture:
            picture(canvas, bar.picture, (row.x + side / 2, row.cy), side - 2)
        canvas.text(bar.label, (row.x + side + 8, row.cy), size)
        canvas.eased.setdefault((room, index), 0.0)  # a new bar grows from nothing
        width = max(3.0, length * canvas.ease((room, index), bar.share, 9))
        thick, colour = min(28, row.h - 10), TONES[bar.tone]
        canvas.box(Box(start, row.cy - thick / 2, width, thick), colour, 6)
        canvas.text(bar.text, (start + width + 8, row.cy), theme.CAPTION, colour, style="bold")


def _draw_chart(canvas: Canvas, block: Chart, room: Box) -> None:
    inside = _titled(canvas, room, block.title)
    lines = [
        Polyline(
            line.label,
            np.array(line.xs),
            np.array(line.ys),
            TONES[line.tone],
            7 if line.dashed else 0,
        )
        for line in block.lines
    ]
    plot = inside._replace(h=inside.h - 12)
    chart(canvas, plot, lines, block.right, block.top, block.bottom, theme.BODY)
    canvas.text(block.x_label, (inside.cx, inside.bottom - 4), theme.SMALL, theme.MUTED, "centre")


def _draw_slider(context: DrawContext, block: Slider, room: Box) -> None:
    def slide(share: float) -> None:
        if (step := round(share * block.steps)) != block.step:
            context.send(f"{block.action}:{step}")

    canvas = context.canvas
    narrow = room.w < NARROW_SLIDER
    if narrow:
        track = Box.around((room.cx, room.y + 29), room.w - 40, 22)
    else:
        track = Box.around((room.cx, room.y + 15), room.w - 80, 30)
    for step in range(block.steps + 1):
        canvas.box(
            Box.around((track.x + track.w * step / block.steps, track.cy), 2, 16), theme.LINE
        )
    slider(canvas, block.action, track, block.step / block.steps, slide, theme.LEARNER, block.steps)
    y, size = (track.bottom + 8, theme.SMALL) if narrow else (track.bottom + 11, theme.BODY)
    canvas.text(block.ends[0], (track.x - 10, y), size, theme.MUTED)
    canvas.text(block.ends[1], (track.right + 10, y), size, theme.MUTED, "right")
    at = track.cx, room.y + 7 if narrow else y
    canvas.text(block.label, at, theme.BODY, align="centre", style="bold")


def _draw_notes(canvas: Canvas, block: NoteRow, room: Box) -> None:
    """Draw panels as tall as the longest note needs, shrinking their pictures to make room."""
    width = room.columns(len(block.notes), 14)[0].w - 32
    texts = [len(canvas.lines(n.text, width, theme.LEAD)) * theme.LEAD * 1.4 for n in block.notes]
    words = 74 + max(h + (76 if n.code else 0) for h, n in zip(texts, block.notes, strict=True))
    side = clamp(room.h - words, 70, 120)
    row = Box.around(room.centre, room.w, min(room.h, words + side))
    for note, text, place in zip(block.notes, texts, row.columns(len(texts), 14), strict=True):
        # A lone note stands beside another block, whose height its panel should match.
        panel(canvas, room if len(block.notes) == 1 else place)
        inside = place.inset(16)
        if note.picture:
            picture(canvas, note.picture, (inside.cx, inside.y + side / 2), side)
        at, size = (inside.cx, inside.y + side + 22), theme.CAPTION - 1
        canvas.text(note.heading, at, size, align="centre", style="bold", room=inside.w)
        top = at[1] + 18
        body = Box(inside.x, top, inside.w, min(text, inside.bottom - top))
        canvas.paragraph(note.text, body, theme.LEAD, least=theme.BODY)
        if note.code:
            code = Box(inside.x - 6, body.bottom + 14, inside.w + 12, 60)
            canvas.box(code, theme.INK, 10)
            size = theme.SMALL + 1
            canvas.paragraph(note.code, code.inset(10, 4), size, theme.PANEL, "left", "mono")

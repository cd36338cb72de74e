"""Decides where the parts of a view go on the stage."""

from functools import partial

from msgspec.structs import replace

from arena.play.views import Actor, Block, Grid, Map, Meter, Tape
from arena.play.words import say
from arena.window import fonts, theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.theme import mix
from arena.window.views.blocks import draw_block, draw_choices, heights, share_heights
from arena.window.views.context import TONES, DrawContext
from arena.window.views.level import draw_level
from arena.window.views.scores import draw_confetti
from arena.window.widgets.characters import animate, picture
from arena.window.widgets.controls import chip
from arena.window.widgets.header import MIDDLE

HEADLINE = Box(20, 50, 920, 40)
TEXT = Box(20, 90, 920, 58)
BODY = Box(20, 156, 920, 378)
CHOICES = Box(20, 544, 920, 42)
SMALL_HEADLINE, SMALL_TEXT = Box(20, 44, 920, 32), Box(20, 76, 920, 48)
"""A level and the map have smaller words, to leave more room for the game."""
LEVEL, MAP = Box(20, 126, 920, 410), Box(20, 108, 920, 484)
ACTOR, GAP = 184, 10
NARROW = 10
"""A strip of at most this many rounds fits between the two actors."""


def draw_view(context: DrawContext) -> None:
    """Draw a whole view: its words, its actors and blocks, its buttons and its menus."""
    view = context.view
    if any(isinstance(block, Tape) for block in view.blocks()):
        _draw_words(context, SMALL_HEADLINE, SMALL_TEXT, theme.TITLE, theme.LEAD - 1)
        draw_level(context, LEVEL)
    elif isinstance(block := next(view.blocks(), None), Map):
        _draw_words(context, SMALL_HEADLINE, SMALL_TEXT._replace(h=28), theme.TITLE, theme.LEAD - 1)
        draw_block(context, block, MAP)
    else:
        _draw_words(context, HEADLINE, TEXT, theme.TITLE + 3, theme.CAPTION - 1)
        _draw_stage(context)
    draw_choices(context, CHOICES, view.choices, onward=True)
    _draw_menus(context)
    for block in view.blocks():
        if isinstance(block, Meter):
            draw_confetti(context, block)


def _draw_stage(context: DrawContext) -> None:
    view = context.view
    body = BODY if view.text else BODY._replace(y=TEXT.y + GAP, h=BODY.bottom - TEXT.y - GAP)
    below = max((heights(block)[0] for block in view.below), default=0)
    stage = body._replace(h=body.h - below - GAP) if below else body
    # A short strip of rounds lies between the actors, who can then be larger.
    narrow = all(isinstance(b, Grid) and len(b.rows[0].cells) <= NARROW for b in view.below)
    wings, middle = body if narrow else stage, stage
    if view.left:
        _draw_actor(context, wings._replace(w=ACTOR), view.left, context.before.left)
        middle = middle._replace(x=middle.x + ACTOR + GAP, w=middle.w - ACTOR - GAP)
    if view.right:
        place = wings._replace(x=wings.right - ACTOR, w=ACTOR)
        _draw_actor(context, place, view.right, context.before.right)
        middle = middle._replace(w=middle.w - ACTOR - GAP)
    for row, place in zip(view.stage, _rows(view.stage, middle), strict=True):
        _draw_row(context, row, place)
    foot = (middle if narrow else body)._replace(y=body.bottom - below, h=below)
    _draw_row(context, view.below, foot)


def _draw_words(
    context: DrawContext, top: Box, below: Box, headline_size: float, text_size: float
) -> None:
    canvas, view = context.canvas, context.view

    def paint() -> None:
        canvas.text(view.headline, top.centre, headline_size, theme.INK, "centre", "bold", top.w)
        canvas.paragraph(view.text, below, text_size, least=text_size - 2)

    both = top._replace(h=below.bottom - top.y)
    canvas.still(both, (view.headline, view.text), paint, at_once=True)


def _rows(rows: tuple[tuple[Block, ...], ...], room: Box) -> list[Box]:
    """Share out the height of `room`, giving each row what its tallest block wants."""
    least = (max(heights(block)[0] for block in row) for row in rows)
    most = (max(heights(block)[1] for block in row) for row in rows)
    return share_heights(list(zip(least, most, strict=True)), room, GAP)


def _draw_row(context: DrawContext, row: tuple[Block, ...], room: Box) -> None:
    for block, place in zip(row, room.columns(len(row), GAP) if row else (), strict=True):
        draw_block(context, block, place)


def _draw_actor(context: DrawContext, room: Box, actor: Actor, before: Actor | None) -> None:
    canvas = context.canvas
    scored = any(each and each.score for each in (context.view.left, context.view.right))
    about_height = 108 if scored else 80
    side = min(150.0, room.h - 58 - about_height)
    top = room.cy - (side + 58 + about_height) / 2
    bubble = Box(room.x, top, room.w, 56)
    below = Box(room.x, bubble.bottom + side + 2, room.w, about_height)
    canvas.still(bubble, actor.says, partial(_draw_bubble, canvas, bubble, actor.says), True)
    about = replace(actor, picture="", says="")
    canvas.still(below, about, partial(_draw_about, canvas, below, actor), True)
    jolt = 1.0 if actor == before else clamp(context.age / theme.HOLD)
    animate(canvas, actor.picture, (room.cx, bubble.bottom + side / 2), side / 140, jolt)


def _draw_bubble(canvas: Canvas, room: Box, says: str) -> None:
    if not says:
        return
    box = room._replace(h=room.h - 9)
    canvas.box(box, theme.PANEL, 14, theme.INK, 2)
    x, y = box.cx - 34, box.bottom
    canvas.polygon([(x - 8, y - 1), (x + 8, y - 1), (x + 8, y + 8)], theme.INK)
    canvas.polygon([(x - 6, y - 3), (x + 6, y - 3), (x + 6, y + 3.5)], theme.PANEL)
    canvas.paragraph(says, box.inset(8, 3), theme.BODY, least=theme.SMALL)


def _draw_about(canvas: Canvas, room: Box, actor: Actor) -> None:
    colour = TONES[actor.tone]
    canvas.text(actor.name, (room.cx, room.y + 12), theme.LEAD, colour, "centre", "bold", room.w)
    lines = len(canvas.lines(actor.rule, room.w, theme.SMALL)) if actor.rule else 0
    rule = Box(room.x, room.y + 25, room.w, min(lines * 18, 47 if actor.score else 55))
    if lines:
        canvas.paragraph(actor.rule, rule, theme.SMALL, theme.MUTED)
    if actor.score:
        box = Box(room.x + 8, rule.bottom + 2, room.w - 16, 34)
        canvas.box(box, mix(theme.PANEL, colour, 0.14), 12)
        number = canvas.measure(actor.score, theme.TITLE, "bold")
        left = box.cx - (number + 6 + canvas.measure(actor.score_name)) / 2
        canvas.text(actor.score, (left, box.cy), theme.TITLE, colour, style="bold")
        canvas.text(actor.score_name, (left + number + 6, box.cy + 2))


def _draw_menus(context: DrawContext) -> None:
    canvas, view = context.canvas, context.view
    room = 290 if view.chapters else 550
    canvas.text(view.title, (20, MIDDLE), theme.LEAD, theme.MUTED, style="bold", room=room)
    row = Box.around((480, MIDDLE), 31 * len(view.chapters) - 4, 27)
    places = [
        *(row.columns(len(view.chapters), 4) if view.chapters else ()),
        *Box(644, row.y, 262, 27).columns(len(view.tools), 4),
    ]
    for choice, place in zip((*view.chapters, *view.tools), places, strict=True):
        verb, _, code = choice.action.partition(":")
        if verb == "language" and fonts.lacking(choice.label):
            note = say("menu.no_font", language=code)
            chip(canvas, choice.action, place, note, str, meaning=fonts.FONT_CURE, tier="frame")
            continue
        press = partial(context.send, choice.action)
        chip(
            canvas,
            choice.action,
            place,
            choice.label,
            press,
            choice.chosen,
            meaning=choice.hint,
            tier="frame",
        )
        if choice.done:
            picture(canvas, "right", (place.right - 3, place.bottom - 3), 17)

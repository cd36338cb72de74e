"""Where the parts of a view go on the stage."""

from functools import partial

from msgspec.structs import replace

from arena.play.views import Actor, Block, Grid
from arena.play.words import say
from arena.window import fonts, theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.story.blocks import draw_block, draw_choices, heights
from arena.window.story.showing import TONES, DrawContext
from arena.window.theme import mix
from arena.window.widgets.characters import animate, picture
from arena.window.widgets.controls import chip
from arena.window.widgets.header import MIDDLE

HEADLINE = Box(20, 50, 920, 40)
TEXT = Box(20, 90, 920, 58)
BODY = Box(20, 156, 920, 378)
CHOICES = Box(20, 544, 920, 42)
ACTOR, GAP = 184, 10
NARROW = 10


def draw_view(showing: DrawContext) -> None:
    canvas, view = showing.canvas, showing.view
    words = Box(HEADLINE.x, HEADLINE.y, HEADLINE.w, TEXT.bottom - HEADLINE.y)
    canvas.still(words, (view.headline, view.text), partial(_draw_words, showing), at_once=True)
    body = BODY if view.text else BODY._replace(y=TEXT.y + GAP, h=BODY.bottom - TEXT.y - GAP)
    below = max((heights(block)[0] for block in view.below), default=0)
    stage = body._replace(h=body.h - below - GAP) if below else body
    # A short strip of rounds lies between the actors, who can then be larger.
    narrow = all(isinstance(b, Grid) and len(b.rows[0].cells) <= NARROW for b in view.below)
    wings, middle = body if narrow else stage, stage
    if view.left:
        _draw_actor(showing, wings._replace(w=ACTOR), view.left, showing.before.left)
        middle = middle._replace(x=middle.x + ACTOR + GAP, w=middle.w - ACTOR - GAP)
    if view.right:
        place = wings._replace(x=wings.right - ACTOR, w=ACTOR)
        _draw_actor(showing, place, view.right, showing.before.right)
        middle = middle._replace(w=middle.w - ACTOR - GAP)
    for row, place in zip(view.stage, _rows(view.stage, middle), strict=True):
        _draw_row(showing, row, place)
    foot = (middle if narrow else body)._replace(y=body.bottom - below, h=below)
    _draw_row(showing, view.below, foot)
    draw_choices(showing, CHOICES, view.choices, onward=True)
    _draw_menus(showing)


def _draw_words(showing: DrawContext) -> None:
    canvas, view = showing.canvas, showing.view
    size = theme.TITLE + 3
    canvas.text(view.headline, HEADLINE.centre, size, align="centre", style="bold", room=HEADLINE.w)
    canvas.paragraph(view.text, TEXT, theme.CAPTION - 1, least=theme.LEAD)


def _rows(rows: tuple[tuple[Block, ...], ...], room: Box) -> list[Box]:
    """Each row gets the height that it needs, and a share of what is left, up to its most."""
    least = [max(heights(block)[0] for block in row) for row in rows]
    most = [max(heights(block)[1] for block in row) for row in rows]
    gaps = GAP * (len(rows) - 1)
    share = clamp((room.h - gaps - sum(least)) / max(1.0, sum(most) - sum(least)))
    sizes = [low + share * (high - low) for low, high in zip(least, most, strict=True)]
    y, places = room.cy - (sum(sizes) + gaps) / 2, []
    for size in sizes:
        places.append(Box(room.x, round(y), room.w, round(size)))
        y += size + GAP
    return places


def _draw_row(showing: DrawContext, row: tuple[Block, ...], room: Box) -> None:
    for block, place in zip(row, room.columns(len(row), GAP) if row else (), strict=True):
        draw_block(showing, block, place)


def _draw_actor(showing: DrawContext, room: Box, actor: Actor, before: Actor | None) -> None:
    canvas = showing.canvas
    scored = any(each and each.score for each in (showing.view.left, showing.view.right))
    about_height = 108 if scored else 80
    side = min(150.0, room.h - 58 - about_height)
    top = room.cy - (side + 58 + about_height) / 2
    bubble = Box(room.x, top, room.w, 56)
    below = Box(room.x, bubble.bottom + side + 2, room.w, about_height)
    canvas.still(bubble, actor.says, partial(_draw_bubble, canvas, bubble, actor.says), True)
    about = replace(actor, picture="", says="")
    canvas.still(below, about, partial(_draw_about, canvas, below, actor), True)
    jolt = 1.0 if actor == before else clamp(showing.age / theme.HOLD)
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


def _draw_menus(showing: DrawContext) -> None:
    canvas, view = showing.canvas, showing.view
    canvas.text(view.title, (20, MIDDLE), theme.LEAD, theme.MUTED, style="bold", room=290)
    row = Box.around((480, MIDDLE), 31 * len(view.chapters) - 4, 27)
    places = [
        *row.columns(len(view.chapters), 4),
        *Box(644, row.y, 262, 27).columns(len(view.tools), 4),
    ]
    for choice, place in zip((*view.chapters, *view.tools), places, strict=True):
        verb, _, code = choice.action.partition(":")
        if verb == "language" and fonts.lacking(choice.label):
            note = say("menu.no_font", language=code)
            chip(canvas, choice.action, place, note, str, meaning=fonts.FONT_CURE, tier="frame")
            continue
        press = partial(showing.send, choice.action)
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

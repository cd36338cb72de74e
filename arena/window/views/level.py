"""Lays out a puzzle's level: the opponents and the score on top, then the tape, then the hand."""

from functools import partial

from arena.play.views import Actor, Block, Grid, Hand, Meter, Plane, Race, Tape
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.views.blocks import draw_block, heights, share_heights
from arena.window.views.context import TONES, DrawContext
from arena.window.views.scores import METER_HEIGHT, draw_meter, draw_race
from arena.window.widgets.characters import animate
from arena.window.widgets.controls import panel

GAP = 8
ACTOR, NARROW_ACTOR = 262, 226
PLANE_WIDTH, TABLE_WIDTH = 262, 390
TALLEST_TOP = 170


def draw_level(context: DrawContext, room: Box) -> None:
    """Draw a view that has a tape. A plane or a table stands to the right, above the hand."""
    view, blocks = context.view, list(context.view.blocks())
    tape = next(block for block in blocks if isinstance(block, Tape))
    hand = next(block for block in blocks if isinstance(block, Hand))
    aside = next(filter(_is_tall, blocks), None)
    scores = [block for block in blocks if block not in (tape, hand, aside)]

    least = sum(heights(block)[0] for block in scores) + 2
    wanted = [(max(least, 124), max(least, TALLEST_TOP)), heights(tape), heights(hand)]
    top, middle, bottom = share_heights(wanted, room, GAP)
    if aside:
        width = PLANE_WIDTH if isinstance(aside, Plane) else TABLE_WIDTH
        draw_block(context, aside, Box(room.right - width, top.y, width, middle.bottom - top.y))
        top, middle = (box._replace(w=box.w - width - GAP) for box in (top, middle))

    width = NARROW_ACTOR if aside or view.right else ACTOR
    if view.left:
        _draw_actor(context, top._replace(w=width), view.left, context.before.left)
        top = top._replace(x=top.x + width + GAP, w=top.w - width - GAP)
    if view.right:
        place = top._replace(x=top.right - width, w=width)
        _draw_actor(context, place, view.right, context.before.right)
        top = top._replace(w=top.w - width - GAP)
    # The hand is drawn before the tape, so that Tab reaches the cards first.
    draw_block(context, hand, bottom)
    draw_block(context, tape, middle)
    _draw_scores(context, scores, top)


def _is_tall(block: Block) -> bool:
    return isinstance(block, Plane) or (isinstance(block, Grid) and len(block.rows) > 1)


def _draw_scores(context: DrawContext, blocks: list[Block], room: Box) -> None:
    """Draw the race above the meter in one panel, under any one-row table."""
    canvas = context.canvas
    for block in blocks:
        if isinstance(block, Grid):
            height = heights(block)[0]
            draw_block(context, block, room._replace(h=height))
            room = room._replace(y=room.y + height + 6, h=room.h - height - 6)
    race = next((block for block in blocks if isinstance(block, Race)), None)
    meter = next(block for block in blocks if isinstance(block, Meter))
    panel(canvas, room)
    inside = room.inset(14, 5)
    if race:
        lanes = Box(inside.x, inside.y + 2, inside.w, inside.h - METER_HEIGHT - 2)
        canvas.still(lanes, race, partial(draw_race, canvas, race, lanes))
        inside = Box(inside.x, lanes.bottom, inside.w, METER_HEIGHT)
    draw_meter(context, meter, inside)


def _draw_actor(context: DrawContext, room: Box, actor: Actor, before: Actor | None) -> None:
    """Draw an opponent, and beside it its name with its rule, or with what it says."""
    side = min(room.h - 8, room.w * 0.47)
    beside = Box(room.x + side, room.y, room.w - side, room.h)
    paint = partial(_draw_words, context.canvas, beside, actor)
    context.canvas.still(beside, (actor.name, actor.rule, actor.says), paint, at_once=True)
    moved = actor != before or context.view.account != context.before.account
    jolt = clamp(context.age / theme.HOLD) if moved else 1.0
    animate(context.canvas, actor.picture, (room.x + side / 2 - 2, room.cy), side / 140, jolt)


def _draw_words(canvas: Canvas, room: Box, actor: Actor) -> None:
    inside = Box(room.x + 8, room.cy - 58, room.w - 8, 116)
    at, colour = (inside.x, inside.y + 12), TONES[actor.tone]
    canvas.text(actor.name, at, theme.LEAD, colour, style="bold", room=inside.w)
    below = inside._replace(y=inside.y + 26, h=inside.h - 26)
    if not actor.says:
        lines = len(canvas.lines(actor.rule, below.w, theme.SMALL + 1))
        below = below._replace(h=min(below.h, 20 * lines))
        canvas.paragraph(actor.rule, below, theme.SMALL + 1, theme.MUTED, "left")
        return
    bubble = below.inset(0, 4)._replace(h=70)
    canvas.box(bubble, theme.PANEL, 14, theme.INK, 2)
    x, y = bubble.x, bubble.cy
    canvas.polygon([(x + 1, y - 7), (x + 1, y + 7), (x - 8, y)], theme.INK)
    canvas.polygon([(x + 3, y - 5.5), (x + 3, y + 5.5), (x - 4.5, y)], theme.PANEL)
    canvas.paragraph(actor.says, bubble.inset(7, 3), theme.BODY, least=theme.SMALL)
    canvas.explain(f"rule-{actor.name}", bubble, actor.rule)

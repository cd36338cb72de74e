"""Draws the cards that a puzzle offers, each with a preview of what it would do to the score."""

from functools import partial
from math import ceil
from string import ascii_uppercase

from arena.play.views import Hand, Move
from arena.window import theme
from arena.window.canvas import LEADING, Canvas
from arena.window.geometry import Box
from arena.window.theme import mix
from arena.window.views.context import TONES, DrawContext
from arena.window.widgets.characters import picture

MOST_ACROSS = 16
WIDEST, GAP = 290, 8
ROOM_FOR_DETAILS = 200
"""A card that is at least this wide explains its gain. A narrower one does so in a tooltip."""
SHORT_CARD = 60
CHOSEN = mix(theme.PANEL, theme.GOLD, 0.35)
DISABLED_INK = mix(theme.MUTED, theme.SHADE, 0.35)


def hand_heights(hand: Hand) -> tuple[float, float]:
    """Return the least height that a hand needs, and the most that it can use."""
    return (74, 84) if len(hand.moves) <= MOST_ACROSS else (104, 120)


def draw_hand(context: DrawContext, hand: Hand, room: Box) -> None:
    """Draw the cards in one centred row, or in two if there are many."""
    rows = room.rows(ceil(len(hand.moves) / MOST_ACROSS))
    across = ceil(len(hand.moves) / len(rows))
    gap = GAP if across <= 8 else 4
    width = min(room.w, across * (WIDEST + gap))
    places = [
        place
        for row in rows
        for place in Box.around(row.centre, width, row.h - 5).columns(across, gap)
    ]
    longest = max(len(move.choice.label) for move in hand.moves)
    for move, place in zip(hand.moves, places, strict=False):
        _draw_card(context, move, place, _type_size(longest, place))


def _type_size(letters: int, card: Box) -> float:
    """Choose one size for the names of all the cards, from the longest name and a card's size."""
    if card.w <= 70 or card.h < SHORT_CARD:
        return theme.LEAD if letters <= 3 else theme.SMALL
    if letters == 1:
        return theme.HUGE - 8
    return theme.TITLE if letters <= 5 else theme.LEAD


def _draw_card(context: DrawContext, move: Move, box: Box, size: float) -> None:
    canvas, choice, wide = context.canvas, move.choice, box.w >= ROOM_FOR_DETAILS
    over = choice.enabled and canvas.spot(
        choice.action,
        box,
        lambda _: context.send(choice.action),
        meaning="" if wide else f"{choice.label}\n{choice.hint}".strip(),
    )
    lift = canvas.ease(("lift", choice.action), 2.0 if over else 0.0, 24)
    paint = partial(_paint_card, canvas, move, box, size, lift)
    canvas.still(box.inset(0, -2.5), (move, round(lift, 1)), paint)


def _paint_card(canvas: Canvas, move: Move, box: Box, size: float, lift: float) -> None:
    choice, face = move.choice, box.moved(0, -lift)
    fill, edge = (CHOSEN if choice.chosen else theme.PANEL), theme.INK
    if not choice.enabled:
        fill, edge = theme.SHADE, theme.LINE
    canvas.box(box.moved(0, 2.5), edge, 11)
    canvas.box(face, fill, 11, edge, 2)
    if choice.keys and box.h >= SHORT_CARD:
        canvas.text(choice.keys[0].upper(), (face.x + 7, face.y + 10), theme.TINY, theme.MUTED)

    if box.w >= ROOM_FOR_DETAILS and (move.gain or move.supply):
        front = face._replace(w=face.w * 0.42)
        _draw_front(canvas, move, front.inset(6, 5), size)
        canvas.box(Box(front.right, face.y + 10, 1, face.h - 20), theme.LINE)
        preview = Box(front.right + 4, face.y + 5, face.w - front.w - 10, face.h - 10)
        _draw_preview(canvas, move, preview, move.details)
    elif move.gain or move.supply:
        top = 4 if box.h < SHORT_CARD else 11
        _draw_front(
            canvas, move, Box(face.x + 3, face.y + top, face.w - 6, face.h - top - 22), size
        )
        _draw_preview(canvas, move, Box(face.x + 2, face.bottom - 25, face.w - 4, 22), ())
    else:
        _draw_front(canvas, move, face.inset(3, 6), size)


def _draw_front(canvas: Canvas, move: Move, box: Box, size: float) -> None:
    """Draw what the card is: the experts that it charges, or its picture and its name."""
    choice = move.choice
    ink = theme.INK if choice.enabled else DISABLED_INK
    if move.pips:
        _draw_pips(canvas, move, box)
    elif choice.picture:
        side = min(box.h - 17, box.w, 54)
        opacity = 1 if choice.enabled else 0.4
        picture(canvas, choice.picture, (box.cx, box.cy - 9), side, opacity)
        at = box.cx, box.cy + side / 2 - 1
        canvas.text(choice.label, at, theme.BODY, ink, "centre", "bold", box.w)
    elif box.h < 2 * LEADING * theme.TINY:  # A card in a hand of two rows has room for one line.
        canvas.text(choice.label, box.centre, size, ink, "centre", "bold", box.w)
    else:
        label = choice.label
        if canvas.measure(label, size, "bold") > box.w:  # The last word is a question's answer.
            label = "\n".join(label.rsplit(" ", 1))
        canvas.paragraph(label, box, size, ink, style="bold")


def _draw_pips(canvas: Canvas, move: Move, box: Box) -> None:
    """Draw a lettered disc for each expert, which is solid if the card charges that expert."""
    count = len(move.pips)
    down = 1 if box.w / count >= 20 else 2
    across = ceil(count / down)
    pitch = min(34, box.w / across, box.h / down)
    rows = Box.around(box.centre, pitch * across, pitch * down).rows(down)
    places = [place for row in rows for place in row.columns(across)]
    solid = theme.ADVERSARY if move.choice.enabled else DISABLED_INK
    for name, charged, place in zip(ascii_uppercase, move.pips, places, strict=False):
        if charged:
            canvas.circle(place.centre, pitch / 2 - 1, solid)
        else:
            canvas.circle(place.centre, pitch / 2 - 1, theme.PANEL, theme.LINE)
        ink = theme.PANEL if charged else theme.MUTED
        canvas.text(name, place.centre, round(pitch * 0.58), ink, "centre", "bold")


def _draw_preview(canvas: Canvas, move: Move, box: Box, details: tuple[str, ...]) -> None:
    """Draw the lines that explain the gain, and under them the gain and the cards that are left."""
    step = min(17, (box.h - 22) / max(1, len(details)))
    y = box.cy - step * len(details) / 2 - 11
    for detail in details:
        at = box.cx, y + step / 2
        canvas.text(detail, at, min(theme.SMALL, step - 1), theme.MUTED, "centre", room=box.w)
        y += step
    parts = [(move.gain, theme.CAPTION if box.w > 70 else theme.BODY, TONES[move.tone])]
    if move.supply:
        parts = [*parts, (move.supply, theme.SMALL, theme.ADVERSARY)]
    parts = [part for part in parts if part[0]]
    for (text, size, ink), place in zip(parts, box.columns(len(parts)), strict=True):
        canvas.text(text, (place.cx, y + 11), size, ink, "centre", "bold", place.w)

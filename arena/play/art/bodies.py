"""Draws what the looks share: a face, a robot's body for learners, and an imp's for adversaries."""

from typing import Literal

from arena.play.art.pen import BLUE, GOLD, INK, ORANGE, PEACH, RUST, SKY, WHITE, Pen, Point, arc

Mood = Literal["calm", "blink", "glad", "upset", "out"]


def hand(shoulder: Point, side: int, mood: Mood) -> Point:
    """Return the place of a hand, which rises with the mood. `side` is −1 for left and
    1 for right.
    """
    drop = {"glad": -12, "calm": 11, "blink": 11}.get(mood, 17)
    return shoulder[0] + side * 17, shoulder[1] + drop


def arm(pen: Pen, shoulder: Point, side: int, mood: Mood, fill: str) -> None:
    """Draw an arm and its hand."""
    pen.line([shoulder, hand(shoulder, side, mood)], 4)
    pen.circle(hand(shoulder, side, mood), 5.5, fill)


def feet(pen: Pen, fill: str, apart: float = 13) -> None:
    """Draw two feet, each this far `apart` from the middle."""
    for side in (-1, 1):
        pen.box((side * apart, 58), 19, 11, 5, fill)


def shut_eye(pen: Pen, at: Point, mood: Mood, side: int) -> None:
    """Draw an eye in any mood but calm."""
    x, y = at
    if mood == "out":
        pen.line([(x - 5, y - 5), (x + 5, y + 5)])
        pen.line([(x - 5, y + 5), (x + 5, y - 5)])
    elif mood == "glad":
        pen.line(arc((x, y + 3), 6.5, 7, 1, 2), 3.5)
    elif mood == "upset":
        pen.line([(x + 5 * side, y - 5), (x - 5 * side, y), (x + 5 * side, y + 5)], 3.5)
    else:
        pen.line([(x - 6, y + 1), (x + 6, y + 1)])


def face(pen: Pen, at: Point, mood: Mood, cheeks: str = PEACH) -> None:
    """Draw two eyes on either side of `at`, and a mouth below them."""
    x, y = at
    for side in (-1, 1):
        pen.circle((x + side * 23, y + 14), 5, cheeks, 0)
        if mood == "calm":
            pen.box((x + side * 15, y), 10, 15, 5, INK, 0)
            pen.circle((x + 1.5 + side * 15, y - 3.5), 2, WHITE, 0)
        else:
            shut_eye(pen, (x + side * 15, y), mood, side)
    if mood == "glad":
        pen.shape(arc((x, y + 12), 8, 9), INK)
    elif mood in ("calm", "blink"):
        pen.line(arc((x, y + 13), 7, 5, 0.1, 0.9))
    else:
        pen.line([(x - 10 + 5 * i, y + 18 - 3 * (i % 2)) for i in range(5)], 2.5)


def robot(pen: Pen, mood: Mood, body: str = SKY, trim: str = BLUE, corner: float = 23) -> None:
    """Draw a robot. The top of its head is at y = −40, which leaves room for a hat."""
    feet(pen, trim)
    for side in (-1, 1):
        pen.box((side * 46, -6), 12, 24, 5, trim)
        arm(pen, (side * 25, 39), side, mood, body)
    pen.box((0, 38), 51, 35, 12, body)
    for x, lamp in ((-10, WHITE), (0, GOLD), (10, WHITE)):
        pen.circle((x, 42), 3.2, lamp, 0)
    pen.box((0, -6), 90, 68, corner, body)
    pen.box((0, -6), 69, 47, corner * 0.65, WHITE, 2.5)
    face(pen, (1, -10), mood)


def tail(pen: Pen, fill: str) -> None:
    """Draw an imp's pointed tail."""
    pen.line(arc((34, 22), 25, 28, 0.5, -0.05), 4)
    pen.shape([(51, 18), (60, 2), (67, 19)], fill)


def imp(pen: Pen, mood: Mood, body: str = ORANGE, trim: str = RUST) -> None:
    """Draw an imp, with horns and a tail."""
    tail(pen, trim)
    feet(pen, trim, 17)
    horn = [(13, -38), (24, -46), (32, -55), (35, -65), (41, -53), (41, -39), (34, -22)]
    for side in (-1, 1):
        pen.shape([(side * x, y) for x, y in horn], GOLD)
    arm(pen, (-42, 22), -1, mood, body)
    pen.shape(arc((0, 12), 47, 56, 1, 2) + arc((0, 12), 47, 44), body)
    pen.shape(arc((-3, 47), 22, 14, 1, 2) + arc((-3, 47), 22, 6), PEACH, 0)
    for side in (-1, 1):
        x = -5 + side * 17
        if mood == "calm":
            pen.circle((x, -9), 9.5, WHITE, 2.5)
            pen.circle((x - 3, -8), 4.5, INK, 0)
        else:
            shut_eye(pen, (x, -10), mood, side)
        slant = -3 if mood in ("upset", "out") else 4
        pen.line([(x - side * 8, -24 + slant), (x + side * 9, -24 - slant)], 4)
    if mood == "glad":
        pen.shape(arc((-5, 7), 20, 17), INK)
        for x in (-15, 5):
            pen.shape([(x - 4, 8), (x + 4, 8), (x, 16)], WHITE, 0)
    elif mood in ("calm", "blink"):
        pen.shape([(0, 17), (8, 14), (6, 23)], WHITE)
        pen.line(arc((-4, 6), 19, 11, 0.05, 0.8))
    else:
        pen.line(arc((-5, 20), 12, 8, 1.1, 1.9))

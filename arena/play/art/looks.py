"""Draws each member of the story's cast, and lists every look by name."""

from collections.abc import Callable

from arena.play.art.bodies import Mood, arm, face, feet, hand, imp, robot, tail
from arena.play.art.crowd import CROWD
from arena.play.art.pen import (
    BLUE,
    BROWN,
    GOLD,
    GREEN,
    INK,
    LILAC,
    MINT,
    ORANGE,
    PALE,
    PEACH,
    PLUM,
    RUST,
    SAND,
    SHADE,
    SKY,
    SLATE,
    WHITE,
    Pen,
    arc,
    spikes,
)
from arena.play.art.rivals import RIVALS


def learner(pen: Pen, mood: Mood) -> None:
    """Draw the plain robot, which stands for any learner without a look of its own."""
    drooping = mood in ("upset", "out")
    tip = (-13, -54) if drooping else (0, -58)
    pen.line([(0, -40), (0, -48), tip])
    pen.circle(tip, 6, SHADE if drooping else GOLD)
    robot(pen, mood)


def forecaster(pen: Pen, mood: Mood) -> None:
    """Draw the person, in a raincoat."""
    feet(pen, BLUE)
    for side in (-1, 1):
        arm(pen, (side * 22, 34), side, mood, PEACH)
    pen.shape([(-19, 18), (19, 18), (29, 54), (-29, 54)], SKY)
    for y in (36, 46):
        pen.circle((0, y), 2.5, INK, 0)
    pen.shape(arc((0, -8), 40, 36, 0, 2), PEACH)
    face(pen, (1, -7), mood, "#F5B293")
    pen.shape(arc((0, -32), 34, 30, 1, 2), GOLD)
    pen.shape([(-36, -36), (36, -36), (54, -19), (30, -24), (-30, -24), (-54, -19)], GOLD)


def follower(pen: Pen, mood: Mood) -> None:
    """Draw Follower, the robot that follows the leader."""
    pen.line([(0, -40), (0, -67)])
    pen.shape([(0, -67), (32, -57), (0, -47)], ORANGE)
    robot(pen, mood, MINT, GREEN, 12)


def detective(pen: Pen, mood: Mood) -> None:
    """Draw the Detective."""
    robot(pen, mood, SAND, BROWN)
    pen.circle((0, -63), 4, BROWN)
    pen.shape(arc((0, -36), 38, 25, 1, 2), BROWN)
    for seam in (-16, 0, 16):
        pen.line([(seam * 0.6, -55), (seam, -40)], 2, SAND)
    pen.box((0, -36), 104, 8, 4, BROWN)
    x, y = hand((25, 39), 1, mood)
    pen.line([(x, y), (x + 8, y - 10)], 5)
    pen.circle((x + 13, y - 17), 11, PALE)


def mind_reader(pen: Pen, mood: Mood) -> None:
    """Draw the Mind Reader."""
    robot(pen, mood, LILAC, PLUM, 30)
    pen.shape([(-30, -38), (-6, -62), (24, -68), (15, -58), (30, -38)], SLATE)
    pen.box((0, -37), 84, 8, 4, SLATE)
    pen.shape(spikes((0, -50), 3, 7.5, 5, 0.1, 2.1), GOLD, 0)
    pen.circle((0, 43), 14, PALE)
    pen.line(arc((0, 43), 8, 8, 1.05, 1.5), 2.5, WHITE)


def minimax(pen: Pen, mood: Mood) -> None:
    """Draw Minimax, in a crown."""
    robot(pen, mood, "#CFD3DE", SLATE)
    crown = [(-25, -38), (-31, -61), (-14, -50), (0, -66), (14, -50), (31, -61), (25, -38)]
    pen.shape(crown, GOLD)
    pen.circle((0, -47), 3.5, RUST, 0)


def halving(pen: Pen, mood: Mood) -> None:
    """Draw Halving, in two colours."""
    for side in (-1, 1):
        pen.shape([(side * -9, -40), (side * 20, -67), (side * 3, -40)], WHITE)
    robot(pen, mood, SKY, BLUE, 8)
    pen.shape([(0, -38.5), (39, -38.5), (43.5, -34), (43.5, 22), (39, 26.5), (0, 26.5)], GOLD, 0)
    pen.line([(0, -40), (0, 28)])
    pen.box((0, -6), 69, 47, 6, WHITE, 2.5)
    face(pen, (1, -10), mood)


def coin(pen: Pen, mood: Mood) -> None:
    """Draw a coin on legs."""
    feet(pen, BLUE, 15)
    for side in (-1, 1):
        pen.line([(side * 14, 36), (side * 14, 53)], 4)
        arm(pen, (side * 44, 8), side, mood, GOLD)
    pen.circle((0, -7), 50, GOLD)
    pen.line(arc((0, -7), 41, 41, 0, 2), 2.5, "#C9951A")
    pen.line(arc((0, -7), 34, 34, 1.15, 1.4), 4, WHITE)
    face(pen, (1, -11), mood, ORANGE)


def hedge(pen: Pen, mood: Mood) -> None:
    """Draw Hedge, a hedgehog that holds its coin close."""
    pen.shape(spikes((0, 2), 48, 66, 11, 0.78, 2.22), BLUE)
    feet(pen, SAND, 17)
    for side in (-1, 1):
        pen.circle((side * 29, -27), 9, PEACH)
    pen.shape(arc((0, 12), 42, 44, 0, 2), PEACH)
    pen.shape([(-17, -30), (0, -15), (17, -30), (10, -37), (-10, -37)], BLUE, 0)
    face(pen, (0, -2), mood, "#F5B293")
    pen.circle((0, 6), 4, INK, 0)
    pen.circle((0, 40), 12, GOLD)
    for side in (-1, 1):
        pen.circle((side * 14, 41), 5.5, SAND)


def sky(pen: Pen, mood: Mood) -> None:
    """Draw the Spy disguised as a cloud, with its tail showing."""
    tail(pen, RUST)
    puffs = [(-38, 16, 24), (-20, -14, 27), (12, -20, 29), (28, 16, 22), (-6, 18, 28)]
    pen.blob([(x, y, radius) for x, y, radius in puffs], WHITE)
    face(pen, (-4, -2), mood)


def spy(pen: Pen, mood: Mood) -> None:
    """Draw the Spy, an imp in a hat and dark glasses."""
    imp(pen, mood)
    pen.shape([(-27, -32), (-22, -58), (-4, -53), (16, -58), (22, -32)], SLATE)
    pen.box((-2.5, -38), 45, 6, 1, GOLD, 0)
    pen.box((-2, -30), 98, 9, 4, SLATE)
    if mood not in ("upset", "out"):
        pen.line([(-42, -16), (40, -16)], 3.5)
        for x in (-22, 12):
            pen.shape(arc((x, -16), 14, 18), INK)
            pen.line([(x - 7, -11), (x - 3, -5)], 2, WHITE)


def desert(pen: Pen, mood: Mood) -> None:
    """Draw the Desert, a cactus under its sun."""
    pen.shape(spikes((50, -50), 12, 18, 9), GOLD, 2.5)
    for width, colour in ((21, INK), (15, MINT)):
        pen.line([(-20, 22), (-46, 22), (-52, 15), (-52, -12)], width, colour)
        pen.line([(20, 32), (46, 32), (52, 25), (52, 4)], width, colour)
    pen.box((0, 5), 68, 110, 33, MINT)
    pen.shape(arc((0, 63), 56, 14, 1, 2), SAND)
    for x, y in ((-16, 26), (2, 36), (17, 22), (0, -36)):
        pen.line([(x, y), (x, y + 6)], 2.5, GREEN)
    pen.shape(spikes((-15, -49), 6, 11, 6), ORANGE, 2.5)
    face(pen, (0, -14), mood)


def exploiter(pen: Pen, mood: Mood) -> None:
    """Draw the Exploiter, with glasses and a clipboard."""
    imp(pen, mood, LILAC, PLUM)
    for x in (-22, 12):
        pen.line(arc((x, -9), 14.5, 14.5, 0, 2), 3.5)
    pen.box((-48, 38), 30, 38, 4, WHITE)
    pen.box((-48, 20), 14, 7, 2, GOLD, 2.5)
    for y in (31, 39, 47):
        pen.line([(-56, y), (-40, y)], 2.5, PLUM)


LOOKS: dict[str, Callable[[Pen, Mood], None]] = {
    "learner": learner,
    "adversary": imp,
    "forecaster": forecaster,
    "follower": follower,
    "detective": detective,
    "mind_reader": mind_reader,
    "minimax": minimax,
    "halving": halving,
    "coin": coin,
    "hedge": hedge,
    "sky": sky,
    "spy": spy,
    "desert": desert,
    "exploiter": exploiter,
    **RIVALS,
    **CROWD["learner"],
    **CROWD["adversary"],
}

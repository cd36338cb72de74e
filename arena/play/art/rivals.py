"""The looks of the learners that the story does not introduce, each with a sign of its rule."""

from collections.abc import Callable

from arena.play.art.bodies import Mood, hand, robot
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
    SKY,
    SLATE,
    WHITE,
    Pen,
    arc,
    spikes,
)


def squint(pen: Pen, mood: Mood) -> None:
    """Draw a robot that peers through thick glasses."""
    for x in (-12, 0, 12):
        pen.line([(x / 2, -40), (x * 1.4, -56)], 4)
    robot(pen, "blink" if mood == "calm" else mood, PEACH, RUST)
    for x in (-14, 16):
        pen.line(arc((x, -10), 13, 13, 0, 2), 4, RUST)


def doubler(pen: Pen, mood: Mood) -> None:
    """Draw a robot with three aerials, each twice as long as the last."""
    for x, length in ((-22, 6), (0, 12), (22, 24)):
        pen.line([(x, -40), (x, -40 - length)])
        pen.circle((x, -40 - length), 5, GOLD)
    robot(pen, mood, LILAC, PLUM, 10)


def sharer(pen: Pen, mood: Mood) -> None:
    """Draw a robot with a pie on its head, of which one slice is given away."""
    pen.shape([(-2, -46), *arc((-2, -46), 22, 22, 0, 1.65)], GOLD)
    pen.shape([(7, -51), *arc((7, -51), 22, 20, 1.65, 2)], ORANGE)
    robot(pen, mood, SAND, ORANGE, 30)


def explorer(pen: Pen, mood: Mood) -> None:
    """Draw a hopeful robot with a miner's lamp."""
    robot(pen, mood, SKY, SLATE)
    pen.shape(arc((0, -36), 38, 28, 1, 2), ORANGE)
    pen.box((0, -36), 92, 8, 4, ORANGE)
    pen.shape(spikes((0, -52), 9, 14, 8), GOLD, 2)


def recruiter(pen: Pen, mood: Mood) -> None:
    """Draw a robot with a bowler hat and a briefcase."""
    robot(pen, mood, PALE, SLATE, 10)
    pen.shape(arc((0, -40), 26, 24, 1, 2), SLATE)
    pen.box((0, -40), 72, 7, 3, SLATE)
    x, y = hand((25, 39), 1, mood)
    pen.box((x + 8, y + 2), 28, 20, 3, BROWN)


def believer(pen: Pen, mood: Mood) -> None:
    """Draw a trusting robot with a halo."""
    robot(pen, mood, WHITE, SKY, 30)
    for width, colour in ((10, INK), (5, GOLD)):
        pen.line(arc((0, -57), 26, 7, 0, 2), width, colour)


def forester(pen: Pen, mood: Mood) -> None:
    """Draw a robot that grows a tree of questions on its head."""
    pen.line([(0, -40), (0, -44)], 4)
    for side in (-1, 1):
        pen.line([(0, -44), (side * 20, -52)], 4)
        for x in (side * 10, side * 30):
            pen.line([(side * 20, -52), (x, -62)], 4)
            pen.circle((x, -62), 5.5, MINT)
    robot(pen, mood, SAND, GREEN, 16)


def perceptron(pen: Pen, mood: Mood) -> None:
    """Draw a robot whose aerials are a plus and a minus."""
    for side, fill in ((-1, ORANGE), (1, SKY)):
        pen.line([(side * 12, -40), (side * 22, -54)])
        pen.circle((side * 24, -56), 11, fill)
        pen.line([(side * 24 - 5, -56), (side * 24 + 5, -56)])
    pen.line([(24, -61), (24, -51)])
    robot(pen, mood, GOLD, BROWN, 6)


def skier(pen: Pen, mood: Mood) -> None:
    """Draw a robot that is dressed to go downhill."""
    robot(pen, mood, PALE, BLUE)
    pen.shape(arc((0, -38), 34, 22, 1, 2), RUST)
    pen.box((0, -38), 76, 9, 4, WHITE)
    pen.circle((0, -62), 6, WHITE)
    for side in (-1, 1):
        pen.line([(side * 5, 65), (side * 40, 65), (side * 47, 60)], 5, RUST)


RIVALS: dict[str, Callable[[Pen, Mood], None]] = {
    "squint": squint,
    "doubling-hedge": doubler,
    "fixed-share": sharer,
    "ucb1": explorer,
    "explore-then-commit": recruiter,
    "consistent": believer,
    "soa": forester,
    "perceptron": perceptron,
    "gradient-descent": skier,
}
"""Each look bears the name of its built-in learner."""

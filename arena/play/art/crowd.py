"""The looks of the built-in strategies that have none of their own: plain bodies in fancy hats."""

from collections.abc import Callable
from functools import partial

from arena.play.art import pen as colours
from arena.play.art.bodies import Mood, imp, robot
from arena.play.art.pen import GOLD, WHITE, Pen, arc

Look = Callable[[Pen, Mood], None]
Hat = Callable[[Pen, str], None]

PAINTS = (
    (colours.MINT, colours.GREEN),
    (colours.LILAC, colours.PLUM),
    (colours.SAND, colours.BROWN),
    (colours.SKY, colours.BLUE),
    (colours.PEACH, colours.RUST),
)
"""Pairs of a body's colour and its trim's."""


def _top_hat(pen: Pen, colour: str) -> None:
    pen.box((0, -54), 30, 26, 3, colour)
    pen.box((0, -41), 52, 7, 3, colour)


def _party_hat(pen: Pen, colour: str) -> None:
    pen.shape([(-16, -39), (0, -62), (16, -39)], colour)
    pen.circle((0, -62), 5, GOLD)


def _cap(pen: Pen, colour: str) -> None:
    pen.shape(arc((0, -38), 24, 20, 1, 2), colour)
    pen.box((12, -38), 68, 7, 3, colour)
    pen.circle((0, -48), 4, WHITE, 0)


def _bow(pen: Pen, colour: str) -> None:
    for side in (-1, 1):
        pen.shape([(0, -47), (side * 22, -59), (side * 22, -36)], colour)
    pen.circle((0, -47), 5, GOLD)


def _dressed(body: Callable[..., None], hat: Hat, paint: int, pen: Pen, mood: Mood) -> None:
    body(pen, mood, *PAINTS[paint])
    hat(pen, PAINTS[paint][1])


def _crowd(name: str, body: Callable[..., None], hats: tuple[Hat, ...]) -> dict[str, Look]:
    """Return a look for each hat in each paint. Neighbours differ in both."""
    looks: dict[str, Look] = {}
    for number in range(len(hats) * len(PAINTS)):
        hat, paint = hats[number % len(hats)], number % len(PAINTS)
        looks[f"{name}-{number}"] = partial(_dressed, body, hat, paint)
    return looks


CROWD = {
    "learner": _crowd("robot", robot, (_top_hat, _party_hat, _cap, _bow)),
    "adversary": _crowd("imp", imp, (_top_hat, _party_hat)),
}
"""The looks that each side's strategies share out."""

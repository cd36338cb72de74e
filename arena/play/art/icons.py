"""Draws the icons, which stay clear at the size of a letter."""

from collections.abc import Callable

from arena.play.art.pen import BLUE, GOLD, GREEN, INK, PALE, RUST, SKY, WHITE, Pen, arc, spikes

BOLD = 5.0


def shine(pen: Pen) -> None:
    """Draw the sun."""
    pen.shape(spikes((0, 0), 44, 64, 10), GOLD, BOLD)
    pen.circle((0, 0), 33, "#FFE48A", BOLD)


def rain(pen: Pen) -> None:
    """Draw a rain cloud."""
    for x in (-28, 2, 32):
        pen.line([(x, 32), (x - 9, 57)], 11, BLUE)
    pen.blob([(-38, -6, 23), (-10, -28, 30), (20, -22, 22), (39, -4, 21), (2, -6, 24)], SKY, BOLD)


def cup(pen: Pen) -> None:
    """Draw the cup that hides a coin."""
    pen.shape([(-32, -50), (32, -50), (48, 42), (-48, 42)], SKY, BOLD)
    pen.box((0, 47), 112, 15, 7, BLUE, BOLD)
    _question(pen)


def back(pen: Pen) -> None:
    """Draw the back of a face-down card."""
    pen.shape([(-54, 0), (0, -66), (54, 0), (0, 66)], BLUE, BOLD)
    _question(pen)


def right(pen: Pen) -> None:
    """Draw a tick."""
    pen.line([(-38, 4), (-12, 30), (40, -32)], 20, GREEN)


def wrong(pen: Pen) -> None:
    """Draw a cross."""
    for side in (-1, 1):
        pen.line([(-32, side * 32), (32, -side * 32)], 20, RUST)


def eye(pen: Pen) -> None:
    """Draw an open eye."""
    pen.shape(arc((0, 36), 72, 72, 1.17, 1.83) + arc((0, -36), 72, 72, 0.17, 0.83), WHITE, BOLD)
    pen.circle((0, 0), 26, RUST, BOLD)
    pen.circle((0, 0), 11, INK, 0)


def book(pen: Pen) -> None:
    """Draw an open book."""
    pen.box((0, 6), 128, 86, 6, BLUE, BOLD)
    for side in (-1, 1):
        pen.shape([(0, -34), (side * 56, -46), (side * 56, 32), (0, 44)], WHITE, BOLD)
        for y in (-18, 0, 18):
            pen.line([(side * 13, y), (side * 43, y - 6)], 4, SKY)


def code(pen: Pen) -> None:
    """Draw a terminal's prompt."""
    pen.box((0, 0), 126, 96, 12, PALE, BOLD)
    pen.line([(-40, -20), (-16, 0), (-40, 20)], 9, BLUE)
    pen.line([(0, 22), (36, 22)], 9, BLUE)


def star(pen: Pen) -> None:
    """Draw a star that has been won."""
    pen.shape(spikes((0, 5), 30, 64, 5, 0.5, 2.5)[:-1], GOLD, BOLD)


def no_star(pen: Pen) -> None:
    """Draw a star that is still to be won."""
    pen.shape(spikes((0, 5), 30, 64, 5, 0.5, 2.5)[:-1], WHITE, BOLD)


def ghost(pen: Pen) -> None:
    """Draw the ghost that stands for a puzzle's obvious play."""
    hem = [(46, 56), (30, 42), (15, 56), (0, 42), (-15, 56), (-30, 42), (-46, 56)]
    pen.shape([*arc((0, -12), 46, 46, 1, 2), *hem], PALE, BOLD)
    for x in (-16, 16):
        pen.circle((x, -10), 8, INK, 0)


def flag(pen: Pen) -> None:
    """Draw a flag."""
    pen.line([(-34, -56), (-34, 58)], 9)
    pen.shape([(-34, -56), (52, -26), (-34, 6)], RUST, BOLD)


def lock(pen: Pen) -> None:
    """Draw a padlock."""
    pen.line([(-26, 0), *arc((0, -24), 26, 28, 1, 2), (26, 0)], 12)
    pen.box((0, 24), 92, 66, 10, GOLD, BOLD)
    pen.circle((0, 22), 9, INK, 0)


def _question(pen: Pen) -> None:
    pen.line([*arc((0, -15), 15, 14, 1, 2.35), (0, 3), (0, 9)], 9, WHITE)
    pen.circle((0, 25), 5.5, WHITE, 0)


ICONS: dict[str, Callable[[Pen], None]] = {
    paint.__name__: paint
    for paint in (
        *(shine, rain, cup, back, right, wrong, eye, book, code),
        *(star, no_star, ghost, flag, lock),
    )
}

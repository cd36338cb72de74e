"""Looks up pictures by name: an icon such as `rain`, or a look in a mood such as `spy.glad`."""

from functools import cache
from typing import cast, get_args

from arena.play.art.bodies import Mood
from arena.play.art.icons import ICONS
from arena.play.art.looks import LOOKS
from arena.play.art.pen import SIZE, Pen, Shape

NAMES = (*ICONS, *(f"{look}.{mood}" for look in LOOKS for mood in get_args(Mood)))


@cache
def shapes(name: str) -> tuple[Shape, ...]:
    """Return the shapes of a picture, from the back to the front."""
    pen = Pen()
    look, _, mood = name.partition(".")
    if mood:
        LOOKS[look](pen, cast(Mood, mood))
    else:
        ICONS[name](pen)
    return tuple(pen.shapes)


def svg(name: str) -> str:
    """Return a picture as an SVG document."""
    box = f"{-SIZE // 2} {-SIZE // 2} {SIZE} {SIZE}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(map(_element, shapes(name)))}</svg>'
    )


def _element(shape: Shape) -> str:
    points = " ".join(f"{x:g},{y:g}" for x, y in shape.points)
    stroke = f' stroke="{shape.stroke}" stroke-width="{shape.width:g}"' if shape.stroke else ""
    tag = "polygon" if shape.fill else "polyline"
    return f'<{tag} points="{points}" fill="{shape.fill or "none"}"{stroke}/>'

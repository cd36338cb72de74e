"""Draws the list of keys that `?` brings up."""

from collections.abc import Callable

from arena.play.words import has, say
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import STAGE, Box
from arena.window.scene import Key


def draw_help(canvas: Canvas, keys: list[Key], close: Callable[[], None]) -> None:
    """List the keys over the dimmed screen, with one row for all that do the same thing."""
    meanings: dict[str, list[str]] = {}
    for key in keys:
        meanings.setdefault(key.does, []).extend(key.names)
    canvas.dim()
    canvas.spot("close", STAGE, lambda _: close(), tier=None)
    step = min(32, 470 / len(meanings))
    box = Box.around(STAGE.centre, 540, 90 + step * len(meanings))
    canvas.box(box, theme.PANEL, 18, theme.INK, 2)
    canvas.text(say("keys.title"), (box.cx, box.y + 36), theme.TITLE, align="centre", style="bold")
    for row, (does, names) in enumerate(meanings.items()):
        x, y = box.x + 200, box.y + 84 + row * step
        canvas.text(does, (x + 14, y), room=box.right - x - 30)
        for name in reversed(names if len(names) <= 4 else [names[0], "…", names[-1]]):
            cap = say(f"caps.{name}") if has(f"caps.{name}") else name.upper()
            width = max(26, canvas.measure(cap, theme.SMALL, "bold") + 14)
            face = Box(x - width, y - 12, width, 24)
            canvas.box(face, theme.SHADE, 6, theme.LINE)
            canvas.text(cap, face.centre, theme.SMALL, align="centre", style="bold")
            x -= width + 5

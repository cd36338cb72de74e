"""The top line of every screen."""

from collections.abc import Callable

from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scene import Scene
from arena.window.widgets.controls import chip
from arena.window.widgets.marks import chevron

CAPTION = Box(70, 53, 820, 50)
MIDDLE = 27.0


def header(
    canvas: Canvas, scene: Scene, title: str, back: Callable[[], object] | None = None
) -> None:
    """Back, the title, and the key to the keys."""
    corner = Box(20, MIDDLE - 14, 28, 28)
    chip(canvas, "back", corner, "", back or scene.back)
    chevron(canvas, corner.centre, 5)
    canvas.text(title, (58, MIDDLE), theme.LEAD, style="bold", room=335)
    chip(canvas, "help", corner._replace(x=912), "?", scene.app.toggle_help)


def caption(canvas: Canvas, text: str) -> None:
    """The screen's two or three sentences."""
    canvas.paragraph(text, CAPTION, theme.LEAD - 1)

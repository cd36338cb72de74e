"""The top line of every screen."""

from collections.abc import Callable

from arena.window import theme
from arena.window.canvas import Canvas, Text
from arena.window.geometry import Box
from arena.window.scene import Scene
from arena.window.widgets.controls import chip
from arena.window.widgets.marks import chevron

CAPTION = Box(30, 46, 900, 59)
MIDDLE = 27.0


def header(
    canvas: Canvas,
    scene: Scene,
    title: str,
    back: Callable[[], object] | None = None,
    room: float = 335,
) -> None:
    """The back button and the title. The app adds the menu's button, right of x = 908."""
    corner = Box(20, MIDDLE - 14, 28, 28)
    chip(canvas, "back", corner, "", back or scene.back, tier="frame")
    chevron(canvas, corner.centre, 5)
    canvas.text(title, (58, MIDDLE), theme.LEAD, style="bold", room=room)


def caption(canvas: Canvas, text: Text) -> None:
    """The screen's two lines, large enough for the back of a lecture hall."""
    canvas.paragraph(text, CAPTION, theme.CAPTION, least=theme.LEAD)

"""Draws the title bar and the caption at the top of a screen."""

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
    """Draw the back button and the title. The app adds the menu's button, to the right of x = 908.

    Args:
        canvas: What to draw on.
        scene: The scene whose `back` the button calls.
        title: The name of the screen.
        back: A function for the button to call instead.
        room: The greatest width of the title.
    """
    corner = Box(20, MIDDLE - 14, 28, 28)
    chip(canvas, "back", corner, "", back or scene.back, tier="frame")
    chevron(canvas, corner.centre, 5)
    canvas.text(title, (58, MIDDLE), theme.LEAD, style="bold", room=room)


def caption(canvas: Canvas, text: Text) -> None:
    """Draw up to two lines under the title, large enough for the back of a lecture hall."""
    canvas.paragraph(text, CAPTION, theme.CAPTION, least=theme.LEAD)

"""Shows all that a plugin has printed, and its traceback."""

from collections.abc import Callable
from functools import partial

from arena.play.words import say
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.scene import Key, Scene
from arena.window.widgets.controls import pager, panel
from arena.window.widgets.header import MIDDLE, header

SHEET = Box(20, 56, 920, 528)
ROWS, COLUMNS = 28, 108


class Printout(Scene):
    """A scrolling page of the text that `read` returns, which may grow while it is shown."""

    def __init__(self, read: Callable[[], str]) -> None:
        self.read = read
        self.back_by = 0
        """How many lines the page is scrolled up from the end."""

    def keys(self) -> list[Key]:
        steps = {"up": -1, "down": 1, "page up": -ROWS, "page down": ROWS}
        return [Key((k,), say("keys.scroll"), partial(self.scroll, n)) for k, n in steps.items()]

    def scroll(self, steps: int) -> None:
        self.back_by = int(clamp(self.back_by - steps, 0, max(0, len(self._lines()) - ROWS)))

    def draw(self, canvas: Canvas) -> None:
        header(canvas, self, say("duel.printed"))
        lines = self._lines()
        if len(lines) > ROWS:
            pager(canvas, "page", Box(830, MIDDLE - 14, 70, 28), lambda by: self.scroll(by * ROWS))
        shown = lines[: len(lines) - self.back_by][-ROWS:]
        for line, row in zip(shown, panel(canvas, SHEET).rows(ROWS), strict=False):
            canvas.text(line, (row.x, row.cy), theme.SMALL, style="mono", room=row.w)

    def _lines(self) -> list[str]:
        lines = self.read().expandtabs(4).splitlines()
        return [
            line[at : at + COLUMNS] for line in lines for at in range(0, len(line) or 1, COLUMNS)
        ]

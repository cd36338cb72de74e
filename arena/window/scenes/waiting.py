"""Shows that the window is busy while the next screen is made in the background."""

from collections.abc import Callable

from arena.play.words import say
from arena.rules.errors import UsageError
from arena.window.canvas import Canvas
from arena.window.geometry import STAGE, Box
from arena.window.scene import Key, Scene
from arena.window.state.jobs import in_background
from arena.window.widgets.header import header
from arena.window.widgets.marks import dots
from arena.window.widgets.notice import Notice, Offer, draw_notice, keys_of


class Waiting(Scene):
    """Gives way to the scene that `make` returns, or shows the `UsageError` that it raises."""

    def __init__(self, title: str, make: Callable[[], Scene]) -> None:
        self.title, self.make = title, make
        self.problem = ""

    def enter(self) -> None:
        self.problem, self.job = "", in_background(self.make)

    def keys(self) -> list[Key]:
        return keys_of(self._offers()) if self.problem else []

    def update(self, dt: float) -> None:
        if self.job.done() and not self.problem:
            try:
                scene = self.job.result()
            except (UsageError, OSError) as error:
                self.problem = str(error)
            else:
                self.app.swap(scene)

    def draw(self, canvas: Canvas) -> None:
        header(canvas, self, self.title, room=840)
        if self.problem:
            notice = Notice(say("duel.failed"), self.problem, self._offers())
            draw_notice(canvas, Box.around(STAGE.centre, 680, 340), notice)
        else:
            dots(canvas, STAGE.centre)

    def _offers(self) -> tuple[Offer, ...]:
        again = Offer("again", say("buttons.again"), self.enter, ("return", "r"))
        return Offer("done", say("buttons.back"), self.back), again

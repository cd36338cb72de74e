"""The base class of the scenes that show a `Playable`: the story and the puzzles."""

from collections import deque
from concurrent.futures import Future, wait
from functools import partial

from msgspec.structs import replace

from arena.play import words
from arena.play.views import TICK, Buttons, Choice, Grid, Hand, Map, Playable, Slider, View
from arena.window import sounds
from arena.window.canvas import Canvas
from arena.window.scene import Key, Scene
from arena.window.state import progress
from arena.window.state.jobs import in_background
from arena.window.views.blocks import is_shy
from arena.window.views.context import DrawContext
from arena.window.views.layout import draw_view
from arena.window.widgets.marks import dots

BRIEF_WAIT = 0.02
"""A frame waits this many seconds for an action, so that a quick one is shown in the same frame."""
SLOW = 0.25
"""After this many seconds, an action that is still running is shown to be at work."""
SLIDER_KEYS = ("left", "right"), ("down", "up")
"""The keys that move a screen's first slider, and its second."""


class ViewScene(Scene):
    """Draws the views of a `Playable`, and sends it the actions that the person presses.

    Actions are carried out in order on a thread, so a slow one cannot freeze the window. The
    progress is stored whenever an action changes it.
    """

    def __init__(self, playable: Playable) -> None:
        self.playable = playable
        self.stored = progress.current().text()
        self.settings = _settings()
        self.view = self.before = playable.view()
        self.age = 0.0
        """The seconds for which this view has been shown."""
        self.pressed: deque[str] = deque()
        self.working: Future[View] | None = None
        self.waited = 0.0

    @property
    def idle(self) -> bool:
        """True if nothing more will happen until the person acts."""
        return not (self.pressed or self.working) and self.view.tick is None

    def send(self, action: str) -> None:
        """Queue an action. A subclass carries out those that open another scene."""
        self.pressed.append(action)

    def update(self, dt: float) -> None:
        self.age += dt
        self.waited += dt
        if not self.working:
            self._start_next_action()
        if self.working and self.working.done():
            finished, self.working = self.working, None
            self.show(finished.result())

    def draw(self, canvas: Canvas) -> None:
        draw_view(DrawContext(canvas, self.view, self.before, self.age, self.send))
        if self.working and self.waited > SLOW:
            dots(canvas, (600, 29))

    def keys(self) -> list[Key]:
        view, blocks = self.view, list(self.view.blocks())
        # While a grid's head waits for a choice, the arrows are left free to move along it.
        asking = any(cell.action for b in blocks if isinstance(b, Grid) for cell in b.head)
        choices: list[Choice] = []
        for block in blocks:
            if isinstance(block, Buttons) and not asking:
                choices += block.choices
            elif isinstance(block, Hand):
                # The help screen lists all of the cards' keys on one line.
                does = words.say("puzzles.keys.card")
                choices += (replace(move.choice, label=does) for move in block.moves)
            elif isinstance(block, Map):
                choices += (stop.choice for stop in block.stops())
        choices += (*view.shortcuts, *view.choices, *view.tools)

        keys = []
        sliders = (block for block in blocks if isinstance(block, Slider))
        for slider, names in zip(sliders, SLIDER_KEYS, strict=False):
            for name, way, end in zip(names, (-1, 1), slider.ends, strict=True):
                action = f"{slider.action}:{slider.step + way}"
                keys.append(Key((name,), end, partial(self.send, action)))
        for choice in choices:
            if choice.keys:
                press = partial(self.send, choice.action)
                keys.append(Key(choice.keys, choice.label, press, is_shy(choice)))
        return keys

    def show(self, view: View) -> None:
        """Put a new view on the screen, play its sound, and store any progress."""
        if view.screen != self.view.screen:
            self.pressed.clear()  # Waiting presses were meant for the screen that has gone.
            self.app.fade()
        self.before, self.view, self.age = self.view, view, 0.0
        if view.sound:
            sounds.play(view.sound)
        if progress.current().text() != self.stored:
            progress.store()
            self.stored = progress.current().text()

    def _start_next_action(self) -> None:
        if self.settings != _settings():  # The menu has changed the language or the sound.
            self.settings = _settings()
            self.view = self.playable.view()
        if not self.pressed and self.view.tick is not None and self.age >= self.view.tick:
            self.pressed.append(TICK)
        if self.pressed:
            self.working = in_background(partial(self.playable.act, self.pressed.popleft()))
            self.waited = 0.0
            wait([self.working], BRIEF_WAIT)


def _settings() -> tuple[str, bool]:
    return words.language(), progress.muted()

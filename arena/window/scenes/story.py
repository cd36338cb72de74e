"""The scene that runs the story. Actions are carried out on a thread, so no frame waits for one."""

from collections import deque
from concurrent.futures import Future
from functools import partial

from arena.play import words
from arena.play.story import Story
from arena.play.views import FREE_PLAY, TICK, Buttons, Choice, Grid, Slider, View
from arena.play.words import say
from arena.window import sounds
from arena.window.canvas import Canvas
from arena.window.scene import Key, Scene
from arena.window.scenes.free_play import FreePlay
from arena.window.state.jobs import in_background
from arena.window.story import progress
from arena.window.story.blocks import is_shy
from arena.window.story.layout import draw_view
from arena.window.story.showing import DrawContext


class StoryScene(Scene):
    def __init__(self, language: str | None = None, seed: int | None = None) -> None:
        if language:
            progress.remember_language(language)
        self.story = Story(progress.current(), seed)
        self.stored = self.story.saved
        self.settings = self._settings()
        self.view = self.before = self.story.view()
        self.age = 0.0
        """The seconds for which this view has been shown."""
        self.pressed: deque[str] = deque()
        self.working: Future[View] | None = None

    @property
    def idle(self) -> bool:
        """Whether nothing more will happen until the person acts."""
        return not (self.pressed or self.working) and self.view.tick is None

    def send(self, action: str) -> None:
        if action == FREE_PLAY:
            self.app.push(FreePlay())
        else:
            self.pressed.append(action)

    def update(self, dt: float) -> None:
        self.age += dt
        if self.working and self.working.done():
            self._show(self.working.result())
            self.working = None
        if self.working:
            return
        if self.settings != self._settings():  # the menu has changed them
            self.settings = self._settings()
            self.view = self.story.view()
        if not self.pressed and self.view.tick is not None and self.age >= self.view.tick:
            self.pressed.append(TICK)
        if self.pressed:
            self.working = in_background(partial(self.story.act, self.pressed.popleft()))

    def draw(self, canvas: Canvas) -> None:
        draw_view(DrawContext(canvas, self.view, self.before, self.age, self.send))

    def keys(self) -> list[Key]:
        view, keys = self.view, []
        # While a grid's head waits for a choice, the arrows are left free to move along it.
        asking = any(c.action for b in view.blocks() if isinstance(b, Grid) for c in b.head)
        for block in view.blocks():
            if isinstance(block, Buttons) and not asking:
                keys += self._keys(block.choices)
            elif isinstance(block, Slider):
                for name, way, end in zip(("left", "right"), (-1, 1), block.ends, strict=True):
                    keys.append(Key((name,), end, partial(self._nudge, block, way)))
        place = next(i for i, chapter in enumerate(view.chapters) if chapter.chosen)
        for names, way, does in (
            (("n", "page down"), 1, "story.next_chapter"),
            (("p", "page up"), -1, "story.last_chapter"),
        ):
            if 0 <= place + way < len(view.chapters):
                keys.append(
                    Key(names, say(does), partial(self.send, view.chapters[place + way].action))
                )
        return [*keys, *self._keys(view.choices), *self._keys(view.tools)]

    def _keys(self, choices: tuple[Choice, ...]) -> list[Key]:
        return [
            Key(choice.keys, choice.label, partial(self.send, choice.action), is_shy(choice))
            for choice in choices
            if choice.keys
        ]

    def _nudge(self, slider: Slider, way: int) -> None:
        self.send(f"{slider.action}:{slider.step + way}")

    def _show(self, view: View) -> None:
        if view.screen != self.view.screen:
            self.pressed.clear()  # those were meant for the screen that has gone
            self.app.fade()
        self.before, self.view, self.age = self.view, view, 0.0
        if view.sound:
            sounds.play(view.sound)
        if self.story.saved != self.stored:
            self.stored = self.story.saved
            progress.store()

    def _settings(self) -> tuple[str, bool]:
        return words.language(), progress.muted()

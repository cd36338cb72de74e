"""The scene that hosts the chapters, one screen at a time."""

from functools import partial

from arena.play.words import say
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scene import Key, Scene
from arena.window.scenes.free_play import FreePlay
from arena.window.story.chapter import Chapter
from arena.window.story.escapes import HideTheCoin, Peek, PerfectPlay, TellTheTruth
from arena.window.story.impossibility import CardsOnTheTable, FoolIt
from arena.window.story.leaderboard import TheLeaderboard
from arena.window.widgets.controls import chip, pill
from arena.window.widgets.header import MIDDLE

CHAPTERS: tuple[type[Chapter], ...] = (
    *(FoolIt, CardsOnTheTable, TellTheTruth, HideTheCoin),
    *(Peek, PerfectPlay, TheLeaderboard),
)


class Story(Scene):
    """It is the host of its screens: to them, going back means the chapter before."""

    def __init__(self, number: int = 1) -> None:
        self.number = number
        self.screen: Scene | None = None

    def enter(self) -> None:
        self.open(self.number)

    def open(self, number: int) -> None:
        if number > len(CHAPTERS):
            self.free_play()
        elif number >= 1:
            self.number = number
            CHAPTERS[number - 1](self.swap, partial(self.open, number + 1)).begin()

    def free_play(self) -> None:
        self.app.push(FreePlay())

    def swap(self, scene: Scene) -> None:
        self.leave()
        self.fade()
        self.screen, scene.app = scene, self
        scene.enter()

    def push(self, scene: Scene) -> None:
        self.app.push(scene)

    def pop(self) -> None:
        self.back()

    def fade(self) -> None:
        self.app.fade()

    def open_menu(self) -> None:
        self.app.open_menu()

    def back(self) -> None:
        if self.number > 1:
            self.open(self.number - 1)
        else:
            self.app.pop()

    def leave(self) -> None:
        if self.screen:
            self.screen.leave()

    def update(self, dt: float) -> None:
        if self.screen:
            self.screen.update(dt)

    def scroll(self, steps: int) -> None:
        if self.screen:
            self.screen.scroll(steps)

    def keys(self) -> list[Key]:
        return [
            *(self.screen.keys() if self.screen else ()),
            Key(("n", "page down"), say("keys.next_chapter"), partial(self.open, self.number + 1)),
            Key(("p", "page up"), say("keys.last_chapter"), partial(self.open, self.number - 1)),
            Key(("f",), say("free.title"), self.free_play),
        ]

    def draw(self, canvas: Canvas) -> None:
        if self.screen:
            self.screen.draw(canvas)
        chip(canvas, "free", Box(816, MIDDLE - 14, 88, 28), say("free.title"), self.free_play)
        places = Box(600, MIDDLE - 13, 206, 26).columns(len(CHAPTERS), 4)
        for number, (chapter, place) in enumerate(zip(CHAPTERS, places, strict=True), start=1):
            visit = partial(self.open, number)
            if chip(canvas, f"chapter-{number}", place, str(number), visit, number == self.number):
                pill(canvas, (place.cx, place.bottom + 16), chapter.say("title"), theme.INK)

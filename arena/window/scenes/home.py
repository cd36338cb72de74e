"""The window's first screen, which offers the story, the puzzles and free play."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arena.play.puzzles.campaign import FINALE, LEVELS
from arena.play.story import CHAPTERS
from arena.play.words import say
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scene import Key, Scene
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.picks import topics
from arena.window.scenes.puzzles import PuzzleScene
from arena.window.scenes.story import StoryScene
from arena.window.state import progress
from arena.window.widgets.characters import animate
from arena.window.widgets.controls import Look, button

DOORS = Box(40, 150, 880, 410)


@dataclass(frozen=True)
class Door:
    """One of the three ways in. Its description is the line `home.NAME`."""

    name: str
    title: str
    characters: tuple[str, str]
    tally: str
    """How far the person has got, or how much there is."""
    scene: Callable[[], Scene]


class Home(Scene):
    """Three doors. Enter opens the story until its end has been reached, and then the puzzles."""

    def keys(self) -> list[Key]:
        keys = []
        for number, door in enumerate(_doors(), start=1):
            names = (str(number), "return") if door.name == _suggested() else (str(number),)
            keys.append(Key(names, door.title, partial(self._open, door)))
        return keys

    def draw(self, canvas: Canvas) -> None:
        canvas.text(say("app.title"), (DOORS.cx, 62), theme.HUGE, align="centre", style="bold")
        canvas.text(say("home.headline"), (DOORS.cx, 110), theme.CAPTION, theme.MUTED, "centre")
        for door, box in zip(_doors(), DOORS.columns(3, 20), strict=True):
            self._draw_door(canvas, door, box)

    def _open(self, door: Door) -> None:
        self.app.push(door.scene())

    def _draw_door(self, canvas: Canvas, door: Door, box: Box) -> None:
        enter = partial(self._open, door)
        over = canvas.spot(f"door-{door.name}", box, lambda _: enter(), tier=None)
        canvas.box(box, theme.PANEL, 18, theme.INK if over else theme.LINE, 2)
        for side, picture in zip((-1, 1), door.characters, strict=True):
            animate(canvas, picture, (box.cx + 62 * side, box.y + 98), 0.88)
        title = box.cx, box.y + 200
        canvas.text(door.title, title, theme.TITLE, align="centre", style="bold", room=box.w - 24)
        canvas.paragraph(say(f"home.{door.name}"), Box(box.x + 20, box.y + 222, box.w - 40, 76))
        canvas.text(door.tally, (box.cx, box.y + 316), theme.SMALL, theme.MUTED, "centre")
        look: Look = "primary" if door.name == _suggested() else "plain"
        label = say("home.open")
        if door.name == _suggested() == "story":
            label = say("home.resume" if progress.current().chapter else "home.start")
        place = Box(box.x + 30, box.bottom - 70, box.w - 60, 46)
        button(canvas, door.name, place, label, enter, look, theme.LEAD)


def _suggested() -> str:
    return "puzzles" if "end" in progress.current().done else "story"


def _doors() -> list[Door]:
    saved, campaign = progress.current(), (*LEVELS, FINALE)
    won = sum(saved.puzzles[name].stars for name in campaign if name in saved.puzzles)
    chapters = say("home.chapters", done=len(saved.done & set(CHAPTERS)), all=len(CHAPTERS))
    stars = say("home.stars", won=won, all=3 * len(campaign))
    games = say("home.games", count=len(topics()))
    return [
        Door("story", say("menu.story"), ("forecaster.calm", "spy.calm"), chapters, StoryScene),
        Door(
            "puzzles", say("puzzles.title"), ("hedge.upset", "adversary.glad"), stars, PuzzleScene
        ),
        Door("free", say("free.title"), ("minimax.calm", "exploiter.calm"), games, FreePlay),
    ]

"""Chapter 5's fast-forward: a line against a square root."""

from dataclasses import dataclass

import numpy as np

from arena.play.words import say
from arena.rules.arrays import Floats
from arena.rules.values import Sees
from arena.tournament.settings import Settings
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import ease_in_out
from arena.window.scene import Key, Scene
from arena.window.state.jobs import in_background
from arena.window.state.opponents import house_game
from arena.window.story.chapter import Chapter, onward
from arena.window.widgets.chart import Polyline, chart
from arena.window.widgets.controls import panel, tally
from arena.window.widgets.header import caption, header
from arena.window.widgets.marks import dots
from arena.window.widgets.notice import Offer, draw_choices, keys_of

LENGTHS = np.array([0, 2, 10, 24, 50, 90, 150, 240, 360, 520, 740, 1000])
SECONDS = 5.0


@dataclass(frozen=True, eq=False)
class Growth:
    """Final figures of whole games, one of each length.

    Hedge tunes its rate to the length, so it is across games that its regret is a square root;
    within one game against the contrarian it is a very shallow line.
    """

    visible: Floats
    hidden: Floats
    bound: Floats

    @classmethod
    def measure(cls) -> "Growth":
        def finals(sees: Sees) -> Floats:
            settings = (Settings(sees=sees, rounds=int(rounds)) for rounds in LENGTHS[1:])
            records = [house_game("hedge", "contrarian", each).record for each in settings]
            return np.array([(0, 0), *((r.regret, r.bound) for r in records)], dtype=float).T

        return cls(finals("draw")[0], *finals("odds"))


class Race(Scene):
    def __init__(self, chapter: Chapter) -> None:
        self.chapter = chapter
        self.growth = in_background(Growth.measure)
        self.age = 0.0
        rerun = Offer("again", chapter.say("rerun"), lambda: setattr(self, "age", 0.0), ("r",))
        self.choices = rerun, onward(chapter.finish)

    def keys(self) -> list[Key]:
        return keys_of(self.choices)

    def update(self, dt: float) -> None:
        self.age += dt if self.growth.done() else 0.0

    def draw(self, canvas: Canvas) -> None:
        tell, longest = self.chapter.say, int(LENGTHS[-1])
        header(canvas, self, tell("title"))
        caption(canvas, tell("race" if self.age < SECONDS else "moral", rounds=longest))
        draw_choices(canvas, Box(20, 536, 920, 42), self.choices)
        both = panel(canvas, Box(20, 110, 560, 410), tell("both"))
        close_up = panel(canvas, Box(592, 280, 348, 240), tell("close_up"))
        if not self.growth.done():
            dots(canvas, both.centre)
            return
        growth = self.growth.result()
        now = longest * ease_in_out(self.age / SECONDS)
        xs = np.append(LENGTHS[: LENGTHS.searchsorted(now)], now)

        def line(label: str, values: Floats, colour: theme.Colour, dash: float = 0) -> Polyline:
            return Polyline(label, xs, np.interp(xs, LENGTHS, values), colour, dash)

        visible = line(tell("visible"), growth.visible, theme.ADVERSARY)
        hidden = line(tell("hidden"), growth.hidden, theme.LEARNER)
        bound = line(say("chart.bound"), growth.bound, theme.BOUND, 5)
        chart(canvas, both, [visible, hidden], longest, growth.visible[-1] * 1.05, 0, theme.BODY)
        chart(canvas, close_up, [bound, hidden], longest, growth.bound[-1] * 1.1, 0, theme.SMALL)
        places = Box(592, 110, 348, 160).rows(2, 10)
        for shown, box, name in zip((visible, hidden), places, ("line", "root"), strict=True):
            tally(canvas, box, f"{shown.ys[-1]:.0f}", tell(name), shown.colour)

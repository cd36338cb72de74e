"""Chapter 4's two pages: the bet before the game, and the lines after it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import sin

import numpy as np

from arena.play.feed import Feed
from arena.play.history import ChartLine, charted
from arena.play.words import figure, say
from arena.rules.arrays import Array
from arena.search.exploit import Exploiter, find_exploit
from arena.tournament.plan import plan_match
from arena.tournament.settings import Settings
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import ease_in_out
from arena.window.scene import Key, Scene
from arena.window.scenes.game import series_line
from arena.window.state.opponents import house_game
from arena.window.story.chapter import Chapter
from arena.window.widgets.cards import bit, card, dial
from arena.window.widgets.characters import character
from arena.window.widgets.chart import chart
from arena.window.widgets.controls import button, panel, tally
from arena.window.widgets.header import caption, header
from arena.window.widgets.notice import Offer, draw_choices, keys_of


@dataclass(frozen=True, eq=False)
class Yardsticks:
    """What machines get out of a learner, and what its theorem allows."""

    rounds: int
    obvious: float
    par: float
    bound: float
    labels: Array
    """The exploiter's."""
    line: ChartLine

    @classmethod
    def of(cls, learner: str, settings: Settings) -> "Yardsticks":
        [pairing] = plan_match(learner, "contrarian", settings).pairings
        exploit = find_exploit(pairing.learner, pairing.rules, pairing.seed, pairing.limits)
        played = house_game(learner, Exploiter(found=exploit.finding), settings)
        obvious, par, bound = exploit.adaptive_regret, exploit.regret, played.record.bound
        assert obvious is not None and par is not None and bound is not None  # noqa: PT018
        score = played.replays[0].score()
        line = ChartLine(score.rounds, charted(score)[:, 0])
        return cls(exploit.rounds, obvious, par, bound, played.replays[0].labels, line)


class Bet(Scene):
    def __init__(self, chapter: Chapter, marks: Yardsticks, place: Callable[[bool], None]) -> None:
        self.chapter, self.marks, self.place = chapter, marks, place

    def keys(self) -> list[Key]:
        return [
            Key(("left", "0"), self.chapter.say("no"), partial(self.place, False)),
            Key(("right", "1"), self.chapter.say("yes"), partial(self.place, True)),
        ]

    def draw(self, canvas: Canvas) -> None:
        tell, marks = self.chapter.say, self.marks
        header(canvas, self, tell("title"))
        caption(canvas, tell("meet"))
        character(canvas, "learner", (150, 240), "calm", 1.35)
        character(canvas, "adversary", (810, 240), "calm", 1.35)
        dial(canvas, (395, 262), 96, 0.5 + 0.3 * sin(canvas.time))
        card(canvas, Box.around((600, 232), 124, 172), None, "", 0)
        promise = tell("promise", bound=marks.bound, rounds=marks.rounds)
        canvas.paragraph(promise, Box(130, 360, 700, 76), theme.TITLE)
        canvas.text(tell("question"), (480, 462), theme.LEAD, align="centre")
        places = Box(220, 496, 520, 56).columns(2, 20)
        for name, box in zip(("no", "yes"), places, strict=True):
            bet = partial(self.place, name == "yes")
            button(canvas, name, box, tell(name), bet, "primary", theme.LEAD)


class Lines(Scene):
    def __init__(
        self, chapter: Chapter, marks: Yardsticks, game: Feed, choices: tuple[Offer, ...]
    ) -> None:
        self.chapter, self.marks, self.game, self.choices = chapter, marks, game, choices
        self.age = 0.0

    def keys(self) -> list[Key]:
        return keys_of(self.choices)

    def update(self, dt: float) -> None:
        self.age += dt

    def draw(self, canvas: Canvas) -> None:
        tell, marks, history = self.chapter.say, self.marks, self.game.history
        header(canvas, self, tell("title"))
        caption(canvas, tell("lines"))
        title = say("measures.expected_regret")
        room = panel(canvas, Box(20, 110, 700, 316), title[:1].upper() + title[1:])
        upto = max(1, round(marks.rounds * ease_in_out(self.age / 2)))
        lines = [
            series_line(say("chart.bound"), history.bound, marks.rounds, theme.BOUND, 7),
            series_line(tell("exploiter"), marks.line, upto, theme.PAR),
            series_line(say("duel.you"), history.regret, marks.rounds, theme.ADVERSARY),
        ]
        bottom = min(0.0, float(np.min(history.regret.values.rows)))
        chart(canvas, room, lines, marks.rounds, marks.bound * 1.15, bottom, theme.BODY)
        scores = [
            (marks.bound, tell("bound"), theme.BOUND),
            (marks.par, tell("par"), theme.PAR),
            (self.game.state.standing.regret, say("duel.you"), theme.ADVERSARY),
            (marks.obvious, tell("obvious"), theme.MUTED),
        ]
        scores.sort(key=lambda score: -round(score[0], 9))
        places = Box(732, 110, 208, 316).rows(len(scores), 8)
        for (value, name, colour), box in zip(scores, places, strict=True):
            tally(canvas, box, figure(value), name, colour)
        self._draw_labels(canvas, 438, say("duel.you"), history.labels.rows, theme.ADVERSARY)
        self._draw_labels(canvas, 478, tell("exploiter"), marks.labels[:upto], theme.PAR)
        draw_choices(canvas, Box(20, 536, 920, 42), self.choices)

    def _draw_labels(
        self, canvas: Canvas, y: float, name: str, labels: Array, colour: theme.Colour
    ) -> None:
        canvas.text(name, (170, y + 17), theme.BODY, colour, "right", "bold", 150)
        cells = Box(182, y, 660, 34).columns(self.marks.rounds, 4)
        for label, cell in zip(labels.tolist(), cells, strict=False):
            bit(canvas, cell, label, colour)

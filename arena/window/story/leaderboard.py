"""Chapter 7: the `cover` tournament as a heat map that fills in while it is played."""

from concurrent.futures import Future
from functools import partial
from math import sqrt

from arena.play.words import figure, say
from arena.referee.match import Keep
from arena.results.records import Division, MatchRecord, Played
from arena.tournament.plan import Pairing
from arena.tournament.play import play_pairing
from arena.tournament.presets import load_tournament
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.scene import Key, Scene
from arena.window.scenes.watch import Watch
from arena.window.state.jobs import in_background
from arena.window.state.live_division import LiveDivision
from arena.window.story.chapter import Chapter
from arena.window.theme import mix
from arena.window.widgets.characters import character
from arena.window.widgets.controls import bar, button, chip
from arena.window.widgets.header import caption, header
from arena.window.widgets.marks import dots

GRID = Box(20, 108, 716, 480)
SIDE = Box(752, 112, 188, 468)
NAMES, WORST = 150, 48
FIRST = "odds"


class TheLeaderboard(Chapter):
    key = "board"

    def begin(self) -> None:
        self.show(HeatMap(self))


class HeatMap(Scene):
    def __init__(self, chapter: Chapter) -> None:
        self.chapter = chapter
        divisions = load_tournament("cover", {}).divisions
        self.divisions = {plan.heading.name: LiveDivision(plan) for plan in divisions}
        self.live = self.divisions[FIRST]
        self.opening: Future[Played] | None = None
        self.pointed: MatchRecord | None = None

    def enter(self) -> None:
        self.live.start()

    def leave(self) -> None:
        for live in self.divisions.values():
            live.stop()

    def keys(self) -> list[Key]:
        return [
            Key(("left", "up"), say("keys.division"), partial(self._turn, -1)),
            Key(("right", "down"), say("keys.division"), partial(self._turn, 1)),
            Key(("return",), say("free.title"), self.chapter.finish),
        ]

    def select(self, name: str) -> None:
        self.live = self.divisions[name]
        self.live.start()
        self.app.fade()

    def watch(self, pairing: Pairing, _: Point) -> None:
        self.opening = self.opening or in_background(
            lambda: play_pairing(pairing, Keep(replays=True))
        )

    def update(self, dt: float) -> None:
        if self.opening and self.opening.done():
            played, self.opening = self.opening.result(), None
            if played.replays:
                self.app.push(Watch(played.record, played.replays[0]))

    def draw(self, canvas: Canvas) -> None:
        header(canvas, self, self.chapter.say("title"))
        standings = self.live.standings()
        caption(canvas, self.live.problem or self.chapter.say(f"{standings.name}.caption"))
        self.pointed = None
        self._draw_grid(canvas, standings)
        self._draw_side(canvas, standings)

    def _turn(self, way: int) -> None:
        names = list(self.divisions)
        self.select(names[(names.index(self.live.plan.heading.name) + way) % len(names)])

    def _draw_grid(self, canvas: Canvas, standings: Division) -> None:
        live, measure = self.live, standings.ranked_by
        body = Box(GRID.x + NAMES, GRID.y + 24, GRID.w - NAMES, GRID.h - 24)
        last = body._replace(x=body.right - WORST, w=WORST)
        columns = body._replace(w=body.w - WORST).columns(len(live.adversaries), 2)
        size = theme.SMALL if columns[0].w > 90 else theme.TINY
        for name, column in zip(live.adversaries, columns, strict=True):
            at = column.cx, GRID.y + 11
            canvas.text(name, at, size, theme.ADVERSARY, "centre", "bold", column.w)
        worst_title = self.chapter.say("worst")
        canvas.text(
            worst_title, (last.cx, GRID.y + 11), theme.TINY + 1, align="centre", style="bold"
        )
        records = {(m.learner, m.adversary): m for m in standings.matches}
        scores = (getattr(match, measure) or 0.0 for match in standings.matches)
        hottest = max([standings.rounds / 2, *scores])  # or the first cells would all be dark
        ranked = {row.name: row for row in standings.learners}
        order = [*ranked, *(name for name in live.learners if name not in ranked)]
        rows = body.rows(len(order), 2)
        for learner, place in zip(order, rows, strict=True):
            y = canvas.ease(("row", learner), place.y, 9)
            canvas.text(
                learner, (GRID.x + 26, y + place.h / 2), theme.SMALL, theme.LEARNER, room=NAMES - 28
            )
            for adversary, column in zip(live.adversaries, columns, strict=True):
                cell = column._replace(y=y, h=place.h)
                pairing, record = (
                    live.pairings[learner, adversary],
                    records.get((learner, adversary)),
                )
                self._draw_cell(canvas, cell, pairing, getattr(record, measure, None), hottest)
                self.pointed = record if cell.holds(canvas.mouse) else self.pointed
            if (row := ranked.get(learner)) and row.status == "ok":
                middle, worst = y + place.h / 2, getattr(row, f"worst_{measure}")
                final = all((learner, adversary) in records for adversary in live.adversaries)
                ink = theme.INK if final else theme.MUTED
                text = _short(worst) if final else f"{_short(worst)}+"
                canvas.text(str(row.rank), (GRID.x + 18, middle), theme.SMALL, ink, "right")
                canvas.text(text, (last.cx, middle), theme.SMALL, ink, "centre", "bold")

    def _draw_cell(
        self, canvas: Canvas, cell: Box, pairing: Pairing, value: float | None, hottest: float
    ) -> None:
        if value is None:
            canvas.box(cell, theme.SHADE, 4)
            return
        name = f"cell-{pairing.learner_name}-{pairing.adversary_name}"
        over = canvas.spot(name, cell, partial(self.watch, pairing))
        heat = sqrt(max(0.0, value) / hottest)
        warm = mix(theme.PANEL, theme.ADVERSARY_BODY, heat / 0.6)
        fill = mix(warm, mix(theme.ADVERSARY, theme.INK, 0.35), (heat - 0.6) / 0.4)
        canvas.box(cell, fill, 4, theme.INK if over else None, 2)
        ink = theme.PANEL if heat > 0.7 else theme.INK
        canvas.text(_short(value), cell.centre, theme.TINY + 1, ink, "centre")

    def _draw_side(self, canvas: Canvas, standings: Division) -> None:
        tell = self.chapter.say
        tabs = SIDE._replace(h=104).rows(len(self.divisions), 5)
        for name, box in zip(self.divisions, tabs, strict=True):
            select, chosen = partial(self.select, name), name == standings.name
            chip(canvas, f"division-{name}", box, tell(f"{name}.tab"), select, chosen)
        done, total = len(standings.matches), len(self.live.pairings)
        bar(canvas, Box(SIDE.x, SIDE.y + 122, SIDE.w, 6), done / total, theme.INK)
        progress = tell("progress", done=done, total=total)
        canvas.text(progress, (SIDE.cx, SIDE.y + 142), theme.SMALL, theme.MUTED, "centre")
        character(canvas, "learner", (SIDE.cx - 46, SIDE.y + 212), "calm", 0.66)
        character(canvas, "adversary", (SIDE.cx + 46, SIDE.y + 212), "calm", 0.66)
        about, match = Box(SIDE.x, SIDE.y + 268, SIDE.w, 136), self.pointed
        measure = say(f"measures.{standings.ranked_by}")
        if self.opening:
            dots(canvas, about.centre)
        elif match and match.status == "ok":
            names = {"learner": match.learner, "adversary": match.adversary}
            score = figure(getattr(match, standings.ranked_by))
            canvas.paragraph(tell("pointed", **names, measure=measure, score=score), about)
        else:
            canvas.paragraph(tell("hint", measure=measure, rounds=standings.rounds), about)
        place = Box(SIDE.x, SIDE.bottom - 48, SIDE.w, 46)
        button(canvas, "next", place, say("free.title"), self.chapter.finish, "primary")


def _short(value: float) -> str:
    return figure(value) if abs(value - round(value)) < 1e-9 else f"{value:.1f}".replace("-", "−")

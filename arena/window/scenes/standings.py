"""Shows a tournament's leaderboard as a heat map, in which pressing a cell replays its match."""

from collections.abc import Callable
from functools import partial
from math import sqrt

from arena.play.opponents import about
from arena.play.words import figure, plain, say
from arena.results.leaderboard import counted_matches
from arena.results.records import Division, LearnerRow, MatchRecord, Results
from arena.rules.errors import Role, unknown
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.motion import clamp
from arena.window.scene import Key, Scene
from arena.window.scenes.waiting import Waiting
from arena.window.spots import WAYS
from arena.window.theme import mix
from arena.window.widgets.controls import chip, pager, panel
from arena.window.widgets.header import caption, header

GRID = Box(20, 108, 716, 464)
SIDE = Box(748, 112, 192, 460)
FOOTNOTE = Box(20, 574, 920, 22)
NAMES, WORST, HEAD = 172, 62, 34
MOST_ROWS, MOST_COLUMNS, MOST_TABS = 22, 8, 6


class Standings(Scene):
    """The leaderboard's screen.

    Args:
        results: The tournament's results.
        watch: Makes the scene of a match, from the names of its division, learner and adversary.
        first: The name of the division to show first.
    """

    def __init__(
        self, results: Results, watch: Callable[[str, str, str], Scene], first: str | None = None
    ) -> None:
        self.results, self.watch = results, watch
        names = [division.name for division in results.divisions]
        if first is not None and first not in names:
            raise unknown("division", first, names)
        self.cursor, self.top, self.left = (0, 0), 0, 0
        self.mouse: Point = -1.0, -1.0
        self.cells: dict[tuple[int, int], Box] = {}
        """Where the cells that are in sight lie, by row and column."""
        self.keyed = False
        """True if the keys have moved the cursor since the mouse last moved."""
        self._show(names.index(first) if first else 0)

    def keys(self) -> list[Key]:
        return [
            *(
                Key((k,), say("standings.move"), partial(self.move, *way))
                for k, way in WAYS.items()
            ),
            Key(("page up",), say("keys.page"), partial(self.move, 0, -MOST_ROWS)),
            Key(("page down",), say("keys.page"), partial(self.move, 0, MOST_ROWS)),
            Key(("return", "space"), say("standings.watch"), lambda: self.open(*self.cursor)),
            Key(("d",), say("keys.division"), lambda: self.select(self.number + 1)),
        ]

    def select(self, number: int) -> None:
        """Show the division with this number. The first follows the last."""
        self._show(number % len(self.results.divisions))

    def move(self, across: int, down: int) -> None:
        """Move the cursor, and scroll so that it stays in sight."""
        row = int(clamp(self.cursor[0] + down, 0, len(self.division.learners) - 1))
        column = int(clamp(self.cursor[1] + across, 0, len(self.adversaries) - 1))
        self.cursor, self.keyed = (row, column), True
        self.top = int(clamp(self.top, row - MOST_ROWS + 1, row))
        self.left = int(clamp(self.left, column - MOST_COLUMNS + 1, column))

    def scroll(self, steps: int) -> None:
        self.top = int(clamp(self.top + steps, 0, len(self.division.learners) - MOST_ROWS))

    def open(self, row: int, column: int, _: Point | None = None) -> None:
        """Replay the match in a cell, unless it was forfeited or has not been played."""
        self.cursor = row, column
        if (match := self._match(row, column)) and match.status == "ok":
            title = say("watch.caption", learner=match.learner, adversary=match.adversary)
            watch = partial(self.watch, self.division.name, match.learner, match.adversary)
            self.app.push(Waiting(title, watch))

    def draw(self, canvas: Canvas) -> None:
        division = self.division
        header(canvas, self, self.results.title or say("standings.title"), room=840)
        text = say("standings.caption", measure=self._measure(), rounds=figure(division.rounds))
        caption(canvas, text)
        if canvas.mouse != self.mouse:
            self.mouse, self.keyed = canvas.mouse, False
        if division.matches:
            # Redraw the grid's many cells only when it scrolls, or the mouse is near its pager.
            pointing = canvas.mouse if canvas.mouse[1] < GRID.y + HEAD else None
            shown = self.number, self.top, self.left, pointing
            canvas.still(GRID.inset(-10, 0), shown, lambda: self._draw_grid(canvas), at_once=True)
            self._draw_cursor(canvas)
        self._draw_side(canvas)
        if division.ranked_by == "regret":
            canvas.text(say("standings.regret"), FOOTNOTE.centre, align="centre", room=FOOTNOTE.w)

    def _show(self, number: int) -> None:
        division = self.results.divisions[number]
        self.number, self.division = number, division
        self.adversaries = [row.name for row in division.adversaries]
        self.matches = {(match.learner, match.adversary): match for match in division.matches}
        self.counted = {match.adversary for match in counted_matches(division.matches)}
        scores = [_score(division, match) or 0.0 for match in division.matches]
        self.hottest = max([1e-9, *scores])
        self.cursor, self.top, self.left = (0, 0), 0, 0

    def _match(self, row: int, column: int) -> MatchRecord | None:
        if not self.matches:
            return None
        return self.matches.get((self.division.learners[row].name, self.adversaries[column]))

    def _measure(self) -> str:
        return say(f"measures.{self.division.traits.word(self.division.ranked_by)}")

    def _draw_grid(self, canvas: Canvas) -> None:
        division, self.cells = self.division, {}
        learners = division.learners[self.top :][:MOST_ROWS]
        adversaries = self.adversaries[self.left :][:MOST_COLUMNS]
        body = Box(GRID.x + NAMES + WORST, GRID.y + HEAD, GRID.w - NAMES - WORST, GRID.h - HEAD)
        columns = body.columns(len(adversaries), 2)
        for name, column in zip(adversaries, columns, strict=True):
            box = column._replace(y=GRID.y, h=HEAD)
            _draw_heading(canvas, box, name)
            meaning = about(name, "adversary", division.game) or say("standings.stranger")
            canvas.explain(f"adversary-{name}", box, f"{name}: {meaning}")
        at = body.x - WORST / 2, GRID.y + HEAD / 2
        canvas.text(
            say("standings.worst"), at, theme.SMALL, align="centre", style="bold", room=WORST
        )
        if len(self.adversaries) > MOST_COLUMNS:
            corner = Box(body.x - WORST - 66, GRID.y + 4, 56, 24)
            pager(canvas, "columns", corner, lambda way: self.move(way * MOST_COLUMNS, 0))
        rows = body.rows(max(10, len(learners)), 2)
        for number, (learner, row) in enumerate(zip(learners, rows, strict=False), self.top):
            self._draw_learner(canvas, row, learner)
            for place, column in enumerate(columns, self.left):
                self._draw_cell(canvas, column._replace(y=row.y, h=row.h), number, place)
        if len(division.learners) > MOST_ROWS:
            share = body.h / len(division.learners)
            thumb = Box(GRID.right + 3, body.y + share * self.top, 5, share * MOST_ROWS)
            canvas.box(thumb, theme.MUTED, 2.5)

            def drag(at: Point) -> None:
                self.scroll(round((at[1] - body.y) / share - MOST_ROWS / 2) - self.top)

            canvas.spot("scroll", Box(thumb.x - 6, body.y, 15, body.h), drag, drags=True, tier=None)

    def _draw_cursor(self, canvas: Canvas) -> None:
        if not self.keyed:
            under = (place for place, cell in self.cells.items() if cell.holds(canvas.mouse))
            self.cursor = next(under, self.cursor)
        if cell := self.cells.get(self.cursor):
            canvas.ring(cell.inset(-1), theme.FOCUS, 5, 3)

    def _draw_learner(self, canvas: Canvas, row: Box, learner: LearnerRow) -> None:
        size = theme.SMALL if row.h < 26 else theme.BODY
        canvas.text(str(learner.rank), (GRID.x + 22, row.cy), size, align="right")
        canvas.text(learner.name, (GRID.x + 30, row.cy), size, theme.LEARNER, room=NAMES - 36)
        meaning = about(learner.name, "learner", self.division.game) or say("standings.stranger")
        box = row._replace(x=GRID.x, w=NAMES - 4)
        canvas.spot(f"learner-{learner.name}", box, meaning=f"{learner.name}: {meaning}", tier=None)
        worst = getattr(learner, f"worst_{self.division.ranked_by}")
        text = _short(worst) if learner.status == "ok" and worst is not None else "–"
        at = GRID.x + NAMES + WORST / 2, row.cy
        canvas.text(text, at, size, align="centre", style="bold", room=WORST - 4)

    def _draw_cell(self, canvas: Canvas, cell: Box, row: int, column: int) -> None:
        match, self.cells[row, column] = self._match(row, column), cell
        if match is None:
            canvas.box(cell, theme.SHADE, 4)
            return
        name = f"cell-{match.learner}-{match.adversary}"
        canvas.spot(name, cell, partial(self.open, row, column), tier=None)
        score = _score(self.division, match)
        fill, ink, text = theme.SHADE, theme.MUTED, say("standings.forfeit")
        if score is not None:
            text = _short(score)
        if score is not None and match.adversary in self.counted:
            heat = sqrt(max(0.0, score) / self.hottest)
            warm = mix(theme.PANEL, theme.ADVERSARY_BODY, heat / 0.6)
            fill = mix(warm, mix(theme.ADVERSARY, theme.INK, 0.35), (heat - 0.6) / 0.4)
            ink = theme.PANEL if heat > 0.7 else theme.INK
        canvas.box(cell, fill, 4)
        size = theme.SMALL if cell.h < 26 else theme.BODY
        canvas.text(text, cell.centre, size, ink, "centre", room=cell.w - 4)

    def _draw_side(self, canvas: Canvas) -> None:
        divisions, top = self.results.divisions, SIDE.y
        first = self.number // MOST_TABS * MOST_TABS
        for number in range(first, min(len(divisions), first + MOST_TABS)):
            if len(divisions) > 1:
                tab, division = Box(SIDE.x, top, SIDE.w, 28), divisions[number]
                select, name = partial(self.select, number), division.name
                chosen = number == self.number
                chip(
                    canvas, f"division-{name}", tab, name, select, chosen, meaning=division.theorem
                )
                top += 33
        if len(divisions) > MOST_TABS:
            corner = Box(SIDE.cx - 28, top, 56, 24)
            pager(canvas, "divisions", corner, lambda way: self.select(first + way * MOST_TABS))
            top += 30
        box = panel(canvas, Box(SIDE.x, top, SIDE.w, SIDE.bottom - top))
        canvas.paragraph(self._describe(), box)

    def _describe(self) -> str:
        """Describe the match under the cursor, so that the keyboard gets what hovering gives."""
        match, game = self._match(*self.cursor), self.division.game
        if match is None:
            return say("standings.unplayed")
        names: dict[Role, str] = {"learner": match.learner, "adversary": match.adversary}
        parts = [
            say("standings.player", name=name[:40], about=plain(about(name, role, game))).strip()
            for role, name in names.items()
        ]
        if (score := _score(self.division, match)) is None:
            parts.append((match.error or "")[:200])
        else:
            parts.append(say("standings.score", measure=self._measure(), score=figure(score)))
            if match.adversary not in self.counted:
                parts.append(say("standings.uncounted"))
        return "\n\n".join(parts)


def _draw_heading(canvas: Canvas, box: Box, name: str) -> None:
    """Draw a column's name. One that is too long breaks after a hyphen, a colon or an
    underscore.
    """
    size, lines = theme.SMALL, [name]
    if canvas.measure(name, size, "bold") > box.w:
        breaks = [at + 1 for at, letter in enumerate(name) if letter in "-:_"]
        if cut := min(breaks, key=lambda at: abs(at - len(name) / 2), default=0):
            size, lines = theme.TINY, [name[:cut], name[cut:]]
    for line, row in zip(lines, box.inset(0, 3).rows(len(lines)), strict=True):
        canvas.text(line, row.centre, size, theme.ADVERSARY, "centre", "bold", row.w)


def _score(division: Division, match: MatchRecord) -> float | None:
    return getattr(match, division.ranked_by) if match.status == "ok" else None


def _short(value: float) -> str:
    """Write a figure for a cell. Between 10 and 100 it gets one decimal at most."""
    whole = abs(value - round(value)) < 1e-9
    if 10 <= abs(value) < 100 and not whole:
        return f"{value:.1f}".replace("-", "−")
    return figure(value)

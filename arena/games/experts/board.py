"""The window's board for `experts`."""

from functools import partial
from math import ceil

import numpy as np

from arena.play.feed import Feed
from arena.play.history import Round
from arena.play.words import figure, say
from arena.rules.arrays import Floats, Ints
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.boards.carded import CardedBoard
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.motion import clamp, ease_out
from arena.window.scene import Key
from arena.window.theme import mix
from arena.window.widgets.controls import button, chip, pager
from arena.window.widgets.tallies import draw_tallies, level

PAGE, NAMED_PAGE = 10, 6
"""How many columns are shown at once. Names need wider ones than numbers do."""
QUARTERS = {0.25: "¼", 0.5: "½", 0.75: "¾"}


class ExpertsBoard(CardedBoard):
    """Shows a column for each expert, with the learner's odds on it above and its cost below."""

    table = "experts"
    """The table in `assets/words` that holds this board's lines."""

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self.cursor, self.page = 0, NAMED_PAGE if self.rules.names else PAGE
        self.levels = np.full(self.rules.size, 0.5 if feed.seat == "learner" else 0.0)
        """What the person has set: each expert's cost or, in the learner's seat, its weight."""
        self.summed, self.sums = 0, np.zeros(self.rules.size)
        """The experts' total costs, after the round that was last on show."""

    def words(self, key: str, /, **values: object) -> str:
        """Return a line from this board's table of words, filled in with `values`."""
        return say(f"{self.table}.{key}", **values)

    def keys(self) -> list[Key]:
        first, seat = self.cursor // self.page * self.page, self.feed.seat
        digits = range(min(self.page, self.rules.size - first))
        keys = [
            *(
                Key((str(i),), self.words(f"pick_{seat}"), partial(self.pick, first + i))
                for i in digits
            ),
            Key(("left",), say("experts.cursor"), partial(self.scroll, -1)),
            Key(("right",), say("experts.cursor"), partial(self.scroll, 1)),
            Key(("up",), say(f"experts.nudge_{seat}"), partial(self.nudge, 0.25)),
            Key(("down",), say(f"experts.nudge_{seat}"), partial(self.nudge, -0.25)),
            Key(("space", "return"), say(f"experts.play_{seat}"), self.play),
        ]
        if seat == "adversary":
            keys.append(Key(("f",), say("experts.flip"), self.flip))
        return [*keys, Key(("backspace",), say(f"experts.clear_{seat}"), self.clear)]

    def pick(self, expert: int) -> None:
        """Switch an expert's cost between 0 and 1. As the learner, follow that expert alone."""
        self.cursor = expert
        if self.feed.seat == "learner":
            self.give(move=(np.arange(self.rules.size) == expert).astype(float))
        else:
            self.levels[expert] = float(self.levels[expert] < 1)

    def scroll(self, steps: int) -> None:
        self.cursor = (self.cursor + steps) % self.rules.size

    def turn_page(self, pages: int) -> None:
        """Move the cursor on by so many pages of experts. The first page follows the last."""
        count = ceil(self.rules.size / self.page)
        page = (self.cursor // self.page + pages) % count
        self.cursor = page * self.page

    def nudge(self, step: float) -> None:
        """Add `step` to the cost or the weight of the expert under the cursor."""
        self.levels[self.cursor] = clamp(self.levels[self.cursor] + step)

    def flip(self) -> None:
        """Replace each cost c by 1 − c."""
        self.levels = 1 - self.levels

    def clear(self) -> None:
        """Set every cost to 0. As the learner, make the weights equal."""
        self.levels[:] = 0.5 if self.feed.seat == "learner" else 0.0

    def play(self) -> None:
        """Play the costs or the weights that the person has set."""
        if self.feed.seat == "learner":
            self.give(move=self._own_odds())
        else:
            self.give(label=self.levels.copy())

    def prompt(self, moment: Moment) -> str:
        if self.feed.seat == "learner":
            return self.words("choose")
        return self.words("charge") + "\n" + say(f"experts.sees_{self.rules.sees}")

    def told(self, played: Round, expert: int) -> bool:
        """Return True if the learner was told this expert's cost in this round."""
        return True

    def draw(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        now = moment.round
        face = None if now is None or now.draw is None else self.called(now.draw, f"#{now.draw}")
        box = self.draw_card(canvas, box, moment, face, self.words("drawn"))
        if self.feed.seat:
            self._draw_buttons(canvas, Box(box.x, box.bottom - 42, box.w, 38))
            foot = 52
        else:
            foot = 16 if self.rules.size > self.page else 0
        room = box._replace(h=box.h - foot)
        experts, odds = self._on_show(moment), self._odds(moment)
        for name, y in (("odds", room.cy - 38), ("cost", room.bottom - 27)):
            canvas.text(say(f"experts.{name}"), (room.x + 36, y), theme.SMALL, theme.MUTED, "right")
        room = Box(room.x + 44, room.y, room.w - 44, room.h)
        count = min(self.page, self.rules.size)
        columns = Box.around(room.centre, min(room.w, 110 * count), room.h).columns(count, 6)
        # Small odds are drawn larger, but those of a fair split never fill the column.
        tallest = 1.0
        if odds is not None and count >= 4:
            tallest = min(1.0, max(odds[experts].max() * 1.2, 2 / len(odds)))
        tallest = canvas.ease("tallest", float(tallest), 6)
        for expert, column in zip(experts.tolist(), columns, strict=False):
            chance = None if odds is None else float(odds[expert])
            self._draw_odds(canvas, column._replace(h=column.h - 88), expert, chance, tallest)
            self._draw_name(canvas, Box(column.x, column.bottom - 84, column.w, 26), expert, moment)
            self._draw_cost(canvas, Box(column.x, column.bottom - 54, column.w, 54), expert, moment)
        if self.rules.size > self.page and not self.feed.seat:
            text = self.words("excerpt", size=f"{self.rules.size:,}")
            canvas.text(text, (room.cx, box.bottom - 5), theme.TINY, theme.MUTED, "centre")

    def draw_strip(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        experts = self._on_show(moment).tolist()
        rows = Box(0, 18, 0, box.h - 18).rows(len(experts), 2)
        named = zip(experts, rows, strict=True)
        spaced = list(named)[:: 1 + len(rows) // 8]
        names = [(self.called(expert, str(expert)), row.cy) for expert, row in spaced]
        for past, column in self.strip(canvas, box, moment, names):
            for expert, cell in zip(experts, column.rows(len(experts), 2), strict=True):
                told = past is not None and self.told(past, expert)
                fill = theme.PAPER
                if past and (told or self.feed.seat != "learner"):
                    fill = mix(theme.SHADE, theme.ADVERSARY_BODY, past.label[expert])
                    fill = fill if told else mix(fill, theme.PANEL, 0.7)
                canvas.box(cell, fill, 3)
                if past and past.draw == expert:
                    canvas.circle(cell.centre, min(6, cell.h / 2), theme.LEARNER, theme.PANEL, 1)

    def mind_title(self) -> str:
        return self.words("tallies")

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        totals = self.totals(moment)
        totals = np.zeros(self.rules.size) if totals is None else totals
        draw_tallies(canvas, box, totals, theme.ADVERSARY_BODY, True, self.rules.names)

    def totals(self, moment: Moment) -> Floats | None:
        """Return each expert's total cost, or None before the first round.

        They are summed here because, with `--switches`, the comparators are not the experts.
        """
        labels, played = self.feed.history.labels.rows, moment.state.played
        if played < self.summed:
            self.summed, self.sums = 0, np.zeros(self.rules.size)
        if played > self.summed:
            self.summed, self.sums = played, self.sums + labels[self.summed : played].sum(axis=0)
        return self.sums if played else None

    def _own_odds(self) -> Floats:
        weights = self.levels if self.levels.any() else np.ones_like(self.levels)
        return np.asarray(weights / weights.sum())

    def _odds(self, moment: Moment) -> Floats | None:
        now = moment.round
        if now and now.move is not None:
            return np.asarray(now.move)
        if self.feed.seat == "learner":
            return self._own_odds()
        return now.shown if now else None

    def _on_show(self, moment: Moment) -> Ints:
        """Return the experts to draw: the person's page or, in a replay, the leaders and the one
        drawn.
        """
        size, totals, now = self.rules.size, self.totals(moment), moment.round
        if self.feed.seat or size <= self.page or totals is None:
            first = self.cursor // self.page * self.page
            return np.arange(first, min(size, first + self.page))
        leaders = np.sort(np.argpartition(totals, self.page)[: self.page])
        if now and now.draw is not None and now.draw not in leaders:
            leaders[-1] = now.draw
        return leaders

    def _draw_odds(
        self, canvas: Canvas, box: Box, expert: int, chance: float | None, tallest: float
    ) -> None:
        well = Box(box.x, box.y + 20, box.w, box.h - 20)
        height = canvas.ease(("odds", box.x), (chance or 0.0) / tallest, 10)
        level(canvas, well, height, theme.LEARNER_BODY)
        text = "?" if chance is None else f"{chance:.0%}"
        size = theme.BODY if box.w > 50 else theme.TINY
        canvas.text(text, (box.cx, box.y + 8), size, theme.LEARNER, "centre", "bold")
        if self.feed.seat == "learner":
            canvas.spot(f"weight-{expert}", well, partial(self._weigh, expert, well), drags=True)

    def _weigh(self, expert: int, well: Box, at: Point) -> None:
        self.cursor = expert
        self.levels[expert] = clamp((well.bottom - at[1]) / well.h)

    def _draw_name(self, canvas: Canvas, box: Box, expert: int, moment: Moment) -> None:
        now = moment.round
        seen = moment.revealed > 0.4 or (self.rules.sees == "draw" and moment.dealt >= 1)
        drawn = now is not None and now.draw == expert and seen
        if drawn:
            canvas.box(box.inset(-2, 0), theme.LEARNER, 13)
        name = self.words("name", number=expert) if box.w > 66 else str(expert)
        ink, size = (
            theme.PANEL if drawn else theme.INK,
            theme.SMALL if expert < 1000 else theme.TINY,
        )
        if self.rules.names:
            name = self.rules.names[expert]
            canvas.explain(f"name-{expert}", box, name)
        canvas.text(name, box.centre, size, ink, "centre", "bold", box.w + 2)

    def _draw_cost(self, canvas: Canvas, box: Box, expert: int, moment: Moment) -> None:
        now, seat = moment.round, self.feed.seat
        over = seat and canvas.spot(f"expert-{expert}", box, lambda _: self.pick(expert))
        played = now if now and now.label is not None else None
        unheard = played is not None and not self.told(played, expert)
        cost = None
        if seat == "adversary" and not (played and self.given):
            cost = float(self.levels[expert])
        elif played and not (unheard and seat == "learner"):
            cost = float(played.label[expert])
        focus = bool(seat) and (over or expert == self.cursor)
        resting_edge = theme.MUTED if seat else theme.LINE
        edge, width = (theme.INK, 2.5) if focus else (resting_edge, 1.5)
        canvas.box(box, theme.PANEL, 9, edge, width)
        veil = ease_out(moment.revealed) if unheard else 0.0
        fill = mix(theme.ADVERSARY_BODY, theme.SHADE, 0.8 * veil)
        height = canvas.ease(("cost", box.x), cost or 0.0, 20)
        level(canvas, box.inset(3.5), height, fill, theme.PANEL)
        text = "?" if cost is None else QUARTERS.get(cost) or figure(round(cost, 2))
        size = theme.BODY if box.w > 50 else theme.TINY
        if len(text) == 1:
            size = theme.TITLE
        ink = mix(theme.INK, theme.LINE, 0.6 if cost is None else 0.6 * veil)
        canvas.text(text, (box.cx, box.cy - 6 * veil), size, ink, "centre", "bold")
        if veil > 0.5:
            self.draw_unheard(canvas, (box.cx, box.bottom - 14))

    def draw_unheard(self, canvas: Canvas, at: Point) -> None:
        """Mark a cost that the learner was not told. In `experts` there is none."""

    def _draw_buttons(self, canvas: Canvas, row: Box) -> None:
        seat = self.feed.seat
        play = Box(row.right - 150, row.y, 150, row.h)
        button(canvas, "play", play, say(f"experts.play_{seat}"), self.play, "primary")
        chips = [("clear", say(f"experts.clear_{seat}"), self.clear)]
        if seat == "adversary":
            chips.append(("flip", say("experts.flip"), self.flip))
        x = row.x + 44
        if self.rules.size > self.page:
            x = row.x + 68
            pager(canvas, "page", Box(row.x, row.y + 5, 62, 28), self.turn_page)
        for index, (name, label, action) in enumerate(chips):
            chip(canvas, name, Box(x + 102 * index, row.y + 5, 96, 28), label, action)


BOARD = ExpertsBoard

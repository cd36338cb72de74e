"""The window's board for `binary`: the learner's card lies beside the adversary's label."""

from functools import partial

from arena.play.blocks import WEATHER, faces_for
from arena.play.feed import Feed
from arena.play.history import Round
from arena.play.words import figure, plain, say
from arena.window import theme
from arena.window.boards.board import Board, Moment
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp, ease_out, overshoot
from arena.window.scene import Key
from arena.window.widgets import hypotheses
from arena.window.widgets.cards import bit, card, dial, slot
from arena.window.widgets.characters import picture
from arena.window.widgets.controls import button, pill
from arena.window.widgets.marks import cross, tick, triangle

ODDS = {"0": 0.0, "¼": 0.25, "½": 0.5, "¾": 0.75, "1": 1.0}


class BinaryBoard(Board):
    """Shows the card, the label and the odds, and the table of a hypothesis class if
    there is one. Against the two constants, the labels are the story's shine and rain.
    """

    half_line = True

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        table = self.rules.hypotheses
        self.points = 0 if table is None else table.shape[1]
        self.weather = self.rules.constants
        self.lines = "weather" if self.weather else "binary"
        """The table in `assets/words` that names the labels."""
        self.cursor: int | None = None if self.points > 1 else 0
        """The point that a label goes to, unless one is posed already; None until one is chosen."""
        self.nudge = ""
        """The key of a line that says why the last press did nothing."""

    def picks_instance(self) -> bool:
        return self.points > 1

    def keys(self) -> list[Key]:
        zero, one = map(faces_for(self.rules).name, (0, 1))
        if self.feed.seat == "learner":
            return [
                Key(("0", "left"), say("keys.predict", bit=zero), partial(self.give, move=0.0)),
                Key(("1", "right"), say("keys.predict", bit=one), partial(self.give, move=1.0)),
                Key(("space", "down"), say("keys.coin"), partial(self.give, move=0.5)),
            ]
        if not self.picks_instance():
            return [
                Key(("0", "left"), say("keys.label", bit=zero), partial(self.label, 0)),
                Key(("1", "right"), say("keys.label", bit=one), partial(self.label, 1)),
            ]
        return [
            *(Key((str(b),), say("keys.label", bit=b), partial(self.label, b)) for b in (0, 1)),
            Key(("left", "up"), say("keys.point"), partial(self.scroll, -1)),
            Key(("right", "down"), say("keys.point"), partial(self.scroll, 1)),
            Key(("space", "return"), say("keys.pose"), lambda: self.pose(self.cursor or 0)),
        ]

    def label(self, label: int) -> None:
        """Give this label to the point under the cursor, or ask for a point if none is chosen."""
        self.nudge = "binary.point_first" if self.cursor is None else ""
        if self.cursor is not None:
            self.give(instance=self.cursor, label=label)

    def pose(self, point: int) -> None:
        """Show the learner a point, unless another point still waits for its label."""
        if not self._is_posed():
            self.cursor, self.nudge = point, ""
            self.give(instance=point)
        elif point != self.cursor:
            self.nudge = "binary.label_first"

    def scroll(self, steps: int) -> None:
        if self.feed.seat != "adversary" or not self.picks_instance():
            return
        if self._is_posed():
            self.nudge = "binary.label_first"
        else:
            start = min(0, -steps) if self.cursor is None else self.cursor
            self.cursor, self.nudge = (start + steps) % self.points, ""

    def prompt(self, moment: Moment) -> str:
        state = moment.state
        if self.feed.seat == "learner":
            return say(f"{self.lines}.predict")
        if self.nudge:
            return say(self.nudge, point=self.cursor)
        if state.refused is not None:
            return say("binary.refused", label=state.refused, other=1 - state.refused)
        if self.picks_instance() and not state.pending:
            return say("binary.pose")
        return say(f"{self.lines}.label_{self.rules.sees}")

    def _is_posed(self) -> bool:
        """Return True if a point that has no label yet has been posed, or is queued to be."""
        if self.given:
            return "label" not in self.given[-1]
        return self.feed.state.asks == "label"

    def draw(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        if not self.rules.constants:
            self._draw_class(canvas, box._replace(w=268), moment)
            box = Box(box.x + 284, box.y, box.w - 284, box.h)
        table = box._replace(h=box.h - 66) if self.feed.seat else box
        self._draw_cards(canvas, table, moment)
        if self.feed.seat:
            self._draw_buttons(canvas, Box(box.x, box.bottom - 54, box.w, 50), moment)

    def draw_strip(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        names = say(f"{self.lines}.card_row"), say(f"{self.lines}.label_row")
        gutter = max(canvas.measure(name, theme.SMALL) for name in names) + 8
        count = int((box.w - gutter) // 26)
        if self.rules.rounds < count:
            count = self.rules.rounds
            box = Box.around(box.centre, min(box.w, gutter + 36 * count), box.h)
        played = moment.state.played
        cells = Box(box.x + gutter, box.y, box.w - gutter, box.h).columns(count, 3)
        rows = box.y + 26, box.y + 60
        for name, y, colour in zip(names, rows, (theme.LEARNER, theme.ADVERSARY), strict=True):
            canvas.text(name, (box.x, y + 14), theme.SMALL, colour)
        recent = self.feed.history.recent(played, count)
        for index, cell in enumerate(cells):
            above, below = (Box(cell.x, y, cell.w, 29) for y in rows)
            if index >= len(recent):
                canvas.box(above, theme.PAPER, 5)
                canvas.box(below, theme.PAPER, 5)
                continue
            past = recent[index]
            if played < 1000 or past.number % 3 == 0:
                at = cell.cx, box.y + 13
                canvas.text(str(past.number), at, theme.TINY, theme.MUTED, "centre")
            if self.weather:
                picture(canvas, WEATHER.pictures[past.draw], above.centre, 27)
                picture(canvas, WEATHER.pictures[past.label], below.centre, 27)
            else:
                bit(canvas, above, past.draw, theme.LEARNER)
                bit(canvas, below, past.label, theme.ADVERSARY)
            well = self.feed.history.went_well(past.number, self.feed.seat)
            (tick if well else cross)(canvas, (cell.cx, box.y + 104), 6.5)

    def mind_title(self) -> str:
        if self.rules.constants:
            return say("binary.experts")
        return say("binary.survivors") if self.rules.realizable else super().mind_title()

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        errors, weights = moment.state.standing.comparator_losses, moment.state.mind.get("weights")
        if self.rules.constants:
            hypotheses.draw_constants(canvas, box, errors, weights)
        elif self.rules.realizable:
            hypotheses.draw_survivors(canvas, box, self.rules, errors)
        else:
            super().draw_mind(canvas, box, moment)

    def _draw_class(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        choosing = self.feed.seat == "adversary" and self.picks_instance()
        now, errors = moment.round, moment.state.standing.comparator_losses
        if self.rules.hypotheses is None:
            if now:
                hypotheses.draw_table(canvas, box, now.x[:, None], errors, self.rules, 0)
            return
        free = choosing and not moment.state.pending and (moment.open or now is None)
        point = self.cursor if free or now is None else now.instance
        pose = self.pose if choosing else None
        table = self.rules.hypotheses
        hypotheses.draw_table(canvas, box, table, errors, self.rules, point, pose)

    def _draw_cards(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        now, wide = moment.round, box.w > 400
        with_dial = wide and self.rules.sees == "odds"
        w, h = (116, 160) if wide else (100, 136)
        middle, y = box.cx + (84 if with_dial else 0), box.cy - (10 if wide else 4)
        left, right = (Box.around((middle + side * (w / 2 + 14), y), w, h) for side in (-1, 1))
        slot(canvas, left)
        slot(canvas, right, "?")
        odds = now.shown if now and self.rules.sees == "odds" else None
        if with_dial:
            played = moment.state.played
            resting = self.feed.history.round(played).move if played else 0.5
            dial(
                canvas, (left.x - 112, y + 22), 78, resting if odds is None else odds, self.weather
            )
        elif odds is not None:
            reading = say("binary.odds", percent=f"{odds:.0%}")
            canvas.text(reading, (middle, left.y - 16), theme.SMALL, align="centre")
        if now is None:
            return
        face = None if now.draw is None else str(now.draw)
        open_face = self.rules.sees == "draw" and self.feed.seat != "learner"
        landing = left.moved(-90 * (1 - ease_out(moment.dealt)), 0)
        if now.seal or face or not self.feed.seat:
            turned = 1.0 if open_face else moment.revealed
            card(canvas, landing, face, now.seal, turned, clamp(2 * moment.dealt), self.weather)
        if now.label is not None:
            arrival = right.moved(70 * (1 - ease_out(2 * moment.revealed)), 0)
            paint = partial(_paint_weather if self.weather else _paint_label, now.label)
            canvas.sprite(
                (self.lines, now.label), arrival, paint, opacity=clamp(4 * moment.revealed)
            )
        if moment.revealed > 0.6:
            at = middle, left.bottom + 30 - 12 * overshoot((moment.revealed - 0.6) / 0.4)
            colour = theme.LEARNER if self.winner(now) > 0 else theme.ADVERSARY
            pill(canvas, at, self._outcome(now), colour, theme.BODY)
        elif moment.state.refused is not None:
            pill(canvas, (middle, left.bottom + 18), say("binary.no"), theme.INK, theme.BODY)

    def _outcome(self, played: Round) -> str:
        """Say what a round did to the regret or, where the guess itself scores, how it went."""
        gain = self.feed.history.gain(played.number)
        if gain is None or self.rules.sees == "draw":
            return say("binary.guessed" if played.draw == played.label else "binary.missed")
        return say("binary.gain", gain=figure(gain) if gain < 0.005 else f"+{figure(gain)}")

    def _draw_buttons(self, canvas: Canvas, row: Box, moment: Moment) -> None:
        row = Box.around(row.centre, min(row.w, 340), row.h)
        if self.feed.seat == "learner":
            for (label, odds), box in zip(ODDS.items(), row.columns(5, 6), strict=True):
                move = partial(self.give, move=odds)
                button(canvas, f"move-{odds}", box, label, move, size=theme.TITLE)
            return
        for value, box in enumerate(row.columns(2, 16)):
            press = partial(self.label, value)
            name = faces_for(self.rules).name(value)
            face = button(canvas, f"label-{value}", box, name, press, "primary", theme.TITLE)
            if not self.picks_instance():
                way = 2 * value - 1
                triangle(canvas, (face.cx + way * (face.w / 2 - 20), face.cy), 5 * way)


def _paint_weather(label: int, pen: Canvas) -> None:
    pen.box(pen.stage, theme.ADVERSARY_TINT, 12, theme.INK, 2.5)
    picture(pen, WEATHER.pictures[label], (0, -11), pen.stage.w * 0.8)
    at = 0, pen.stage.bottom - 17
    pen.text(say("weather.label_row"), at, theme.TINY, theme.ADVERSARY, "centre")


def _paint_label(label: int, pen: Canvas) -> None:
    fill, ink = (theme.ADVERSARY, theme.PANEL) if label else (theme.PANEL, theme.ADVERSARY)
    pen.box(pen.stage, fill, 12, theme.INK, 2.5)
    pen.text(str(label), (0, -11), pen.stage.w * 0.66, ink, "centre", "bold")
    at = 0, pen.stage.bottom - 17
    pen.text(plain(say("binary.label_row")), at, theme.TINY, ink, "centre", room=pen.stage.w - 12)


BOARD = BinaryBoard

"""The board for a game that has none of its own. It shows each round as numbers, with a chart."""

from functools import partial
from typing import Any

import numpy as np

from arena.play.feed import Feed
from arena.play.history import Round
from arena.play.words import figure, say
from arena.rules.errors import IllegalMove
from arena.rules.legality import Answer
from arena.rules.registry import GAMES
from arena.window import theme
from arena.window.boards.board import Board, Moment
from arena.window.boards.carded import lately
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scene import Key
from arena.window.theme import Colour, mix
from arena.window.widgets.chart import Polyline, chart
from arena.window.widgets.controls import button, chip, panel

KEYPAD = "1234567890.-,"
MOST_TYPED = 400
MOST_BARS = 40
CHARTED, LISTED = 60, 5
"""How many of the latest rounds the curves and the table show."""


class PlainBoard(Board):
    """A board on which the person types each answer as numbers, which the game then checks."""

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self.checker = GAMES[self.rules.game](self.rules, 1)
        self.partial_feedback = self.checker.has_pseudo_regret
        self.typed = self.last_typed = self.refusal = ""

    def keys(self) -> list[Key]:
        return [
            *(Key((key,), say("plain.type"), partial(self.type, key)) for key in KEYPAD),
            Key(("space",), say("plain.type"), partial(self.type, ",")),
            Key(("backspace",), say("plain.erase"), self.erase),
            Key(("return",), say("plain.play_key"), self.play),
        ]

    def type(self, key: str) -> None:
        """Add a character to the answer that is being typed."""
        self.typed, self.refusal = (self.typed + key)[:MOST_TYPED], ""

    def erase(self) -> None:
        """Delete the last character that was typed."""
        self.typed, self.refusal = self.typed[:-1], ""

    def play(self) -> None:
        """Play the typed answer if it is legal. With nothing typed, play the last answer again."""
        typed, self.typed = self.typed or self.last_typed, ""
        try:
            numbers = [float(part) for part in typed.split(",") if part]
        except ValueError:
            numbers = []
        self.refusal = say("plain.no_numbers")
        learner = self.feed.seat == "learner"
        check = self.checker.check_move if learner else self.checker.check_label
        readings: list[list[float] | float] = [numbers] if numbers else []
        if len(numbers) == 1:  # The game may want the number itself, and not a list of one.
            readings.append(numbers[0])
        for answer in readings:
            try:
                check(np.array([answer]))
            except IllegalMove as illegal:
                self.refusal = say("plain.refused", typed=typed, wanted=self._wanted() or illegal)
            else:
                self.give(**{"move" if learner else "label": answer})
                self.last_typed, self.refusal = typed, ""
                return

    def winner(self, played: Round) -> float:
        return 0.0

    def prompt(self, moment: Moment) -> str:
        ask = say(f"plain.ask_{self.feed.seat}")
        return self.refusal or "\n".join(filter(None, [ask, self._wanted()]))

    def draw(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        now, foot = moment.round or Round(0), 84 if self.feed.seat else 0
        done = now.label is not None
        if not done and self.feed.seat == "adversary" and now.shown is not None:
            move = now.shown
        else:
            move = now.move
        tiles = [
            ("move", move, theme.LEARNER),
            ("label", None if self._blind else now.label, theme.ADVERSARY),
            ("paid", self.paid(now) if done else None, theme.INK),
        ]
        if now.x is not None or self.feed.history.instances.count:
            tiles.insert(0, ("instance", now.x, theme.PAR))
        for (name, value, colour), tile in zip(
            tiles, box._replace(h=78).columns(len(tiles), 8), strict=True
        ):
            _draw_tile(canvas, tile, say(f"plain.{name}"), value, colour)
        sheet = Box(box.x, box.y + 86, box.w, box.h - 86 - foot)
        self._draw_curves(canvas, panel(canvas, sheet).inset(0, -4), moment.state.played)
        if foot:
            self._draw_keypad(canvas, Box(box.x, box.bottom - foot + 8, box.w, foot - 8))

    def draw_strip(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        table = [[say(f"plain.{name}") for name in ("round", "move", "label", "paid")]]
        for past in self.feed.history.recent(moment.state.played, LISTED):
            label = "?" if self._blind else _listed(past.label)
            table.append([f"{past.number:,}", _listed(past.move), label, figure(self.paid(past))])
        colours = theme.MUTED, theme.LEARNER, theme.ADVERSARY, theme.INK
        for texts, row in zip(table, box.rows(LISTED + 1), strict=False):
            for text, colour, cell in zip(texts, colours, row.columns(4), strict=True):
                canvas.text(text, cell.centre, theme.SMALL, colour, "centre", room=cell.w - 2)

    @property
    def _blind(self) -> bool:
        return self.partial_feedback and self.feed.seat == "learner"

    def _wanted(self) -> str:
        """Return the game's description of a legal answer for this seat, or "" if it has none."""
        method = "predict" if self.feed.seat == "learner" else "reveal"
        answers = (each for each in vars(self.checker).values() if isinstance(each, Answer))
        return next(
            (say("plain.wanted", wanted=a.wanted) for a in answers if a.method == method), ""
        )

    def _draw_curves(self, canvas: Canvas, box: Box, played: int) -> None:
        """Chart the moves and the labels if each is one number, and otherwise the
        learner's losses.
        """
        history, rows = self.feed.history, lately(played, CHARTED)
        moves, draws, labels = (
            c.rows[rows] for c in (history.moves, history.draws, history.labels)
        )
        if not played:
            canvas.paragraph(say("plain.curves"), box, theme.SMALL, theme.MUTED)
            return
        if moves.ndim == labels.ndim == 1 and not self._blind:
            curves = {"move": (moves, theme.LEARNER), "label": (labels, theme.ADVERSARY)}
        else:
            paid = history.game.losses(moves[:, None], draws[:, None], labels[:, None])[0]
            curves = {"paid": (paid[:, 0], theme.INK)}
        rounds = np.arange(rows.start, rows.stop) + 1
        lines = [
            Polyline(say(f"plain.{name}"), rounds, values.astype(float), colour)
            for name, (values, colour) in curves.items()
        ]
        low = min(0, *(line.ys.min() for line in lines))
        high = max(line.ys.max() for line in lines)
        end = max(played, min(self.rules.rounds, CHARTED))
        chart(canvas, box, lines, end, max(1.1 * high, low + 1e-6, 0), low, start=rows.start)

    def _draw_keypad(self, canvas: Canvas, box: Box) -> None:
        line = Box(box.x, box.y, box.w - 150, 36)
        canvas.box(line, theme.PANEL, 9, theme.INK, 2)
        text, ink = (self.typed, theme.INK) if self.typed else (self.last_typed, theme.MUTED)
        width = canvas.text(text[-32:], (line.x + 12, line.cy), theme.LEAD, ink, style="mono")
        if canvas.time % 1 < 0.6:
            canvas.box(Box(line.x + 12 + (width if self.typed else -3), line.y + 8, 2, 20), ink)
        play = Box(line.right + 10, box.y, 140, 34)
        button(canvas, "play", play, say("free.play"), self.play, "primary")
        *keys, last = Box(box.x, box.bottom - 30, box.w, 30).columns(len(KEYPAD) + 1, 4)
        for key, place in zip(KEYPAD, keys, strict=True):
            chip(canvas, f"key{key}", place, key, partial(self.type, key))
        chip(canvas, "erase", last, "←", self.erase)


def _draw_tile(canvas: Canvas, box: Box, name: str, value: Any, colour: Colour) -> None:
    """Draw a named value: one number in large type, or several as bars."""
    canvas.box(box, mix(theme.PANEL, colour, 0.1), 12)
    canvas.text(name, (box.cx, box.bottom - 13), theme.SMALL, align="centre", room=box.w - 8)
    room = Box(box.x + 10, box.y + 8, box.w - 20, box.h - 34)
    values = np.ravel(0 if value is None else value)[:MOST_BARS].astype(float)
    if len(values) == 1:
        text = "?" if value is None else figure(values[0])
        canvas.text(text, room.centre, theme.TITLE + 4, colour, "centre", "bold", room.w)
        return
    canvas.explain(f"tile-{name}", box, _listed(value, MOST_BARS))
    low, high = min(0, values.min()), max(1e-9, values.max())
    zero, *tops = room.bottom - (np.append(0, values) - low) / (high - low) * room.h
    for top, column in zip(tops, room.columns(len(tops), 2 if len(tops) < 20 else 0), strict=True):
        canvas.box(Box(column.x, min(top, zero), column.w, max(1, abs(top - zero))), colour)


def _listed(value: Any, most: int = 2) -> str:
    values = np.ravel(value)
    more = ["…"] if len(values) > most else []
    return " ".join([*(figure(float(each)) for each in values[:most]), *more])

"""The window's board for `regression`."""

from collections.abc import Callable
from functools import partial

import numpy as np

from arena.play.history import Round
from arena.play.words import figure, say
from arena.rules.arrays import Array, Floats
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.boards.carded import lately
from arena.window.boards.planar import POINTS, PlanarBoard
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.motion import clamp, ease_out
from arena.window.scene import Key
from arena.window.state.plane import Plane
from arena.window.theme import mix
from arena.window.widgets.field import crosshair, curve, in_field, on_stage, rulings, sheet
from arena.window.widgets.leanings import draw_gauges
from arena.window.widgets.tallies import draw_weights

SMALL_LABELS = 3
"""While all labels are smaller than this, a person's sheet keeps 0 in the middle."""
CLOSE = 0.25
"""A miss within this share of the picture's half height counts as the learner's round."""


class RegressionBoard(PlanarBoard):
    """Shows the examples as points on a sheet, and the learner's predictions as a line."""

    grid = np.linspace(-1, 1, 41)[:, None]
    middle, reach = 0.0, 1.0
    """The label half way up the picture, and how far it is from there to the top."""

    def own_plane(self) -> Plane:
        """Put the first feature across. The adversary's second is always 1, which gives an
        intercept.
        """
        size = self.rules.size
        centre = np.zeros(size) if self.feed.seat == "learner" else np.eye(1, size, 1)[0]
        return Plane.along(centre, np.eye(1, size))

    def fit(self, x: Floats, y: Array) -> None:
        super().fit(x, y)
        self._frame_labels(y)

    def _frame_labels(self, y: Array) -> None:
        self.middle = float(y.min() + y.max()) / 2
        self.reach = 0.6 * float(np.ptp(y)) or max(1.0, abs(self.middle))
        if self.feed.seat and np.abs(y).max() < SMALL_LABELS:
            self.middle, self.reach = 0.0, max(1.0, 1.2 * float(np.abs(y).max()))

    def follow(self, moment: Moment) -> None:
        super().follow(moment)
        played, labels = moment.state.played, self.feed.history.labels.rows
        if (
            self.feed.seat == "learner"
            and played
            and abs(labels[played - 1] - self.middle) > self.reach
        ):
            self._frame_labels(labels[lately(played, POINTS)])

    def keys(self) -> list[Key]:
        if self.feed.seat == "learner":
            return [
                Key(("up",), say("regression.aim"), partial(self.nudge, 0, 0.5)),
                Key(("down",), say("regression.aim"), partial(self.nudge, 0, -0.5)),
                Key(("space", "return"), say("regression.predict"), self.play),
            ]
        return [
            *self.arrows(say("classification.aim")),
            Key(("space", "return"), say("regression.place"), self.play),
            Key(("a",), say("classification.ask_key"), self.ask),
        ]

    def play(self) -> None:
        """Play the point under the cursor. As the learner, predict the cursor's height."""
        value = self.middle + self.reach * float(self.cursor[1])
        if self.feed.seat == "learner":
            self.give(move=value)
        else:
            self.give(instance=self.plane.examples(self.cursor[:1]), label=value)

    def ask(self) -> None:
        """Pose the instance under the cursor, and leave its label for later."""
        self.give(instance=self.plane.examples(self.cursor[:1]))

    def winner(self, played: Round) -> float:
        return 1.0 if abs(played.label - played.move) < CLOSE * self.reach else -1.0

    def prompt(self, moment: Moment) -> str:
        if self.feed.seat == "learner":
            return say("regression.guess")
        return say("regression.label" if moment.state.pending else "regression.pose")

    def draw(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        self.follow(moment)
        now, guess = moment.round, moment.move
        face = None if guess is None else figure(round(guess, 2))
        box = self.draw_card(canvas, box, moment, face, say("regression.guessed"))
        field = sheet(canvas, box)
        rulings(canvas, field, 6)
        for height in (-0.5, 0.0, 0.5):
            at = field.x + 3, on_stage(field, (0, height))[1] - 8
            canvas.text(figure(self.middle + self.reach * height), at, theme.TINY, theme.MUTED)
        self.draw_axes(canvas, field)
        canvas.clip(field)
        places, _, labels, freshness = self.recent_points(moment.state.played)
        for place, label, fresh in zip(places[:, 0], labels, freshness, strict=True):
            colour = mix(theme.PANEL, theme.ADVERSARY_BODY, 0.25 + round(0.75 * fresh, 1))
            canvas.circle(self._at(field, place, label), 5, colour)
        if (scores := moment.state.mind.get("scores")) is not None:
            heights = ((scores - self.middle) / self.reach).clip(-9, 9)
            for key, rate, colour in (
                ("wake", 1.5, theme.LEARNER_TINT),
                ("line", 7, theme.LEARNER),
            ):
                line = np.column_stack([self.grid, canvas.ease(key, heights, rate)])
                curve(canvas, field, line, colour, 3.5)
        if now:
            self._draw_round(canvas, field, now, guess, moment)
        if self.feed.seat:
            self._draw_cursor(canvas, field, moment)
        canvas.clip(None)

    def draw_strip(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        names = {say("regression.high"): 34.0, say("regression.low"): 100.0}
        for past, cell in self.strip(canvas, box, moment, names.items()):
            canvas.box(cell, theme.PAPER, 5)
            if past:
                miss = clamp((past.move - past.label) / self.reach, -1, 1) * cell.h / 2
                colour = theme.LEARNER_BODY if self.winner(past) > 0 else theme.ADVERSARY_BODY
                canvas.box(Box(cell.x, cell.cy - max(miss, 0), cell.w, abs(miss)), colour, 3)
            canvas.box(Box(cell.x - 1.5, cell.cy - 0.5, cell.w + 3, 1), theme.MUTED)

    def mind_title(self) -> str:
        return say("duel.mind" if "weights" in self.feed.state.mind else "regression.line")

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        mind = moment.state.mind
        if "weights" in mind:
            draw_weights(canvas, box, mind["weights"], self.rules.names)
        elif "scores" in mind:
            scores = mind["scores"].clip(-1e50, 1e50)
            left, height, right = canvas.ease("gauges", scores[[0, len(scores) // 2, -1]], 7)
            readings = {
                say("regression.rise"): (right - left, (right - left) / (2 * self.reach)),
                say("regression.height"): (height, (height - self.middle) / self.reach),
            }
            draw_gauges(canvas, box, readings)
        else:
            self.draw_no_mind(canvas, box)

    def _at(self, field: Box, place: float, value: float) -> Point:
        return on_stage(field, (place, clamp((value - self.middle) / self.reach, -1, 1)))

    def _draw_round(
        self, canvas: Canvas, field: Box, now: Round, guess: float | None, moment: Moment
    ) -> None:
        """Draw the learner's miss, with a square whose area is the loss."""
        place = float(self.plane.places(now.x)[0])
        if now.label is None:
            ends = [on_stage(field, (place, end)) for end in (-1, 1)]
            canvas.line(ends, theme.ADVERSARY, 1.5, 4)
        if guess is None:
            return
        x, y = self._at(field, place, guess)
        if now.label is not None:
            end = y + (self._at(field, place, now.label)[1] - y) * ease_out(moment.revealed)
            far = x + abs(end - y) * (-1 if place > 0 else 1)
            canvas.line([(x, y), (far, y), (far, end), (x, end)], theme.ADVERSARY, 1.2, 3)
            canvas.line([(x, y), (x, end)], theme.ADVERSARY, 2.5)
            canvas.circle((x, end), 8, theme.ADVERSARY, theme.INK, 2)
        canvas.box(Box.around((x, y), 13, 13), theme.LEARNER_BODY, 3, theme.INK, 2)

    def _draw_cursor(self, canvas: Canvas, field: Box, moment: Moment) -> None:
        def press(then: Callable[[], None], at: Point) -> None:
            self.cursor = in_field(field, at)
            then()

        other = partial(press, self.ask) if self.feed.seat == "adversary" else None
        canvas.spot("field", field, partial(press, self.play), other=other, tier=None)
        pending = moment.state.pending
        across = self.plane.places(pending.x)[0] if pending else self.cursor[0]
        if moment.open:
            crosshair(canvas, on_stage(field, (across, self.cursor[1])))


BOARD = RegressionBoard

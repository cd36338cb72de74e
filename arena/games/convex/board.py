"""The window's board for `convex`: the learner's point in its domain, shaded by the loss."""

from functools import lru_cache, partial
from math import atan2, dist

import numpy as np

from arena.play.feed import Feed
from arena.play.history import Round
from arena.play.words import figure, say
from arena.rules.arrays import Floats
from arena.rules.convex_problem import ConvexProblem
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.boards.carded import CardedBoard, lately
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.scene import Key
from arena.window.theme import mix
from arena.window.widgets.controls import button
from arena.window.widgets.field import GRID, SIDE, blend, in_field, on_stage, picture, sheet
from arena.window.widgets.leanings import arrow

STEP = 0.25
TRAIL = 12
"""How many of the learner's earlier points are still shown."""
MARGIN = 14


class ConvexBoard(CardedBoard):
    """Shows the first two coordinates. A vector that the person plays is 0 in all the others."""

    best_size = 2

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self.problem = ConvexProblem(self.rules)
        self.hand = self.problem.centre
        """The point or the vector that the person is about to play."""
        if feed.seat == "adversary":
            self._aim(np.array([1.0, 0.0]))
        self.best_point = lru_cache(maxsize=2)(self._best_point)

    def keys(self) -> list[Key]:
        ways = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
        aim = say(f"convex.aim_{self.feed.seat}")
        keys = [Key((name,), aim, partial(self.nudge, *way)) for name, way in ways.items()]
        if self.feed.seat == "adversary":
            keys.append(Key(("f",), say("convex.flip"), self.flip))
        return [*keys, Key(("space", "return"), say("convex.play"), self.play)]

    def nudge(self, across: float, up: float) -> None:
        """Move the person's point or vector by so many steps to the right and up."""
        self._aim(_flat(self.hand) + STEP * np.array([across, up]))

    def flip(self) -> None:
        """Reverse the person's vector."""
        self._aim(-_flat(self.hand))

    def play(self) -> None:
        """Play the person's point or vector."""
        self.give(**{"move" if self.feed.seat == "learner" else "label": self.hand})

    def winner(self, played: Round) -> float:
        """Count a round as the learner's if it loses less than the middle of the domain would."""
        middle = float(self.problem.value(self.problem.centre, played.label))
        return float(np.sign(round(middle - self.paid(played), 9)))

    def prompt(self, moment: Moment) -> str:
        if self.feed.seat == "learner":
            return say("convex.place")
        return say("convex.tilt" if self.problem.loss == "linear" else "convex.target")

    def draw(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        now, seat = moment.round, self.feed.seat
        point = self._point(moment)
        played = now if now and now.label is not None else None
        label = played.label if played else None
        if seat == "adversary" and not (played and self.given):
            label = self.hand
        elif seat and label is None and moment.state.played:
            # Keep the last loss on show.
            label = self.feed.history.labels.rows[moment.state.played - 1]
        face = None
        if point is not None and (played or seat != "learner"):
            face = ", ".join(f"{v:.1f}".replace("-", "−") for v in _flat(point))
        box = self.draw_card(canvas, box, moment, face, say("convex.point"))
        paper = sheet(canvas, box._replace(w=box.h))
        field = paper.inset(MARGIN)
        canvas.clip(paper)
        self._draw_domain(canvas, field, label)
        self._draw_past(canvas, field, moment.state.played)
        if label is not None:
            self._draw_label(canvas, field, label)
        if point is not None:
            at = on_stage(field, canvas.ease("point", _flat(point), 30 if seat == "learner" else 9))
            canvas.circle(at, 9, theme.LEARNER_BODY, theme.INK, 2)
        canvas.clip(None)
        if self.rules.size > 2:
            note = say("convex.flattened", size=f"{self.rules.size:,}")
            canvas.text(note, (paper.right - 4, paper.bottom - 8), theme.TINY, theme.MUTED, "right")
        side = Box(box.x + box.h + 12, box.y, box.w - box.h - 12, box.h)
        self._draw_legend(canvas, side)
        if seat:
            drag = partial(self._drag, field)
            canvas.spot("field", paper, drag, drags=True, release=self.play, tier=None)
            if seat == "adversary" and point is not None and not played:
                cost = say(
                    "convex.would_pay", cost=figure(float(self.problem.value(point, self.hand)))
                )
                canvas.paragraph(cost, Box(side.x, side.bottom - 112, side.w, 52))
            place = Box(side.x, side.bottom - 48, side.w, 44)
            button(canvas, "play", place, say("convex.play"), self.play, "primary")

    def draw_strip(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        names = (
            (say("convex.point_row"), 34),
            (say("convex.label_row"), 66),
            (say("plain.paid"), 100),
        )
        for past, cell in self.strip(canvas, box, moment, names):
            above, below = (Box.around((cell.cx, box.y + y), cell.w, cell.w) for _, y in names[:2])
            for well in above, below:
                canvas.box(well, theme.PAPER, cell.w / 2 if self.problem.domain == "ball" else 3)
            if past:
                canvas.circle(on_stage(above.inset(3), _flat(past.move)), 3.5, theme.LEARNER)
                tip = on_stage(below.inset(3), _flat(past.label))
                canvas.line([below.centre, tip], theme.ADVERSARY, 1.5)
                canvas.circle(tip, 3, theme.ADVERSARY)
                paid = f"{round(self.paid(past), 1) + 0.0:.1f}".replace("-", "−")
                canvas.text(paid, (cell.cx, box.y + 100), theme.TINY, align="centre")

    def mind_title(self) -> str:
        return say("convex.about")

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        canvas.paragraph(say(f"convex.{self.problem.loss}"), box, theme.SMALL + 1)

    def _aim(self, place: Floats) -> None:
        vector = np.zeros(self.rules.size)
        vector[:2] = place[: len(vector)]
        nearest = (
            self.problem.project if self.feed.seat == "learner" else self.problem.nearest_label
        )
        self.hand = nearest(vector)

    def _drag(self, field: Box, at: Point) -> None:
        self._aim(in_field(field, at))

    def _point(self, moment: Moment) -> Floats | None:
        """Return the learner's point, or None if the person may not see it yet."""
        now = moment.round
        if self.feed.seat == "learner" and not (now and now.label is not None and self.given):
            return self.hand
        point: Floats | None = moment.move
        return point

    def _best_point(self, played: int) -> Floats:
        labels = self.feed.history.labels.rows[:played]
        if self.problem.loss == "linear":
            return _flat(self.problem.lowest(labels.sum(axis=0)))
        middle = np.mean if self.problem.loss == "quadratic" else np.median
        return _flat(middle(labels[:, :2], axis=0))

    def _draw_domain(self, canvas: Canvas, field: Box, label: Floats | None) -> None:
        """Draw the domain, with each of its points tinted by the loss there."""
        if label is not None:
            costs = self.problem.value(GRID, canvas.ease("label", _flat(label), 24))
            linear = self.problem.loss == "linear"
            shares = ((costs + 1) / 2 if linear else costs / 2).clip(0, 1).reshape(SIDE, SIDE)[::-1]
            picture(canvas, field, blend(theme.PANEL, theme.ADVERSARY_BODY, 0.7 * shares), True)
        if self.problem.domain == "ball":
            reach = field.w * 0.22
            canvas.ring(field.inset(-reach), theme.PANEL, field.w / 2 + reach, reach)
        for ends in ((-1, 0), (1, 0)), ((0, -1), (0, 1)):
            canvas.line([on_stage(field, end) for end in ends], theme.LINE, 1)
        if self.problem.domain == "simplex":
            corners = [(1, 0), (0, 1), *([(0, 0), (1, 0)] if self.rules.size > 2 else [])]
            canvas.line([on_stage(field, corner) for corner in corners], theme.INK, 2.5)
        else:
            canvas.ring(
                field.inset(-1), theme.INK, field.w if self.problem.domain == "ball" else 2, 2
            )

    def _draw_past(self, canvas: Canvas, field: Box, played: int) -> None:
        moves = self.feed.history.moves.rows[lately(played, TRAIL)]
        for age, move in zip(range(len(moves), 0, -1), moves, strict=True):
            colour = mix(theme.LEARNER, theme.LEARNER_TINT, age / TRAIL)
            canvas.circle(on_stage(field, _flat(move)), 3.5, colour)
        if played:
            _diamond(canvas, on_stage(field, canvas.ease("best", self.best_point(played), 9)))

    def _draw_label(self, canvas: Canvas, field: Box, label: Floats) -> None:
        tip = on_stage(field, _flat(label))
        if self.problem.loss == "linear" and (length := dist(tip, field.centre)) > 14:
            angle = atan2(field.cy - tip[1], tip[0] - field.cx)
            arrow(canvas, field.centre, angle, length, theme.ADVERSARY)
        else:
            canvas.circle(tip, 8, theme.ADVERSARY, theme.PANEL, 2)

    def _draw_legend(self, canvas: Canvas, box: Box) -> None:
        label = "convex.arrow" if self.problem.loss == "linear" else "convex.goal"
        keys = "convex.point", label, "convex.best", "convex.costly"
        rows = Box(box.x, box.y + (0 if self.feed.seat else 56), box.w, 148).rows(len(keys))
        for key, row in zip(keys, rows, strict=True):
            canvas.paragraph(
                say(key), row._replace(x=row.x + 28, w=row.w - 28), theme.SMALL, align="left"
            )
        point, vector, best, costly = ((box.x + 11, row.cy) for row in rows)
        canvas.circle(point, 8, theme.LEARNER_BODY, theme.INK, 2)
        if self.problem.loss == "linear":
            arrow(canvas, (vector[0] - 11, vector[1]), 0, 23, theme.ADVERSARY)
        else:
            canvas.circle(vector, 7, theme.ADVERSARY)
        _diamond(canvas, best)
        canvas.box(Box.around(costly, 20, 14), mix(theme.PANEL, theme.ADVERSARY_BODY, 0.7), 3)


def _flat(vector: Floats) -> Floats:
    """Return the first two coordinates, with a 0 for the second if there is only one."""
    return np.append(vector[:2], 0.0)[:2]


def _diamond(canvas: Canvas, at: Point) -> None:
    for reach, colour in ((10, theme.INK), (7.5, theme.GOLD)):
        ways = (-1, 0), (0, -1), (1, 0), (0, 1)
        canvas.polygon([(at[0] + reach * dx, at[1] + reach * dy) for dx, dy in ways], colour)


BOARD = ConvexBoard

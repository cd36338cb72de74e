"""The board that shows labelled points on a sheet, and the learner's boundary between them."""

from functools import cached_property, partial

import numpy as np

from arena.games.classification.tactics import ClassificationTactics
from arena.play.feed import Mind
from arena.play.history import Round
from arena.play.words import say
from arena.rules.arrays import Floats
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.boards.planar import PlanarBoard
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.motion import ease_out
from arena.window.scene import Key
from arena.window.state.plane import Plane, has_examples, source_normal
from arena.window.theme import Colour
from arena.window.widgets import field as fields
from arena.window.widgets.controls import Look, button, chip
from arena.window.widgets.field import GRID, marker, on_stage
from arena.window.widgets.leanings import SOURCE, TARGET, draw_compass, draw_tug
from arena.window.widgets.marks import cross, tick

REACH = 10.0
"""The distance from the middle of the person's sheet to its edge. The default kernel can bend in
it.
"""
ANGLES = np.linspace(0, 2 * np.pi, 720, endpoint=False)
NORMALS = np.array([np.cos(ANGLES), np.sin(ANGLES)])
"""The unit vectors among which one that separates the person's points is sought."""
SIGNS = {1: "+1", -1: "−1"}
Pen = tuple[Colour, float, float]
"""How a boundary is drawn: its colour, its width and the length of its dashes."""
PENS: dict[str, Pen] = {
    "source": (SOURCE, 3, 8),
    "target": (TARGET, 3, 3),
    "scores": (theme.LEARNER, 3.5, 0),
}


class ScatterBoard(PlanarBoard):
    """A sheet on which the adversary places labelled points, or the learner guesses
    their labels.
    """

    grid = GRID
    brush = 1
    """The label that a click gives; with 0, a click only asks the learner."""

    def own_plane(self) -> Plane:
        size, reach = self.rules.size, 1.0 if self.feed.seat == "learner" else REACH
        return Plane.along(np.zeros(size), reach * np.eye(2, size))

    def keys(self) -> list[Key]:
        if self.feed.seat == "learner":
            names = {1: ("1", "+", "right"), -1: ("0", "-", "left")}
            return [
                Key(keys, say("keys.predict", bit=SIGNS[sign]), partial(self.give, move=sign))
                for sign, keys in names.items()
            ]
        return [
            *self.arrows(say("classification.aim")),
            Key(("1", "+"), say("keys.label", bit=SIGNS[1]), partial(self.place, 1)),
            Key(("0", "-"), say("keys.label", bit=SIGNS[-1]), partial(self.place, -1)),
            Key(("space", "a"), say("classification.ask_key"), partial(self.place, 0)),
        ]

    def place(self, label: int) -> None:
        """Play the point under the cursor with this label. With 0, pose it and leave the label for
        later.
        """
        self.give(instance=self.plane.examples(self.cursor), **({"label": label} if label else {}))

    def choose(self, label: int) -> None:
        """Answer the point that is waiting with this label, or else make it the label that clicks
        give.
        """
        if self.feed.seat == "learner":
            self.give(move=label)
        elif self.feed.state.pending and label:
            self.give(label=label)
        else:
            self.brush = label

    def rule(self) -> str:
        held = self.feed.seat == "adversary" and not self.rules.source
        return say("classification.rule") if held else ""

    def foul(self, played: int) -> str:
        """Hold the person to the exploiter's margin, as a share of their longest point."""
        if not (played and self.rule()):
            return ""
        history = self.feed.history
        points = history.instances.rows[:played, :2] * history.labels.rows[:played, None]
        margin = (points @ NORMALS[: points.shape[1]]).min(axis=0).max()
        agreed = self.rules.options.get("margin") or ClassificationTactics.terms["margin"]
        kept = margin > 0 and margin >= agreed * np.linalg.norm(points, axis=1).max()
        return "" if kept else say("classification.foul")

    def outcome(self, played: Round) -> str:
        return say("binary.guessed" if played.draw == played.label else "binary.missed")

    def prompt(self, moment: Moment) -> str:
        if self.feed.seat == "learner":
            return say("classification.guess")
        if moment.state.pending:
            return say("classification.label")
        if not self.brush:
            return say("classification.ask_prompt")
        return say("classification.pose", left=SIGNS[self.brush], right=SIGNS[-self.brush])

    def draw(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        self.follow(moment)
        face = None
        if moment.move is not None:
            face = SIGNS[1 if moment.move >= 0 else -1]
        box = self.draw_card(canvas, box, moment, face, say("regression.guessed"))
        field = fields.sheet(canvas, box._replace(w=box.h))
        scores = self._scores(moment)
        lines = {name: self._eased(canvas, name, scores[name]) for name in PENS if name in scores}
        if "scores" in lines:
            fields.tint(canvas, field, lines["scores"])
        fields.rulings(canvas, field)
        self.draw_axes(canvas, field)
        canvas.clip(field.inset(-3))
        self._draw_points(canvas, field, moment)
        for name in reversed(lines):
            fields.boundary(canvas, field, lines[name], *_pen(name, moment))
        self.draw_hand(canvas, field, moment)
        self._draw_round(canvas, field, moment)
        canvas.clip(None)
        side = Box(box.x + box.h + 12, box.y, box.w - box.h - 12, box.h)
        self._draw_legend(canvas, side, moment)
        if self.feed.seat:
            self.draw_controls(canvas, Box(side.x, side.bottom - 142, side.w, 138), moment)

    def draw_hand(self, canvas: Canvas, field: Box, moment: Moment) -> None:
        """Draw the person's cursor, and make the sheet answer the mouse."""

        def press(way: int, at: Point) -> None:
            self.cursor = fields.in_field(field, at)
            self.place(way * self.brush)

        if self.feed.seat == "adversary":
            canvas.spot("field", field, partial(press, 1), other=partial(press, -1), tier=None)
            if moment.open and not moment.state.pending:
                fields.crosshair(canvas, on_stage(field, self.cursor))

    def draw_controls(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        """Draw the buttons beside the sheet."""
        answering = self.feed.seat == "learner" or moment.state.pending is not None
        rows = box._replace(h=100).rows(2, 12)
        for (label, text), row in zip(SIGNS.items(), rows, strict=True):
            lit, choose = answering or label == self.brush, partial(self.choose, label)
            look: Look = "primary" if lit else "plain"
            face = button(canvas, f"label{label:+}", row, text, choose, look, theme.TITLE)
            marker(canvas, (face.x + 24, face.cy), label, 22)
        if self.feed.seat == "adversary":
            place = Box(box.x, box.bottom - 26, box.w, 28)
            ask = partial(self.choose, 0)
            chip(canvas, "ask", place, say("classification.ask"), ask, not self.brush)

    def legend(self, moment: Moment) -> dict[str, Pen]:
        """Return the name and the pen of each boundary that is on show."""
        mind = self._scores(moment)
        names = {"source": "transfer.source", "target": "transfer.target"}
        names["scores"] = "transfer.mixture" if "target" in mind else "classification.boundary"
        return {say(key): _pen(name, moment) for name, key in names.items() if name in mind}

    def draw_strip(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        names = {say("binary.card_row"): 36.0, say("binary.label_row"): 70.0}
        for past, cell in self.strip(canvas, box, moment, names.items()):
            for y, sign in zip(
                names.values(), (past.draw, past.label) if past else (0, 0), strict=True
            ):
                canvas.box(Box(cell.x, box.y + y - 15, cell.w, 30), theme.PAPER, 5)
                if sign:
                    marker(canvas, (cell.cx, box.y + y), sign, 19)
            if past:
                well = self.feed.history.went_well(past.number, self.feed.seat)
                (tick if well else cross)(canvas, (cell.cx, box.y + 102), 6.5)

    def mind_title(self) -> str:
        return say("transfer.tug" if "trust" in self.feed.state.mind else "classification.leaning")

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        mind = moment.state.mind
        if "trust" in mind:
            draw_tug(canvas, box, mind["trust"])
        elif "scores" in mind:
            draw_compass(canvas, box, self._eased(canvas, "compass", mind["scores"]))
        else:
            self.draw_no_mind(canvas, box)

    def _scores(self, moment: Moment) -> Mind:
        """Return the learner's scores. A person who plays the learner sees the source's instead."""
        if (
            self.feed.seat != "learner"
            or not has_examples(self.rules.source)
            or self.rules.size > 2
        ):
            return moment.state.mind
        return {"source": self.plane.examples(GRID) @ self._source_normal}

    @cached_property
    def _source_normal(self) -> Floats:
        assert self.rules.source is not None
        return source_normal(self.rules.source, self.rules.size)

    def _eased(self, canvas: Canvas, name: str, scores: Floats) -> Floats:
        """Normalize the scores and ease them, so that the boundary glides however large
        they grow.
        """
        return canvas.ease(("field", name), scores / (np.abs(scores).max() or 1), 7)

    def _draw_points(self, canvas: Canvas, field: Box, moment: Moment) -> None:
        places, draws, labels, freshness = self.recent_points(moment.state.played)
        for place in places[(draws != labels) & (freshness > 0.5)]:
            canvas.circle(on_stage(field, place), 10, theme.GOLD)
        if len(places):
            fields.markers(canvas, field, places, labels, 0.25 + 0.75 * freshness)

    def _draw_round(self, canvas: Canvas, field: Box, moment: Moment) -> None:
        if now := moment.round:
            at = on_stage(field, self.plane.places(now.x))
            if now.label is not None:
                halo = theme.PANEL if now.draw == now.label else theme.GOLD
                canvas.circle(at, 10 + 6 * ease_out(moment.revealed), halo, theme.INK)
            marker(canvas, at, now.label or 0, 22)

    def _draw_legend(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        pens = self.legend(moment)
        top = box.y + 10 if self.feed.seat else box.cy - 13 * (len(pens) + 3)
        step = 20 if self.feed.seat else 26

        def entry(text: str) -> Point:
            nonlocal top
            canvas.text(text, (box.x + 36, top), theme.SMALL, room=box.w - 36)
            top += step
            return box.x + 14, top - step

        for text, pen in pens.items():
            x, y = entry(text)
            canvas.line([(x - 13, y), (x + 13, y)], *pen)
        if "scores" in moment.state.mind:
            swatch = Box.around(entry(say("classification.side")), 26, 14)
            canvas.box(swatch, theme.mix(theme.PANEL, theme.LEARNER_BODY, 0.35), 3)
        canvas.circle(entry(say("classification.mistake")), 8, theme.GOLD)
        if not self.feed.seat:
            for label, text in SIGNS.items():
                marker(canvas, entry(say("classification.labelled", label=text)), label)


def _pen(name: str, moment: Moment) -> Pen:
    """Choose a boundary's pen. The learner's is wide and pale where the source's may cover it."""
    covered = name == "scores" and "source" in moment.state.mind
    return (theme.LEARNER_BODY, 7, 0) if covered else PENS[name]

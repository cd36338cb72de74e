"""The board on which a person plays the adversary against a transfer learner."""

from functools import partial
from math import atan2, cos, degrees, pi, radians, sin, sqrt

import numpy as np

from arena.games.classification.scatter_board import Pen, ScatterBoard
from arena.play.feed import Feed
from arena.play.history import Round
from arena.play.words import say
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.scene import Key
from arena.window.state.plane import Plane, source_examples, source_normal
from arena.window.widgets.controls import Look, button, chip, slider
from arena.window.widgets.field import in_field, marker, on_stage

TRUTH: Pen = (theme.ADVERSARY, 2.5, 0)
NOTCH = 15


class TransferBoard(ScatterBoard):
    """The person turns the true boundary away from the source's, and the points fall at random."""

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self.turn = 0.0
        """Degrees anticlockwise from the source's boundary, which is upright, to the true one."""
        self.rng = np.random.default_rng()

    def title(self) -> str:
        return say("transfer.title")

    def own_plane(self) -> Plane:
        """Put the source's +1 to the right, and a direction that matters little to it upwards."""
        source, size = self.rules.source, self.rules.size
        assert source is not None
        right = source_normal(source, size)
        up = np.eye(1, size, int(np.abs(right).argmin()))[0]
        up -= (up @ right) * right
        lengths = np.linalg.norm(source_examples(source)[0], axis=1)
        axes = np.array([right, up / (np.linalg.norm(up) or 1)])
        return Plane.along(np.zeros(size), (np.quantile(lengths, 0.9) or 1) * axes)

    def keys(self) -> list[Key]:
        return [
            Key(("left",), say("transfer.turn_key"), lambda: self.turn_to(self.turn - NOTCH)),
            Key(("right",), say("transfer.turn_key"), lambda: self.turn_to(self.turn + NOTCH)),
            Key(("space",), say("transfer.flow_key"), self.toggle),
            Key(("return",), say("transfer.one"), self.drop),
        ]

    def scroll(self, steps: int) -> None:
        self.turn_to(self.turn + NOTCH * steps)

    def turn_to(self, angle: float) -> None:
        """Turn the true boundary to this many degrees from the source's."""
        self.turn = max(-180.0, min(180.0, angle))

    def toggle(self) -> None:
        """Start or stop the stream of points."""
        self.flowing = not self.flowing

    def drop(self) -> None:
        """Play one random point of the disc, labelled by the true boundary."""
        radius, angle = 0.95 * sqrt(self.rng.random()), 2 * pi * self.rng.random()
        self.cursor = radius * np.array([cos(angle), sin(angle)])
        self.place(1 if cos(angle - radians(self.turn)) >= 0 else -1)

    def update(self, dt: float) -> None:
        if self.flowing and not self.given:
            self.drop()

    def winner(self, played: Round) -> float:
        """Name no winner during a stream of points, when the faces would flicker."""
        return 0.0 if self.flowing else super().winner(played)

    def prompt(self, moment: Moment) -> str:
        if not moment.state.played:
            return say("transfer.start")
        if abs(self.turn) <= 2 * NOTCH:
            return say("transfer.agrees")
        return say("transfer.turned" if "trust" in moment.state.mind else "transfer.unlearn")

    def legend(self, moment: Moment) -> dict[str, Pen]:
        return {say("transfer.truth"): TRUTH, **super().legend(moment)}

    def draw_hand(self, canvas: Canvas, field: Box, moment: Moment) -> None:
        angle = radians(canvas.ease("turn", self.turn, 18))

        def at(along: float, aside: float = 0) -> Point:
            place = aside * cos(angle) - along * sin(angle), aside * sin(angle) + along * cos(angle)
            return on_stage(field, place)

        over = canvas.spot("field", field, partial(self._grab, field), drags=True, tier=None)
        canvas.line([at(-1.5), at(1.5)], *TRUTH)
        for label in (-1, 1):
            marker(canvas, at(0.86, 0.17 * label), label, 17)
        canvas.circle(at(0.86), 11 if over else 10, theme.ADVERSARY_BODY, theme.INK, 2)

    def draw_controls(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        text = say("transfer.turn", degrees=f"{abs(self.turn):.0f}")
        canvas.text(text, (box.cx, box.y + 12), theme.SMALL, theme.ADVERSARY, "centre", room=box.w)
        track = Box(box.x + 8, box.y + 24, box.w - 16, 22)
        share = abs(self.turn) / 180
        slider(
            canvas,
            "turn",
            track,
            share,
            lambda to: self.turn_to(180 * to),
            theme.ADVERSARY,
            180 // NOTCH,
        )
        label = say("transfer.pause" if self.flowing else "transfer.flow")
        look: Look = "plain" if self.flowing else "primary"
        button(canvas, "flow", Box(box.x, box.y + 58, box.w, 42), label, self.toggle, look)
        chip(canvas, "one", Box(box.x, box.bottom - 26, box.w, 28), say("transfer.one"), self.drop)

    def _grab(self, field: Box, at: Point) -> None:
        across, up = in_field(field, at)
        self.turn_to(degrees(atan2(-across, up)))

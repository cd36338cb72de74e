"""The base class of the boards for games on feature vectors: a plane, and a cursor on it."""

from abc import abstractmethod
from functools import partial
from typing import ClassVar

import numpy as np

from arena.play.feed import Feed
from arena.play.words import say
from arena.rules.arrays import Array, Floats
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.boards.carded import CardedBoard, lately
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scene import Key
from arena.window.state.plane import MOST_CELLS, Plane, fitted, sample_rows

POINTS = 60
"""How many recent examples stay on the sheet."""
STEP = 0.1


class PlanarBoard(CardedBoard):
    """A board that projects the examples on to a `Plane`, where the person points at new ones."""

    best_size = 2
    grid: ClassVar[Floats]
    """The places `[i, axis]` at which the learner's scores are read."""

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self.cursor = np.array([0.3, 0.3])
        self.plane = self.own_plane()
        self.fitted_to = 0
        if feed.seat is None:
            self._fit(len(feed.history))

    @abstractmethod
    def own_plane(self) -> Plane:
        """Return the plane to start with, on which the person's own points lie."""

    def fit(self, x: Floats, y: Array) -> None:
        """Choose a plane that shows these examples well."""
        self.plane = fitted(x, y, self.grid.shape[1], self.rules.source)

    def follow(self, moment: Moment) -> None:
        """Refit the plane as examples arrive, for a person who plays the learner and cannot see
        ahead.
        """
        played = moment.state.played
        if self.feed.seat != "learner":
            return
        if self.rules.size > self.grid.shape[1] and played > max(1, 1.5 * self.fitted_to):
            self._fit(played)
            self.plane = self.plane.holding(
                self.feed.history.instances.rows[lately(played, POINTS)]
            )
        if moment.round:
            self.plane = self.plane.holding(moment.round.x)

    def picks_instance(self) -> bool:
        return True

    def probe(self) -> Floats | None:
        if self.feed.seat == "learner" or len(self.grid) * self.rules.size > MOST_CELLS:
            return None
        return self.plane.examples(self.grid)

    def arrows(self, does: str) -> list[Key]:
        """Bind the arrow keys to moving the cursor. `does` is their line in the help."""
        ways = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
        return [Key((name,), does, partial(self.nudge, *way)) for name, way in ways.items()]

    def nudge(self, across: float, up: float) -> None:
        """Move the cursor by so many steps to the right and up."""
        self.cursor = (self.cursor + STEP * np.array([across, up])).clip(-0.95, 0.95)

    def recent_points(self, played: int) -> tuple[Floats, Array, Array, Floats]:
        """Return the recent examples' places, draws, labels and freshness, which is 1 for the
        newest.
        """
        history, rows = self.feed.history, lately(played, POINTS)
        x = history.instances.rows[rows].reshape(-1, self.rules.size)
        freshness = 1 - np.arange(len(x))[::-1] / POINTS
        return self.plane.places(x), history.draws.rows[rows], history.labels.rows[rows], freshness

    def draw_axes(self, canvas: Canvas, box: Box) -> None:
        """Name the axes after the data's columns, or say that the picture is only a projection."""
        if self.rules.names and self.plane.features and (self.rules.size <= 2 or self.fitted_to):
            across, *up = (self.rules.names[feature][:24] for feature in self.plane.features)
            corner = box.right - 4, box.bottom - 9
            canvas.text(f"{across} →", corner, theme.TINY, theme.MUTED, "right")
            for name in up:
                canvas.text(f"↑ {name}", (box.x + 4, box.y + 9), theme.TINY, theme.MUTED)
        elif self.plane.flattened or (self.feed.seat == "learner" and self.rules.size > 2):
            text = say("classification.flattened", size=f"{self.rules.size:,}")
            canvas.text(text, (box.right - 4, box.bottom - 9), theme.TINY, theme.MUTED, "right")

    def draw_no_mind(self, canvas: Canvas, box: Box) -> None:
        """Explain why the panel of the learner's mind is empty."""
        key = f"{self.rules.game}.yours" if self.feed.seat == "learner" else "duel.no_mind"
        canvas.paragraph(say(key), box, theme.SMALL, theme.MUTED)

    def _fit(self, played: int) -> None:
        history, rows = self.feed.history, sample_rows(played, self.rules.size)
        self.fitted_to = played
        self.fit(history.instances.rows[rows], history.labels.rows[rows])

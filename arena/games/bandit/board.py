"""The window's board for `bandit`."""

import numpy as np

from arena.games.experts.board import ExpertsBoard
from arena.play.history import Round
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.boards.carded import lately
from arena.window.canvas import Canvas
from arena.window.geometry import Box, Point
from arena.window.widgets.marks import eye
from arena.window.widgets.tallies import draw_tallies


class BanditBoard(ExpertsBoard):
    """The board of `experts`, with a shut eye on every cost that the learner is not told."""

    table = "bandit"
    partial_feedback = True

    def told(self, played: Round, expert: int) -> bool:
        return bool(played.draw == expert)

    def draw_unheard(self, canvas: Canvas, at: Point) -> None:
        eye(canvas, at, "nothing")

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        draws = self.feed.history.draws.rows[lately(moment.state.played)].astype(int)
        pulls = np.bincount(draws, minlength=self.rules.size)
        draw_tallies(canvas, box, pulls, theme.LEARNER_BODY, False, self.rules.names)


BOARD = BanditBoard

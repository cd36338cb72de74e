"""The window's board for `contextual`."""

import numpy as np

from arena.games.bandit.board import BanditBoard
from arena.play.words import figure, say
from arena.rules.arrays import Floats
from arena.rules.errors import Role
from arena.rules.values import Rules
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.theme import mix
from arena.window.widgets.tallies import draw_tallies

MOST_POLICIES, MOST_ARMS = 8, 10


class ContextualBoard(BanditBoard):
    """The board of `bandit`, with the round's context in the panel of the learner's mind."""

    @classmethod
    def objection(cls, rules: Rules, seat: Role) -> str:
        linear = seat == "adversary" and rules.options["context"] == "linear"
        return say("contextual.no_linear") if linear else ""

    def prompt(self, moment: Moment) -> str:
        if self.feed.seat == "learner":
            return say("contextual.choose")
        return super().prompt(moment)

    def totals(self, moment: Moment) -> Floats | None:
        """Return None: regret is measured against policies here, so no arm is the leader."""
        return None

    def mind_title(self) -> str:
        advice = self.rules.options["context"] == "advice"
        return say("contextual.advice" if advice else "contextual.features")

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        state = moment.state
        now = state.pending or (self.feed.history.round(state.played) if state.played else None)
        if now is None:
            return
        if now.x.ndim == 1:
            draw_tallies(canvas, box, np.abs(now.x), theme.PAR, least=False)
        else:
            self._draw_advice(canvas, box, now.x, moment)

    def _draw_advice(self, canvas: Canvas, box: Box, advice: Floats, moment: Moment) -> None:
        """Draw a row for each policy and a column for each arm, with each policy's cost so far."""
        advice, costs = advice[:MOST_POLICIES, :MOST_ARMS], moment.state.standing.comparator_losses
        grid = Box(box.x + 16, box.y + 14, box.w - 56, box.h - 14)
        columns = grid.columns(advice.shape[1], 2)
        for arm, column in enumerate(columns):
            canvas.text(str(arm), (column.cx, box.y + 5), theme.TINY, theme.MUTED, "centre")
        for policy, row in enumerate(grid.rows(len(advice), 2)):
            canvas.text(chr(ord("A") + policy), (box.x, row.cy), theme.TINY, theme.MUTED)
            for odds, column in zip(advice[policy].tolist(), columns, strict=True):
                canvas.box(column._replace(y=row.y, h=row.h), mix(theme.PAPER, theme.PAR, odds), 3)
            if costs is not None and self.feed.seat != "learner":
                cost = figure(float(costs[policy]))
                canvas.text(cost, (box.right, row.cy), theme.TINY, align="right", room=36)


BOARD = ContextualBoard

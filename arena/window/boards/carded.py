"""The base class of most boards: the learner's card on the left, and a strip of recent rounds."""

from collections.abc import Collection, Iterator

from arena.play.history import Round
from arena.play.words import figure, say
from arena.window import theme
from arena.window.boards.board import Board, Moment
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp, ease_out, overshoot
from arena.window.widgets.cards import card, slot
from arena.window.widgets.controls import pill

LATELY = 200
"""How many rounds a tally looks back over, so that a frame's cost does not grow with the game."""


class CardedBoard(Board):
    """A board that shows the learner's move as a sealed card, which turns over with the label."""

    def outcome(self, played: Round) -> str:
        """Return a few words on how a finished round went."""
        return say("experts.paid", cost=figure(self.paid(played)))

    def draw_card(
        self, canvas: Canvas, box: Box, moment: Moment, face: str | None, note: str
    ) -> Box:
        """Draw the learner's card and the round's outcome, and return the rest of the box.

        Args:
            canvas: What to draw on.
            box: The whole table.
            moment: The state of the game in this frame.
            face: The text on the card's face, or None while the person may not know it.
            note: A caption that says what the face means.
        """
        now, place = moment.round, Box(box.x - 6, box.y + 26, 98, 134)
        slot(canvas, place)
        below = Box(place.x - 4, place.bottom + 4, place.w + 8, 34)
        canvas.paragraph(note, below, theme.SMALL - 1, theme.LEARNER)
        if now and (now.seal or face or not self.feed.seat):
            hidden = ("nothing", "odds") if self.feed.history.game.randomized else ("nothing",)
            face_up = self.rules.sees not in hidden and self.feed.seat != "learner"
            landing = place.moved(-40 * (1 - ease_out(moment.dealt)), 0)
            turned = 1.0 if face_up else moment.revealed
            card(canvas, landing, face, now.seal, turned, clamp(2 * moment.dealt))
        if now and moment.revealed > 0.6:
            colour = {1: theme.LEARNER, 0: theme.MUTED, -1: theme.ADVERSARY}[int(self.winner(now))]
            at = place.cx, below.bottom + 30 - 12 * overshoot((moment.revealed - 0.6) / 0.4)
            pill(canvas, at, self.outcome(now), colour)
        return Box(box.x + 104, box.y, box.w - 104, box.h)

    def strip(
        self, canvas: Canvas, box: Box, moment: Moment, names: Collection[tuple[str, float]]
    ) -> Iterator[tuple[Round | None, Box]]:
        """Label the strip's rows and columns, and yield each recent round with its column.

        A column that no round has filled yet comes with None. `names` holds each row's name, with
        its distance from the top of the box.
        """
        gutter = min(80, max(canvas.measure(name, theme.SMALL) for name, _ in names) + 8)
        for name, y in names:
            canvas.text(name, (box.x, box.y + y), theme.SMALL, theme.MUTED, room=gutter - 6)
        count, played = int((box.w - gutter) // 26), moment.state.played
        recent = self._bare_rounds(lately(played, count))
        cells = Box(box.x + gutter, box.y + 18, box.w - gutter, box.h - 18).columns(count, 3)
        for index, cell in enumerate(cells):
            past = recent[index] if index < len(recent) else None
            if past and (played < 1000 or past.number % 3 == 0):
                at = cell.cx, box.y + 7
                canvas.text(str(past.number), at, theme.TINY, theme.MUTED, "centre")
            yield past, cell

    def _bare_rounds(self, rows: slice) -> list[Round]:
        """Return rounds without `seal` and `shown`, which are slow to work out for a
        long ranking.
        """
        history = self.feed.history
        moves, draws, labels = history.moves.rows, history.draws.rows, history.labels.rows
        instances = history.instances.rows
        return [
            Round(
                row + 1,
                instances[row] if len(instances) else None,
                move=moves[row],
                draw=draws[row],
                label=labels[row],
            )
            for row in range(rows.start, rows.stop)
        ]


def lately(played: int, count: int = LATELY) -> slice:
    """Return the slice of a history's column that holds the last `count` rounds.

    >>> lately(500, 60)
    slice(440, 500, None)
    """
    return slice(max(0, played - count), played)

"""The puzzles that are played on a plane: labelled points, and arrows in a disc."""

from itertools import pairwise

import numpy as np

from arena.play.duel import read_mind
from arena.play.puzzles.attempt import Attempt
from arena.play.puzzles.boards import EMPTY, Board, numbers
from arena.play.puzzles.wording import line, look
from arena.play.views import Cell, Plane, Row, Spot, Tone
from arena.rules.arrays import Floats

CORNERS = np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])
REACH = 0.82
"""How far from the middle the outermost card, or the disc's rim, is drawn."""
ARROWS = "→↗↑↖←↙↓↘"


class PointBoard(Board):
    """The game `classification` with two features. The learner's + side is shaded."""

    def sign(self, value: float) -> str:
        """Write a label, or the guess that a score stands for."""
        return "+" if value >= 0 else "−"

    def card(self, card: int) -> Cell:
        text = f"{self.deck.names[card]} {self.sign(self.deck.labels[card])}"
        return Cell(text, tone="adversary", hint=text)

    def move(self, move: Floats, card: int | None) -> Cell:
        if card is None:
            return EMPTY
        return Cell(self.sign(float(move)), tone="learner", hint=numbers(move))

    def row_name(self, learner: str) -> str:
        return line("tape.guesses", name=learner)

    def scene(self, attempt: Attempt) -> Plane:
        points = self.deck.instances
        assert points is not None
        scale = (float(np.abs(points).max()) or 1.0) / REACH
        spots = []
        for card, (x, y) in enumerate((points / scale).tolist()):
            tone: Tone = "learner" if self.deck.labels[card] > 0 else "adversary"
            action = f"play:{card}" if card in attempt.previews else ""
            spots.append(
                Spot(x, y, tone, self.card(card).text, action=action, hint=self.label(card))
            )
        scores = self._scores(attempt, np.vstack([CORNERS, [[0.0, 0.0]]]) * scale)
        return Plane(tuple(spots), line("plane.points"), shaded=_positive_side(scores))

    def _scores(self, attempt: Attempt, probes: Floats) -> Floats | None:
        """Ask the learner, as it stands at the cursor, for its scores at some points."""
        playback, tape = attempt.playback, attempt.tape[: attempt.cursor]
        referee = playback.referees(np.array([(*tape, 0)]))[0]
        referee.play_until(len(tape))
        return read_mind(referee, probes).get("scores")


def _positive_side(scores: Floats | None) -> tuple[tuple[float, float], ...]:
    """Cut the square along a linear learner's line, given its scores at the corners and middle."""
    if scores is None or not np.allclose(scores[:2] + scores[2:4], 2 * scores[4]):
        return ()
    kept = []
    for here, there in ((0, 1), (1, 2), (2, 3), (3, 0)):
        if scores[here] >= 0:
            kept.append(CORNERS[here])
        if (scores[here] >= 0) != (scores[there] >= 0):
            share = scores[here] / (scores[here] - scores[there])
            kept.append(CORNERS[here] + share * (CORNERS[there] - CORNERS[here]))
    return tuple((float(x), float(y)) for x, y in kept)


class ArrowBoard(Board):
    """The game `convex` in the unit disc. A card's arrow points uphill, and height is loss."""

    comparator = "point"

    def card(self, card: int) -> Cell:
        x, y = self.deck.labels[card]
        length, eighths = float(np.hypot(x, y)), float(np.arctan2(y, x)) / (np.pi / 4)
        if not length or abs(eighths - round(eighths)) > 1e-6:
            return super().card(card)
        text = ARROWS[round(eighths) % 8] + ("" if abs(length - 1) < 1e-6 else f" {length:.2g}")
        return Cell(text, tone="adversary", hint=text)

    def rows(self, moves: Floats | None, cards: list[int | None]) -> list[Row]:
        """Leave the learner's points to the plane."""
        return super().rows(moves, cards)[-1:]

    def scene(self, attempt: Attempt) -> Plane:
        trace = next(iter(attempt.previews.values()), attempt.trace)
        path = [(float(x), float(y)) for x, y in REACH * trace.moves[0]]
        steps = (
            Spot(*head, "learner", tail=tail, faded=True)
            for tail, head in pairwise(path)
            if head != tail
        )
        spots = [*steps]
        total = self.deck.labels[list(attempt.tape[: attempt.cursor])].sum(axis=0)
        if (length := float(np.hypot(*total))) > 1e-9:
            x, y = (-REACH * total / length).tolist()
            spots.append(Spot(x, y, "bound", picture="flag", hint=line("best.point")))
        picture = f"{look(self.level.learners[0])}.calm"
        spots.append(Spot(*path[-1], "learner", picture=picture, hint=numbers(trace.moves[0, -1])))
        return Plane(tuple(spots), line("plane.arrows"), circle=REACH)

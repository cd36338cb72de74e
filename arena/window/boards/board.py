"""The base class of a game's board, which draws the game in the window and takes the person's
moves.
"""

from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from arena.play.duel import Answers
from arena.play.feed import Feed, State
from arena.play.history import Round
from arena.play.words import line_or, say
from arena.rules.arrays import Floats
from arena.rules.errors import Role
from arena.rules.values import Rules
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scene import Key
from arena.window.widgets.tallies import draw_weights


@dataclass(frozen=True, eq=False)
class Moment:
    """Everything about the game that a board needs in order to draw one frame.

    >>> moment = Moment(State(), Round(1), dealt=0.5)  # The first card is half way to the table.
    >>> moment.round.number, moment.round.label, moment.open
    (1, None, False)
    """

    state: State
    """The rounds played so far, the score, and what the learner has in mind."""
    round: Round | None
    """The round to draw: the pending one, or the last one while its result is on show."""
    dealt: float = 1.0
    """Rises from 0 to 1 as the learner's move lands on the table."""
    revealed: float = 0.0
    """Rises from 0 to 1 as the label arrives. Until it starts to rise, `round.label` is None."""
    open: bool = False
    """True if it is the person's turn."""

    @property
    def move(self) -> Any:
        """The learner's move in `round` or, until that is revealed, what the adversary sees of it.

        It is None if there is no round, or if nothing of the move may be seen yet.
        """
        if self.round is None:
            return None
        return self.round.shown if self.round.move is None else self.round.move


class Board(ABC):
    """Draws three boxes of the duel screen, and turns the person's input into answers.

    A subclass must write `prompt`, `draw` and `draw_strip`. A frame should cost the same in any
    round, so read `self.feed.history.recent(...)`, or a bounded slice of the history's columns.

    Args:
        feed: The game that is being played or replayed. `feed.seat` is the side that the person
            plays, or None if they only watch. The board keeps it as `self.feed`, and its rules as
            `self.rules`.

    This board lets the person choose a label with the keys 0 and 1:

    >>> class BitBoard(Board):
    ...     def prompt(self, moment):
    ...         return "Press 0 or 1."
    ...
    ...     def keys(self):
    ...         return [
    ...             Key(("0",), "Label 0", lambda: self.give(label=0)),
    ...             Key(("1",), "Label 1", lambda: self.give(label=1)),
    ...         ]
    ...
    ...     def draw(self, canvas, box, moment):
    ...         canvas.text(f"Round {moment.state.played + 1}", box.centre, align="centre")
    ...
    ...     def draw_strip(self, canvas, box, moment):
    ...         recent = self.feed.history.recent(moment.state.played, 10)
    ...         canvas.text(" ".join(str(past.label) for past in recent), (box.x, box.cy))
    >>> from types import SimpleNamespace
    >>> board = BitBoard(SimpleNamespace(rules=None))  # The window passes a real feed.
    >>> board.keys()[1].action()
    >>> list(board.given)
    [{'label': 1}]
    """

    half_line: ClassVar[bool] = False
    """If True, the regret chart shows the line T/2."""
    best_size: ClassVar[int | None] = None
    """The `--size` that the board draws best. It is played unless the person asks for another."""
    partial_feedback = False
    """True if the learner is told only part of a label, and its regret would give away the rest."""
    flowing = False
    """True while rounds are playing by themselves, several a second."""

    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.rules = feed.rules
        self.given: deque[Answers] = deque()

    @classmethod
    def of(cls, feed: Feed) -> "Board":
        """Make the board for a feed. Override this to use another board under some rules."""
        return cls(feed)

    @classmethod
    def objection(cls, rules: Rules, seat: Role) -> str:
        """Return the reason why a person cannot play this seat under these rules, or "" if they
        can.
        """
        return ""

    def give(self, **answers: Any) -> None:
        """Queue the person's answers, each of which is played once its turn has come.

        Args:
            **answers: For the adversary, an `instance`, a `label` or both; for the learner, a
                `move`. They must be legal. An `instance` is skipped if the round has one already.
        """
        self.given.append(answers)  # type: ignore[arg-type]

    def fits(self, answers: Answers, pending: Round | None) -> bool:
        """Return False to drop answers that were queued ahead of time and do not suit their round.

        Args:
            answers: What was passed to `give`.
            pending: The round that waits for them, if it has begun.
        """
        return True

    def title(self) -> str:
        """Return the name of the game, for the top of the screen."""
        return line_or(f"games.{self.rules.game}", self.rules.game)

    def called(self, index: int, otherwise: str) -> str:
        """Return the data file's name for an expert, an asset or a feature.

        Args:
            index: Which one, from 0 to `rules.size` − 1.
            otherwise: What to return if the rules have no names.
        """
        return self.rules.names[index] if self.rules.names else otherwise

    def picks_instance(self) -> bool:
        """Return True if the person, as the adversary, chooses the instance. Otherwise it is
        random.
        """
        return False

    def probe(self) -> Floats | None:
        """Return the points `[i, feature]` at which to read the learner's scores, or None.

        The same points serve for the whole game, and the scores arrive in `moment.state.mind`.
        """
        return None

    def keys(self) -> list[Key]:
        """Return the person's key bindings. This is not called when they only watch."""
        return []

    def scroll(self, steps: int) -> None:
        """Respond to the mouse wheel. Positive steps are downwards."""

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass in a game that a person plays."""

    def paid(self, played: Round) -> float:
        """Return the learner's loss in a finished round."""
        parts = (np.asarray(part)[None, None] for part in (played.move, played.draw, played.label))
        return float(self.feed.history.game.losses(*parts)[0].item())

    def winner(self, played: Round) -> float:
        """Return 1 if the learner did better in a round, −1 if the adversary did, or else 0.

        This sets the characters' faces, and has no effect on the score. By default the adversary
        did better if the round raised the score. A person who is told only their own cost is
        judged by that cost, since the score would give the other costs away.
        """
        if self.partial_feedback and self.feed.seat == "learner":
            return -1.0 if self.paid(played) >= 0.5 else 1.0
        return 1.0 if self.feed.history.learner_won(played.number) else -1.0

    def rule(self) -> str:
        """Return a sentence on a rule that par's machine keeps and the referee does not enforce."""
        return ""

    def foul(self, played: int) -> str:
        """Return a sentence if the person broke `rule` in the first `played` rounds, or else "".

        Such a game goes on, but is compared with neither par nor the person's best.
        """
        return ""

    @abstractmethod
    def prompt(self, moment: Moment) -> str:
        """Return a sentence that tells the person what to do."""

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        """Draw the table between the two players.

        Args:
            canvas: What to draw on.
            box: Where to draw. It is 536 wide and 276 high.
            moment: The state of the game in this frame.
        """

    @abstractmethod
    def draw_strip(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        """Draw the recent rounds, as `draw` does, in a box that is 118 high and at
        least 262 wide.
        """

    def mind_title(self) -> str:
        """Return the title of the panel that `draw_mind` fills."""
        return say("duel.mind")

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        """Draw what the learner believes, in a box of 208 by 118. The default shows its weights."""
        draw_weights(canvas, box, moment.state.mind.get("weights"), self.rules.names)

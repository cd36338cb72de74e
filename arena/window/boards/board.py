"""What the duel screen asks of a game's board."""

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
from arena.window.widgets.mind import draw_weights


@dataclass(frozen=True, eq=False)
class Moment:
    """What to draw in this frame."""

    state: State
    round: Round | None
    """The round on the table: the pending one, or the last while it is shown or none is pending."""
    dealt: float = 1.0
    """From 0 to 1 as the learner's move lands."""
    revealed: float = 0.0
    """From 0 to 1 as the label arrives; `round.label` is None before that."""
    open: bool = False
    """It is the person's turn."""


class Board(ABC):
    """Draws three boxes of the duel screen, and turns the person's input into answers.

    `self.feed.seat` says which side the person plays, if any. A frame must cost the same in
    any round: read `self.feed.history.recent(...)`, or a bounded slice of its columns.
    """

    half_line: ClassVar[bool] = False
    """Whether T/2 means something in this game, and belongs on the chart."""
    best_size: ClassVar[int | None] = None
    """The `--size` that it draws best, which is played unless another is asked for."""
    partial_feedback = False
    """The learner is not told all of a label, and could work the rest out from its regret."""
    flowing = False
    """Rounds are playing by themselves, several a second."""

    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.rules = feed.rules
        self.given: deque[Answers] = deque()

    @classmethod
    def of(cls, feed: Feed) -> "Board":
        """A game may keep another board for some of its rules."""
        return cls(feed)

    @classmethod
    def objection(cls, rules: Rules, seat: Role) -> str:
        """Why a person cannot take this seat under these rules, if they cannot."""
        return ""

    def give(self, **answers: Any) -> None:
        """Answer with an `instance`, a `label` or both, or as the learner with a `move`.

        Call it at any time: answers queue up, and each is played once its turn has come. They
        must be legal. An `instance` is skipped if the round has one already.
        """
        self.given.append(answers)  # type: ignore[arg-type]

    def fits(self, answers: Answers, pending: Round | None) -> bool:
        """Answers that were given ahead of time are dropped if they do not suit their round."""
        return True

    def title(self) -> str:
        return line_or(f"games.{self.rules.game}", self.rules.game)

    def called(self, index: int, otherwise: str) -> str:
        """The data file's name for one of the things that `size` counts, if there is one."""
        return self.rules.names[index] if self.rules.names else otherwise

    def picks_instance(self) -> bool:
        """Whether the person, as adversary, chooses the instance. If not, it is random."""
        return False

    def probe(self) -> Floats | None:
        """The points `[i, feature]` at which to read the learner's mind, for the whole game."""
        return None

    def keys(self) -> list[Key]:
        """The person's keys; not asked for when they only watch."""
        return []

    def scroll(self, steps: int) -> None:
        """The wheel; positive is down."""

    def update(self, dt: float) -> None:
        """Time passes in a game that a person plays."""

    def paid(self, played: Round) -> float:
        """What the rules charged the learner in a finished round."""
        parts = (np.asarray(part)[None, None] for part in (played.move, played.draw, played.label))
        return float(self.feed.history.game.losses(*parts)[0].item())

    def winner(self, played: Round) -> float:
        """Who had the better of a round, for their faces: 1 the learner, -1 the adversary, or 0."""
        return -1.0 if self.paid(played) >= 0.5 else 1.0

    @abstractmethod
    def prompt(self, moment: Moment) -> str:
        """A sentence that tells the person what to do."""

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        """The table between the two players, 536 by 276."""

    @abstractmethod
    def draw_strip(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        """The recent rounds, inside their panel: 262 by 118, or wider."""

    def mind_title(self) -> str:
        return say("duel.mind")

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        """The learner's mind, inside its panel: 208 by 118."""
        draw_weights(canvas, box, moment.state.mind.get("weights"), self.rules.names)

"""Check a criterion's `equals`: a learner must make the same moves as a model of the algorithm.

The models are told the same rounds as the learner, and the moves are compared in every round.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import numpy as np

from arena.classroom.grading.wrapping import WrappedFactory, WrappedSpec
from arena.players.spec import PlayerSpec
from arena.referee.factories import Batch, PlayerFactory
from arena.referee.referee import FAILURES
from arena.referee.seeds import derive
from arena.rules.arrays import Array, Floats
from arena.rules.errors import Forfeit
from arena.rules.players import LaneLearner, LanePlayer
from arena.rules.registry import GAMES
from arena.sandbox.limits import Limits

TOLERANCE = 1e-6
"""Moves this close count as equal. Rounding differs by far less, and a wrong formula by more."""
NOISE = 1e-12
"""A score that is smaller than this may owe its sign to rounding."""
RECALLED, WIDEST = 6, 8
"""A report of a difference shows this many earlier rounds, and this many numbers of a list."""
DIFFERS, MODEL_FAILED = "equals", "model"
"""The values of `Forfeit.method` when the moves differ, and when a model has failed."""


@dataclass(frozen=True, eq=False)
class Compared(WrappedSpec):
    """A learner that forfeits in the first round in which its move matches no model's."""

    models: tuple[PlayerSpec, ...]

    @property
    def fingerprint(self) -> str:
        models = [(model.name, model.fingerprint) for model in self.models]
        return f"{self.inner.fingerprint} equals {models} within {TOLERANCE}"

    @contextmanager
    def open(self, limits: Limits) -> Iterator[PlayerFactory]:
        with ExitStack() as stack:
            factory = stack.enter_context(self.inner.open(limits))
            models = [stack.enter_context(model.open(limits)) for model in self.models]
            yield WrappedFactory(factory, partial(_ComparedLearner, models), *models)


class _ComparedLearner(LaneLearner):
    """Plays the inner learner's moves, and checks each against those of the models."""

    def __init__(
        self, factories: Sequence[PlayerFactory], inner: LanePlayer, batch: Batch, seed: int
    ) -> None:
        self.inner, self.factories = cast(LaneLearner, inner), factories
        self.judge = GAMES[batch.rules.game](batch.rules, batch.lanes)
        self.rng = np.random.default_rng(seed)
        self.history: deque[tuple[int, Any, Any]] = deque(maxlen=RECALLED)
        self.round = 0
        self.excused = np.zeros(batch.lanes, dtype=bool)
        with _blaming_models():
            players = [factory.player(batch, derive(seed, "model")) for factory in factories]
        self.models = cast(list[LaneLearner], players)

    def predict(self, x: Any) -> Any:
        self.round += 1
        move = self.inner.predict(x)
        checked = self.judge.check_move(move)
        with _blaming_models():
            moves = [self.judge.check_move(model.predict(x)) for model in self.models]
        own, wanted = self._meaning(checked), [self._meaning(each) for each in moves]
        if self.judge.counts_mistakes and not self.judge.randomized and self.round > 1:
            # Rounding decides the sign of a score near 0, so the rest of that game is excused.
            for score in moves:
                is_tiny = (score != 0) | ((checked != 0) & (np.abs(checked) < NOISE))
                self.excused |= (
                    (is_tiny & (np.abs(score) < NOISE)).reshape(len(own), -1).any(axis=1)
                )
        agrees = self.excused.copy()
        for each in wanted:
            close = np.abs(own - each) <= TOLERANCE * np.maximum(1, np.abs(each))
            agrees |= close.reshape(len(own), -1).all(axis=1)
        if not agrees.all():
            raise self._difference(int(agrees.argmin()), x, own, wanted[0])
        return move

    def update(self, x: Any, y: Any) -> None:
        self.history.append((self.round, x, y))
        self.inner.update(x, y)
        with _blaming_models():
            for model in self.models:
                model.update(x, y)

    def observe_draw(self, draw: Any) -> None:
        self.inner.observe_draw(draw)
        with _blaming_models():
            for model in self.models:
                model.observe_draw(draw)

    def finish(self) -> None:
        self.inner.finish()

    def _meaning(self, move: Floats) -> Array:
        """Return the part of a move that is compared: the odds or, of a score, only its sign."""
        if self.judge.randomized:
            return self.judge.show_odds(move)
        return self.judge.draw(move, self.rng)

    def _difference(self, lane: int, x: Any, own: Array, wanted: Array) -> Forfeit:
        """Return the forfeit for a differing move, with the last few rounds as its trace."""
        cause = (
            f"yours gives {_shown(own, lane)}, and {self.factories[0].name} {_shown(wanted, lane)}"
        )
        lines = [
            f"round {number}: {_instance(earlier, lane)}y = {_shown(y, lane)}"
            for number, earlier, y in self.history
        ]
        if x is not None:
            lines.append(f"round {self.round}: x = {_shown(x, lane)}")
        return Forfeit("illegal-move", cause, trace="\n".join(lines), method=DIFFERS)


@contextmanager
def _blaming_models() -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise Forfeit("crashed", str(error) or repr(error), method=MODEL_FAILED) from error


def _instance(x: Any, lane: int) -> str:
    return "" if x is None else f"x = {_shown(x, lane)}, "


def _shown(value: Any, lane: int) -> str:
    """Format one lane's part of a value, with enough digits to show any difference that counts."""
    if isinstance(value, tuple):
        return f"({', '.join(_shown(part, lane) for part in value)})"
    own = np.asarray(value[lane])
    numbers = [f"{number:.7g}" for number in own.flat[:WIDEST]]
    if own.size > WIDEST:
        numbers.append("…")
    return f"[{', '.join(numbers)}]" if own.ndim else numbers[0]

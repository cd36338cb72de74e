"""Checks what players return, and words the errors. All the games share these checks."""

import reprlib
from contextlib import suppress
from dataclasses import dataclass, replace
from math import isfinite
from numbers import Real
from typing import Any, NoReturn

import numpy as np

from arena.rules.arrays import Array, Bools, Floats, Ints, frozen
from arena.rules.errors import IllegalMove, Returned

FLOAT = np.dtype(float)
SLACK = 1e-6
"""A probability that is this close to legal is corrected, and not refused."""
HUGE = 1e50
"""The largest number allowed. Sums of squared errors, and their variance, then stay finite."""


def within(values: Array, low: float, high: float) -> bool:
    """Return whether all values lie from `low` to `high`. A NaN does not.

    This runs in every round, so it uses argmin, which costs a third of what min does.
    """
    flat = values.ravel("K")
    return bool(low <= flat.item(flat.argmin()) and flat.item(flat.argmax()) <= high)


@dataclass(frozen=True)
class Answer:
    """Describes what one of a player's methods must return, and checks what it does return.

    A game makes one for each of `instance`, `predict` and `reveal`. Each check takes the player's
    `answer` for all lanes, and returns an array `[lane, *shape]` or raises `IllegalMove`.

    Args:
        method: The name of the player's method, for the error message.
        lanes: How many games are played at once.
        shape: The shape of one lane's answer, which is `()` for one number.
        wanted: What a legal answer is, in words that follow "return".

    >>> answer = Answer("predict", 2, (), "a probability")
    >>> answer.unit_interval([0.5, 1])
    array([0.5, 1. ])
    >>> answer.unit_interval([0.5, 7])
    Traceback (most recent call last):
    arena.rules.errors.IllegalMove: predict returned 7.0; return a probability
    """

    method: str
    lanes: int
    shape: tuple[int, ...]
    wanted: str

    def numbers(self, answer: Any) -> Floats:
        """Check only the shape of `answer`, and return a private copy of it as floats."""
        try:
            array = np.array(answer)
            if array.shape == (self.lanes, *self.shape) and array.dtype.kind in "fiub":
                return array if array.dtype == FLOAT else array.astype(float)
        except ValueError:  # The lanes differ in shape. The code below finds the wrong one.
            pass
        sized = isinstance(answer, list | tuple | np.ndarray) and getattr(answer, "ndim", 1) != 0
        if not sized or len(answer) != self.lanes:
            self.refuse(answer, f"for each of the {self.lanes} lanes ")
        return np.array([self._one_lane(value) for value in answer])

    def unit_interval(self, answer: Any) -> Floats:
        """Check that every number in `answer` is from 0 to 1, and return a read-only array."""
        values = self.numbers(answer)
        if not within(values, 0, 1):
            self.require((values >= -SLACK) & (values <= 1 + SLACK), values)
            values = values.clip(0, 1)
        return frozen(values)

    def distribution(self, answer: Any) -> Floats:
        """Check that each lane of `answer` is probabilities that sum to 1, and return them."""
        odds = self.numbers(answer)
        if not within(odds, 0, 1):
            odds = self.unit_interval(odds)
        totals = np.add.reduce(odds, axis=1)
        if not within(totals, 1 - 1e-12, 1 + 1e-12):
            self.require(np.abs(totals - 1) <= SLACK, odds)
            odds = odds / totals[:, None]
        return frozen(odds)

    def bounded(self, answer: Any) -> Floats:
        """Check that every number in `answer` is finite and at most 1e50 in size, and
        return them.
        """
        values = self.numbers(answer)
        if not within(values, -HUGE, HUGE):
            self.require(np.isfinite(values), values)
            smaller = replace(self, wanted=f"nothing above {HUGE:.0e} in size")
            smaller.require(np.abs(values) <= HUGE, values)
        return frozen(values)

    def whole(self, answer: Any, low: int, high: int) -> Ints:
        """Check that `answer` is whole numbers from `low` to `high` inclusive, and return them."""
        if isinstance(answer, np.ndarray) and answer.shape == (self.lanes, *self.shape):
            kind = answer.dtype.kind
            if (kind == "b" and low <= 0 < high) or (kind == "i" and within(answer, low, high)):
                return frozen(answer.astype(np.int64))
        values = self.numbers(answer)
        self.require((values >= low) & (values <= high) & (values == np.floor(values)), answer)
        return frozen(values.astype(np.int64))

    def require(self, legal: Bools, values: Any) -> None:
        """Raise `IllegalMove` for the first lane that fails a test of the game's own.

        Args:
            legal: The test's outcome, `[lane, ...]`.
            values: The answer that was tested, which the message quotes.
        """
        if not legal.all():
            legal_lanes = legal.reshape(self.lanes, -1).all(axis=1)
            self.refuse(values[int(legal_lanes.argmin())])

    def refuse(self, value: Any, scope: str = "") -> NoReturn:
        """Raise `IllegalMove`, with a message that says what was returned and what is wanted.

        Args:
            value: What the player returned.
            scope: Words to put before "return", such as "for each of the 4 lanes ".
        """
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        message = f"{self.method} returned {reprlib.repr(value)}; {scope}return {self.wanted}"
        raise IllegalMove(message, self._fault(value))

    def _fault(self, value: Any) -> Returned:
        if value is None:
            return "nothing"
        several = isinstance(value, list | tuple)
        if several and not self.shape and len(value) > 1:
            return "several"
        numbers = [n for n in (value if several else [value]) if isinstance(n, float | np.floating)]
        if not all(map(isfinite, numbers)):
            return "not-finite"
        return "zeros" if len(numbers) > 1 and not any(numbers) else "other"

    def _one_lane(self, value: Any) -> Floats:  # noqa: RET503
        with suppress(ValueError, OverflowError):
            cells = np.array(value, dtype=object)
            if cells.shape == self.shape and all(
                isinstance(c, Real | np.bool_) for c in cells.flat
            ):
                return cells.astype(float)
        self.refuse(value)

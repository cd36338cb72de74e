"""Checks on what players return, shared by the games."""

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
"""Odds this close to legal are mended rather than refused."""
HUGE = 1e50
"""No number may be larger, so that sums of squared errors, and their variance, stay finite."""


def within(values: Array, low: float, high: float) -> bool:
    """False if any is NaN. This runs every round, and argmin costs a third of what min does."""
    flat = values.ravel("K")
    return bool(low <= flat.item(flat.argmin()) and flat.item(flat.argmax()) <= high)


@dataclass(frozen=True)
class Answer:
    """What one method must return for each lane: its shape, and how to say so."""

    method: str
    lanes: int
    shape: tuple[int, ...]
    wanted: str

    def numbers(self, answer: Any) -> Floats:
        """A private copy of the answer, as floats of the right shape."""
        try:
            array = np.array(answer)
            if array.shape == (self.lanes, *self.shape) and array.dtype.kind in "fiub":
                return array if array.dtype == FLOAT else array.astype(float)
        except ValueError:  # ragged
            pass
        sized = isinstance(answer, list | tuple | np.ndarray) and getattr(answer, "ndim", 1) != 0
        if not sized or len(answer) != self.lanes:
            self.refuse(answer, f"for each of the {self.lanes} lanes ")
        return np.array([self._lane(value) for value in answer])

    def unit_interval(self, answer: Any) -> Floats:
        values = self.numbers(answer)
        if not within(values, 0, 1):
            self.require((values >= -SLACK) & (values <= 1 + SLACK), values)
            values = values.clip(0, 1)
        return frozen(values)

    def distribution(self, answer: Any) -> Floats:
        odds = self.numbers(answer)
        if not within(odds, 0, 1):
            odds = self.unit_interval(odds)
        totals = np.add.reduce(odds, axis=1)
        if not within(totals, 1 - 1e-12, 1 + 1e-12):
            self.require(np.abs(totals - 1) <= SLACK, odds)
            odds = odds / totals[:, None]
        return frozen(odds)

    def bounded(self, answer: Any) -> Floats:
        values = self.numbers(answer)
        if not within(values, -HUGE, HUGE):
            self.require(np.isfinite(values), values)
            smaller = replace(self, wanted=f"nothing above {HUGE:.0e} in size")
            smaller.require(np.abs(values) <= HUGE, values)
        return frozen(values)

    def whole(self, answer: Any, low: int, high: int) -> Ints:
        """Whole numbers from low to high, both included."""
        if isinstance(answer, np.ndarray) and answer.shape == (self.lanes, *self.shape):
            kind = answer.dtype.kind
            if (kind == "b" and low <= 0 < high) or (kind == "i" and within(answer, low, high)):
                return frozen(answer.astype(np.int64))
        values = self.numbers(answer)
        self.require((values >= low) & (values <= high) & (values == np.floor(values)), answer)
        return frozen(values.astype(np.int64))

    def require(self, legal: Bools, values: Any) -> None:
        if not legal.all():
            self.refuse(values[int(legal.reshape(self.lanes, -1).all(axis=1).argmin())])

    def refuse(self, value: Any, scope: str = "") -> NoReturn:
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

    def _lane(self, value: Any) -> Floats:  # noqa: RET503
        with suppress(ValueError, OverflowError):
            cells = np.array(value, dtype=object)
            if cells.shape == self.shape and all(
                isinstance(c, Real | np.bool_) for c in cells.flat
            ):
                return cells.astype(float)
        self.refuse(value)

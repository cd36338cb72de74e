"""The values that a game's rounds may hold, for a search that edits them one by one."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from arena.rules.arrays import Array, Floats


@dataclass(frozen=True)
class Span:
    """The numbers in one round's instance or label.

    Parameters:
        low, high: The usual range of each number.
        shape: The shape of one round. Its last axis, if it has one, is what `rules.size` counts.
        step: The distance between legal values, or 0 if fractions are legal.
        rest: The value with which nothing happens, such as a cost of 0.
        unbounded: Whether the game also allows numbers outside the usual range.
        nearest: Moves rounds to the nearest legal ones, where the range does not say it all.

    >>> Span(0, 1, shape=(3,)).fit(np.array([[0.26, -1, 2]]), digits=1).tolist()
    [[0.3, 0.0, 1.0]]
    """

    low: float
    high: float
    shape: tuple[int, ...] = ()
    step: int = 0
    rest: float = 0.0
    unbounded: bool = False
    nearest: Callable[[Floats], Floats] | None = None

    def fit(self, values: Array, digits: int, reach: float = 1.0) -> Array:
        """Return legal values near these, with at most `digits` decimals where that is possible.

        An unbounded span is `reach` times as wide as usual.
        """
        if self.step:
            steps = np.rint((values.clip(self.low, self.high) - self.low) / self.step)
            whole = self.low + self.step * steps
            return (self.nearest(whole) if self.nearest else whole).astype(np.int64)
        if self.nearest is None:
            spare = (reach - 1) * (self.high - self.low) / 2 if self.unbounded else 0
            return np.asarray(values.clip(self.low - spare, self.high + spare).round(digits) + 0.0)
        legal = self.nearest(values)
        rounded = legal.round(digits)
        # Rounding towards the resting value keeps a vector inside a ball.
        inward = self.rest + np.trunc(((legal - self.rest) * 10**digits).round(6)) / 10**digits
        outside = np.abs(self.nearest(rounded) - rounded).max(axis=-1, keepdims=True) > 1e-12
        return self.nearest(np.where(outside, inward.round(digits), rounded)) + 0.0

    def value(self, rng: Random) -> float:
        """Draw a value: often an end of the range or the resting value, and sometimes faint."""
        kind, end = rng.random(), rng.choice((self.low, self.high))
        if kind < 0.5:
            return end
        if kind < 0.65:
            return self.rest
        if kind < 0.8 and not self.step:
            return self.rest + (end - self.rest) * 10 ** rng.uniform(-2, -0.3)
        return rng.uniform(self.low, self.high)

    def near(self, value: float, rng: Random) -> float:
        """Draw a value that is usually close to this one."""
        kind = rng.random()
        if kind < 0.2 or self.step:
            return self.value(rng)
        if kind < 0.55 and value != self.rest:
            value = self.rest + (value - self.rest) * 2 ** rng.gauss(0, 0.6)
        else:
            value = rng.gauss(value, (self.high - self.low) * 10 ** rng.uniform(-1.8, -0.6))
        return value if self.unbounded else min(self.high, max(self.low, value))


class Space(NamedTuple):
    """What a game's rounds hold. Rounds without spans are only copied, moved and deleted."""

    instance: Span | None = None
    label: Span | None = None
    least_size: int | None = None
    """The least size worth trying, or None if the rules fix the size."""

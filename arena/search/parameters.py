"""The kinds of parameter that a tactic may declare, and how each is drawn, varied and checked.

>>> from arena import Rules
>>> rules = Rules("experts", 100, 3, "odds")
>>> Vector(Number(0, 1)).check([1, 0.5, 0], rules)
(1.0, 0.5, 0.0)
>>> Index().check(3, rules)
Traceback (most recent call last):
ValueError: must be a whole number from 0 to 2, not 3
"""

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NoReturn

import numpy as np

from arena.rules.arrays import Array
from arena.rules.values import Rules

Limit = float | Callable[[Rules], float]
"""A number, or a function that works it out from the rules."""
DIGITS = 3


def size(rules: Rules) -> int:
    """Return `rules.size`. This is the default `Limit` of a parameter that counts things."""
    return rules.size


def _under(rules: Rules, limit: Limit) -> Any:
    return limit(rules) if callable(limit) else limit


class Parameter(ABC):
    """A class attribute of a tactic. In play, the tactic reads it as an array `[lane, ...]`."""

    def __get__(self, tactic: object, owner: type) -> Any:
        """Return the parameter itself. On a tactic in play, the tactic's own array hides this."""
        return self

    @abstractmethod
    def fresh(self, rules: Rules, rng: Random) -> Any:
        """Draw a random value, which is a number or a tuple."""

    def vary(self, value: Any, rules: Rules, rng: Random) -> Any:
        """Draw a value that is usually near this one."""
        return self.fresh(rules, rng)

    @abstractmethod
    def check(self, value: Any, rules: Rules) -> Any:
        """Return the value that a file gave, or raise a `ValueError` that says what it must be."""

    def stack(self, values: Sequence[Any]) -> Array:
        """Return several steps' values as an array with a row for each."""
        return np.array(values, dtype=float)


def refuse(wanted: str, value: Any) -> NoReturn:
    """Raise the `ValueError` that says what was `wanted` in place of this value."""
    raise ValueError(f"must be {wanted}, not {reprlib.repr(value)}")


class Number(Parameter):
    """A number from `low` to `high`. The search favours the ends and the middle."""

    def __init__(self, low: Limit = 0.0, high: Limit = 1.0) -> None:
        self.low, self.high = low, high

    def ends(self, rules: Rules) -> tuple[float, float]:
        """Return the least and the greatest value under these rules."""
        return float(_under(rules, self.low)), float(_under(rules, self.high))

    def fresh(self, rules: Rules, rng: Random) -> float:
        low, high = self.ends(rules)
        share = rng.choice((0, 0.5, 1)) if rng.random() < 0.4 else rng.random()
        return self._fit(low + share * (high - low), rules)

    def vary(self, value: float, rules: Rules, rng: Random) -> float:
        if rng.random() < 0.2:
            return self.fresh(rules, rng)
        low, high = self.ends(rules)
        return self._fit(rng.gauss(value, (high - low) * 10 ** rng.uniform(-2.2, -0.5)), rules)

    def check(self, value: Any, rules: Rules) -> float:
        low, high = self.ends(rules)
        if type(value) not in (int, float) or not low <= value <= high:
            refuse(f"a number from {low:g} to {high:g}", value)
        return float(value)

    def _fit(self, value: float, rules: Rules) -> float:
        low, high = self.ends(rules)
        return min(high, max(low, round(value, DIGITS))) + 0.0


class Whole(Parameter):
    """A whole number from 1 to `most`, such as a period. The search favours small ones."""

    def __init__(self, most: Limit) -> None:
        self.most = most

    def fresh(self, rules: Rules, rng: Random) -> int:
        return int((_under(rules, self.most) + 1) ** rng.random())

    def vary(self, value: int, rules: Rules, rng: Random) -> int:
        nearby = round(value * 2 ** rng.gauss(0, 0.5)) + rng.choice((-1, 0, 1))
        return int(min(max(1, nearby), _under(rules, self.most)))

    def check(self, value: Any, rules: Rules) -> int:
        most = _under(rules, self.most)
        if type(value) is not int or not 1 <= value <= most:
            refuse(f"a whole number from 1 to {most:,}", value)
        return int(value)

    def stack(self, values: Sequence[Any]) -> Array:
        return np.array(values, dtype=np.int64)


class Period(Whole):
    """A number of rounds. A file may give any, so that a script plays in a shorter game too."""

    def __init__(self) -> None:
        super().__init__(lambda rules: max(1, rules.rounds // 2))

    def check(self, value: Any, rules: Rules) -> int:
        return Whole(10**9).check(value, rules)


class Index(Parameter):
    """One of `count` things, numbered from 0; by default, one of those that `rules.size` counts."""

    def __init__(self, count: Limit = size) -> None:
        self.count = count

    def fresh(self, rules: Rules, rng: Random) -> int:
        count = int(_under(rules, self.count))
        return rng.choice((0, count - 1)) if rng.random() < 0.3 else rng.randrange(count)

    def check(self, value: Any, rules: Rules) -> int:
        count = _under(rules, self.count)
        if type(value) is not int or not 0 <= value < count:
            refuse(f"a whole number from 0 to {count - 1:,}", value)
        return int(value)

    def stack(self, values: Sequence[Any]) -> Array:
        return np.array(values, dtype=np.int64)


class Seed(Index):
    """A whole number that decides which numbers `Tactic.uniform` gives."""

    def __init__(self) -> None:
        super().__init__(1_000)


class Vector(Parameter):
    """A list of `length` values of the kind `item`, which by default are numbers from 0 to 1."""

    def __init__(self, item: Parameter | None = None, length: Limit = size) -> None:
        self.item, self.length = item or Number(), length

    def fresh(self, rules: Rules, rng: Random) -> tuple[Any, ...]:
        length = _under(rules, self.length)
        ends = self.item.ends(rules) if isinstance(self.item, Number) else (0, 1)
        one, rest = rng.sample(ends, 2)
        if rng.random() < 0.25:
            rest = self.item.fresh(rules, rng)
        kind, apart = rng.random(), Index(length).fresh(rules, rng)
        if kind < 0.5:
            return tuple(one if i == apart else rest for i in range(length))
        if kind < 0.7:
            return tuple(one if i < apart else rest for i in range(length))
        if kind < 0.85:
            return tuple(rng.choices((one, rest), k=length))
        return tuple(self.item.fresh(rules, rng) for _ in range(length))

    def vary(self, value: tuple[Any, ...], rules: Rules, rng: Random) -> tuple[Any, ...]:
        kind, at = rng.random(), rng.randrange(len(value))
        if kind < 0.15:
            return self.fresh(rules, rng)
        new = self.item.vary(value[at], rules, rng) if kind < 0.8 else rng.choice(value)
        if kind < 0.5:  # Equal entries move together, which keeps the vector easy to describe.
            return tuple(new if old == value[at] else old for old in value)
        return (*value[:at], new, *value[at + 1 :])

    def check(self, value: Any, rules: Rules) -> tuple[Any, ...]:
        length = _under(rules, self.length)
        if not isinstance(value, list) or len(value) != length:
            refuse(f"a list of {length:,} numbers", value)
        return _each(self.item, value, rules)

    def stack(self, values: Sequence[Any]) -> Array:
        return self.item.stack(values)


class Cycle(Parameter):
    """A list of any length of numbers below `count`, which `Tactic.turn` goes round and round."""

    def __init__(self, count: Limit = size) -> None:
        self.item = Index(count)

    def fresh(self, rules: Rules, rng: Random) -> tuple[int, ...]:
        return tuple(self.item.fresh(rules, rng) for _ in range(int(9 ** (rng.random() ** 2))))

    def vary(self, value: tuple[int, ...], rules: Rules, rng: Random) -> tuple[int, ...]:
        """Make one small edit: replace, mirror, double, delete, insert, move or repeat a piece."""
        at, span = rng.randrange(len(value)), 1 + int(rng.expovariate(0.4))
        head, piece, tail = value[:at], value[at : at + span], value[at + span :]
        new = self.item.fresh(rules, rng)
        last = _under(rules, self.item.count) - 1
        match rng.randrange(10):
            case 0:
                edited = (*head, new, *piece[1:], *tail)
            case 1:
                edited = (*head, *(last - old for old in piece), *tail)
            case 2:
                edited = head + piece + piece + tail
            case 3:
                edited = head + tail
                if len(value) == rules.rounds:  # The list is the whole game, so it must not wrap.
                    edited += value[-1:] * len(piece)
            case 4:
                edited = head + (new,) * span + piece + tail
            case 5:
                edited = (*head, *(last - old for old in piece + tail))
            case 6:
                rest, to = head + tail, rng.randrange(len(value))
                edited = rest[:to] + piece + rest[to:]
            case 7:
                edited = head + (new,) * span + tail
            case 8:
                nearby = min(last, max(0, piece[0] + rng.choice((-2, -1, 1, 2))))
                edited = (*head, nearby, *piece[1:], *tail)
            case _:
                repeats = int((1 + len(tail) / len(piece)) ** rng.random())
                edited = head + piece * (1 + repeats) + tail
        return edited[: rules.rounds] or (new,)

    def check(self, value: Any, rules: Rules) -> tuple[Any, ...]:
        if not isinstance(value, list) or not value:
            refuse("a list of whole numbers, such as [0, 1]", value)
        return _each(self.item, value, rules)

    def stack(self, values: Sequence[Any]) -> Array:
        """Each row holds its list's length, then the list, then padding."""
        rows = np.zeros((len(values), 1 + max(map(len, values))), dtype=np.int64)
        for row, value in zip(rows, values, strict=True):
            row[: 1 + len(value)] = len(value), *value
        return rows


def _each(item: Parameter, values: list[Any], rules: Rules) -> tuple[Any, ...]:
    try:
        return tuple(item.check(value, rules) for value in values)
    except ValueError as error:
        raise ValueError(f"has an entry that {error}") from None

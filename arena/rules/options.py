"""A game's own options. Each becomes a flag, a key of TOML files and a keyword in Python."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from arena.rules.errors import UsageError, unknown


@dataclass(frozen=True)
class Option:
    """One choice that a game leaves to the user. Players find it in `rules.options`."""

    help: str
    default: Any = None
    kind: type | None = None
    """`bool`, `int`, `float` or `str`; by default, the type of `default`."""
    choices: tuple[str, ...] = ()
    low: float = 0
    high: float = 1_000_000
    file: bool = False
    """It may be a file's path or, from Python, data; the game's `configure` reads it."""
    metavar: str = ""
    for_data: bool = False
    """Whether it only says how to read a data file, so that it is refused without one."""

    @property
    def type(self) -> type:
        return self.kind or (str if self.default is None else type(self.default))

    def check(self, name: str, value: Any) -> Any:
        """The value as the game will get it, or a `UsageError`."""
        if self.file:
            return value
        if self.choices:
            if (word := str(value).lower()) not in self.choices:
                raise unknown(f"choice of {flag(name)}", str(value), self.choices)
            return word
        if self.type is bool:
            if not isinstance(value, bool | np.bool_):
                raise UsageError(f"{flag(name)} is true or false, not {value!r}")
            return bool(value)
        if self.type is int:
            return whole_number(name, value, int(self.low), int(self.high))
        if self.type is float:
            if not (_is_number(value, Real) and self.low <= value <= self.high):
                span = f"from {self.low:,.10g} to {self.high:,.10g}"
                raise UsageError(f"{flag(name)} must be a number {span}, not {_shown(value)}")
            return float(value)
        return str(value)


SIZE = Option("How many experts, arms, features or documents.", 5, low=1, high=10_000_000)


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    if not (_is_number(value, Integral) and low <= int(value) <= high):
        top = f"{high:,}" if high < 2**64 else f"2^{high.bit_length() - 1}"
        raise UsageError(
            f"{flag(name)} must be a whole number from {low} to {top}, not {_shown(value)}"
        )
    return int(value)


def _is_number(value: Any, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


def _shown(value: Any) -> str:
    if isinstance(value, str) and value.replace(".", "", 1).isdecimal():
        return f"the text {value!r}; leave out the quotes"
    return repr(value)

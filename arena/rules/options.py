"""Declares and checks a game's own options."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from arena.rules.errors import UsageError, unknown


@dataclass(frozen=True)
class Option:
    """A choice that a game leaves to the user, declared in `Game.options`.

    Each becomes a flag of the commands, a key of TOML files and a keyword in Python. Players find
    its value in `rules.options`.

    Args:
        help: A sentence for `--help`.
        default: The value if the user gives none.
        kind: `bool`, `int`, `float` or `str`. The default is the type of `default`.
        choices: The words that are allowed, if the value is one of a few.
        low: The least number that is allowed.
        high: The largest number that is allowed.
        file: The value may be a file's path or, from Python, data. The game's `configure` reads it.
        metavar: The word that stands for the value in `--help`.
        for_data: The option only says how to read a data file, and so is refused without one.

    >>> delay = Option("How many rounds late the label comes.", 0, high=10)
    >>> delay.check("delay", 11)
    Traceback (most recent call last):
    arena.rules.errors.UsageError: --delay must be a whole number from 0 to 10, not 11
    """

    help: str
    default: Any = None
    kind: type | None = None
    choices: tuple[str, ...] = ()
    low: float = 0
    high: float = 1_000_000
    file: bool = False
    metavar: str = ""
    for_data: bool = False

    @property
    def type(self) -> type:
        """The type of the option's value."""
        return self.kind or (str if self.default is None else type(self.default))

    def check(self, name: str, value: Any) -> Any:
        """Return the user's `value` as the game will get it, or raise a `UsageError`
        about `name`.
        """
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
    """Return an option's name as it is typed on the command line.

    >>> flag("time_limit")
    '--time-limit'
    """
    return "--" + option.replace("_", "-")


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """Return an option's value as an int, or refuse it unless it is from `low` to `high`."""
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

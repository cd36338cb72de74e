"""The ways a run goes wrong: the user's request, or a player's conduct."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from difflib import get_close_matches
from typing import Literal

Role = Literal["learner", "adversary"]
Status = Literal["ok", "load-error", "crashed", "illegal-move", "timeout", "memory"]


class UsageError(ValueError):
    """A bad option, name or file. The message is one line: the place, the cause, the way out."""


Returned = Literal["nothing", "several", "not-finite", "zeros", "other"]
"""What was wrong with an answer: None, a list for one number, NaN or infinity, or all zeros."""


class IllegalMove(Exception):
    """A player returned something that the game does not allow."""

    def __init__(self, message: str, returned: Returned = "other") -> None:
        super().__init__(message)
        self.returned = returned


@dataclass(eq=False)
class Forfeit(Exception):
    """A player failed, and loses the match. The referee fills in the role and the round."""

    status: Status
    cause: str
    file: str | None = None
    line: int | None = None
    round: int | None = None
    role: Role | None = None
    trace: str = ""
    method: str | None = None
    exception: str | None = None
    """The class of the exception that it raised, such as "ZeroDivisionError"."""
    returned: Returned | None = None

    def __str__(self) -> str:
        place = [
            self.file,
            self.line and f"line {self.line}",
            self.round and f"round {self.round}",
        ]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Forfeit, astuple(self)


def unknown(kind: str, name: str, known: Iterable[str], advice: str = "") -> UsageError:
    """Return the error for a mistyped name. It suggests the nearest real name, if one is near.

    Args:
        kind: What the name should have named, such as "learner".
        name: What the user wrote.
        known: The real names.
        advice: Where to look them up, if they are too many to list in the message.

    >>> print(unknown("game", "expert", ["binary", "experts"]))
    no game is called 'expert'; did you mean 'experts'?
    """
    names = list(known)
    if close := get_close_matches(name.lower(), names, n=1):
        return UsageError(f"no {kind} is called {name!r}; did you mean {close[0]!r}?")
    choices = f"choose from {', '.join(names)}" if names else "there are none"
    return UsageError(f"no {kind} is called {name!r}; {advice or choices}")

"""The errors of a run: a mistake in the user's request, or a player's failure."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from difflib import get_close_matches
from typing import Literal

Role = Literal["learner", "adversary"]
Status = Literal["ok", "load-error", "crashed", "illegal-move", "timeout", "memory"]


class UsageError(ValueError):
    """Raised for a bad option, name or file.

    The message is one line that gives the place, the cause and the way out. The commands print it,
    and exit with status 2.

    >>> from arena import play_match
    >>> try:
    ...     play_match("hedge", "contrarian", game="binry")
    ... except UsageError as error:
    ...     print(error)
    no choice of --game is called 'binry'; did you mean 'binary'?
    """


Returned = Literal["nothing", "several", "not-finite", "zeros", "other"]
"""The kind of an illegal answer: None, a list for one number, NaN or infinity, or all zeros."""


class IllegalMove(Exception):
    """Raised by a game when a player returns something that the rules do not allow.

    The referee catches it, and the player forfeits the match.

    Args:
        message: What the player returned, and what it should return.
        returned: The kind of mistake, from which `arena check` chooses its advice.

    >>> IllegalMove("predict returned None; return a number", "nothing").returned
    'nothing'
    """

    def __init__(self, message: str, returned: Returned = "other") -> None:
        super().__init__(message)
        self.returned = returned


@dataclass(eq=False)
class Forfeit(Exception):
    """Raised when a player fails, and so loses the match.

    The referee fills in the role and the round.

    >>> print(Forfeit("crashed", "division by zero", "ada.py", line=12, round=7))
    ada.py, line 12, round 7: division by zero
    """

    status: Status
    cause: str
    file: str | None = None
    line: int | None = None
    round: int | None = None
    role: Role | None = None
    trace: str = ""
    method: str | None = None
    exception: str | None = None
    """The name of the exception that the player raised, such as "ZeroDivisionError"."""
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
    """Return the error for a mistyped name, which suggests the nearest of the `known` names.

    >>> print(unknown("learner", "hegde", ["hedge", "halving"]))
    no learner is called 'hegde'; did you mean 'hedge'?
    """
    names = list(known)
    if close := get_close_matches(name.lower(), names, n=1):
        return UsageError(f"no {kind} is called {name!r}; did you mean {close[0]!r}?")
    choices = f"choose from {', '.join(names)}" if names else "there are none"
    return UsageError(f"no {kind} is called {name!r}; {advice or choices}")

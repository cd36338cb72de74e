"""The ways a run goes wrong: the user's request, or a player's conduct."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

Role = Literal["learner", "adversary"]
Status = Literal["ok", "load-error", "crashed", "illegal-move", "timeout", "memory"]


class UsageError(ValueError):
    """A bad option, name or file. The message is one line: the place, the cause, the way out."""


class IllegalMove(Exception):
    """A player returned something that the game does not allow."""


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

    def __str__(self) -> str:
        place = [
            self.file,
            self.line and f"line {self.line}",
            self.round and f"round {self.round}",
        ]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        fields = self.status, self.cause, self.file, self.line, self.round, self.role, self.trace
        return Forfeit, fields


def unknown(kind: str, name: str, known: Iterable[str]) -> UsageError:
    """The error for a mistyped name, with the nearest real one."""
    names = list(known)
    if close := get_close_matches(name.lower(), names, n=1):
        return UsageError(f"no {kind} is called {name!r}; did you mean {close[0]!r}?")
    choices = f"choose from {', '.join(names)}" if names else "there are none"
    return UsageError(f"no {kind} is called {name!r}; {choices}")

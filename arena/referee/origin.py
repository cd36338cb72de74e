"""Locates a strategy's code, so that a failure can be pinned to a file and a line."""

import os
import re
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePath

import numpy as np

from arena.referee.cures import cure_for, method_with_wrong_parameters
from arena.referee.returns import Return, lines_that_could_return, returns_in
from arena.rules.adapters import overrides
from arena.rules.errors import Forfeit, IllegalMove, Status

METHODS = (
    *("predict", "reveal", "instance", "start", "update", "observe_draw"),
    *("guarantee", "supports", "source", "true_means", "mind", "finish", "footprint", "__init__"),
)
MOVES = ("predict", "reveal", "instance")
"""The methods whose answers the referee checks."""
FAILURES = (Exception, SystemExit)
"""The exceptions that a player may raise and be blamed for."""
LONGEST_CAUSE = 300
LONGEST_TRACE = 4_000
MOST_RETURNS = 5
"""An error lists at most this many lines that an illegal move may have come from."""


def without_install_paths(text: str) -> str:
    """Shorten each path into the arena, a library or Python itself to the part inside it.

    >>> without_install_paths(f"see {np.__file__}").replace(os.sep, "/")
    'see numpy/__init__.py'
    """
    homes = (
        PurePath(__file__).parents[2],
        PurePath(np.__file__).parents[1],
        PurePath(re.__file__).parents[1],
    )
    # The longest goes first, since the libraries' folder may lie inside Python's.
    folders = sorted((f"{home}{os.sep}" for home in homes if home.name), key=len, reverse=True)
    return re.sub("|".join(map(re.escape, folders)), "", text)


@dataclass(frozen=True)
class SourceLocation:
    """The strategy's own files, and the file and first line of each method that it defines."""

    files: tuple[str, ...] = ()
    methods: dict[str, tuple[str, int]] = field(default_factory=dict)
    returns: dict[str, tuple[Return, ...]] = field(default_factory=dict)
    """The `return` statements of each method that makes a move."""

    @classmethod
    def of(cls, strategy: type, files: Iterable[str] = ()) -> "SourceLocation":
        """Locate a strategy's methods. `files` are any further files that count as its own."""
        methods, returns = {}, {}
        for name in METHODS:
            code = getattr(getattr(strategy, name, None), "__code__", None)
            if code and overrides(strategy, name):
                methods[name] = (code.co_filename, code.co_firstlineno)
                if name in MOVES:
                    returns[name] = returns_in(code)
        return cls((*files, *(file for file, _ in methods.values())), methods, returns)

    def forfeit(self, status: Status, cause: str, method: str) -> Forfeit:
        """Return a forfeit that points at the first line of a method."""
        file, line = self.methods.get(method, (self.files[0] if self.files else "", None))
        cause = " ".join(cause[:LONGEST_CAUSE].split())
        return Forfeit(status, cause, PurePath(file).name or None, line, method=method)

    def blame(self, error: BaseException, method: str, status: Status = "crashed") -> Forfeit:
        """Return the forfeit for an exception, pointing at the deepest line of the player's own."""
        if isinstance(error, Forfeit):
            return error
        if isinstance(error, IllegalMove):
            return self._illegal_move(error, method)
        report = traceback.TracebackException.from_exception(error)
        cause = next(line for line in report.format_exception_only() if not line.startswith(" "))
        cause = cause.strip()
        if cure := cure_for(error):
            # Python's own suggestion, which newer versions append, could contradict the cure.
            cause = f"{cause.partition('. Did you')[0]}; {cure}"
        status = "memory" if isinstance(error, MemoryError) else status
        forfeit = self.forfeit(status, without_install_paths(cause), method)
        forfeit.exception = type(error).__name__
        own = [depth for depth, frame in enumerate(report.stack) if frame.filename in self.files]
        if isinstance(error, SyntaxError) and error.filename in self.files:
            forfeit.file, forfeit.line = PurePath(error.filename or "").name, error.lineno
        elif own:
            frame = report.stack[own[-1]]
            forfeit.file, forfeit.line = PurePath(frame.filename).name, frame.lineno
        elif (called := method_with_wrong_parameters(error) or "") in self.methods:
            file, forfeit.line = self.methods[called]
            forfeit.file = PurePath(file).name
        del report.stack[: own[0] if own else None]
        forfeit.trace = without_install_paths("".join(report.format()))[-LONGEST_TRACE:]
        return forfeit

    def _illegal_move(self, error: IllegalMove, method: str) -> Forfeit:
        """Return the forfeit for an illegal move, pointing at the `return` that gave it."""
        forfeit = replace(self.forfeit("illegal-move", str(error), method), returned=error.returned)
        answer = re.match(rf"{method} returned (.*?);", forfeit.cause)
        if answer is None or error.returned == "nothing" or method not in self.methods:
            return forfeit
        lines = lines_that_could_return(self.returns.get(method, ()), answer[1])
        if len(lines) == 1:
            forfeit.line = lines[0]
        elif 1 < len(lines) <= MOST_RETURNS:
            forfeit.cause += f" (see the return on line {' or '.join(map(str, lines))})"
        return forfeit

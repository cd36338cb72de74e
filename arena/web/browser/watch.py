"""Stops a visitor's code that never returns, and finds the line at which it is stuck."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from types import FrameType

LONGEST_CALL = 3.0
"""How many seconds one call into the visitor's file may take."""
ALARM = getattr(signal, "SIGALRM", signal.SIGTERM)
"""The signal that the worker sends regularly. On Windows, which has no alarm, only tests use it."""


class Stuck(BaseException):
    """The visitor's code took too long.

    This is not an `Exception`, so that neither the visitor's handlers nor the referee's catch it.
    """

    def __init__(self, line: int, function: str) -> None:
        super().__init__(line, function)
        self.line, self.function = line, function


@contextmanager
def watching(
    file: str, alive: Callable[[], None], patience: float = LONGEST_CALL
) -> Iterator[None]:
    """Raise `Stuck` in any call into `file` that lasts more than `patience` seconds.

    The calls are checked whenever the worker sends `ALARM`. A search makes many short calls, and
    may take as long as it likes. `alive` is called at each alarm while all is well, so the page can
    end a worker whose code swallows even `Stuck`.
    """
    call: FrameType | None = None
    since = 0.0

    def look(_signal: int, frame: FrameType | None) -> None:
        nonlocal call, since
        own = [one for one in _stack(frame) if PurePath(one.f_code.co_filename).name == file]
        outermost = own[-1] if own else None
        if outermost is not call:
            call, since = outermost, time.monotonic()
        elif own and time.monotonic() - since > patience:
            raise Stuck(own[0].f_lineno or own[0].f_code.co_firstlineno, own[-1].f_code.co_name)
        alive()

    before = signal.signal(ALARM, look)
    try:
        yield
    finally:
        signal.signal(ALARM, before)


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back

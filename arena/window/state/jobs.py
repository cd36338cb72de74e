"""Work that is too slow for a frame."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from threading import Lock, Thread
from typing import TypeVar

T = TypeVar("T")

_turn = Lock()


def in_background(work: Callable[[], T], in_turn: bool = False) -> Future[T]:
    """Unlike an executor's, this thread cannot keep a closed window's process alive.

    Jobs that are done `in_turn` run one at a time, and can be cancelled while they wait.
    """
    future: Future[T] = Future()
    turn: AbstractContextManager[object] = _turn if in_turn else nullcontext()

    def run() -> None:
        with turn:
            try:
                if future.set_running_or_notify_cancel():
                    future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future

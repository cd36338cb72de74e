"""Runs work that is too slow for a frame on a thread of its own."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from threading import Lock, Thread
from typing import TypeVar

T = TypeVar("T")

_turn = Lock()


def in_background(work: Callable[[], T], in_turn: bool = False) -> Future[T]:
    """Start `work` on a daemon thread, and return its future.

    An executor's thread would keep the process alive after the window has closed.

    Args:
        work: The function to call.
        in_turn: Run it only when no other such job is running. It can be cancelled while it waits.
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

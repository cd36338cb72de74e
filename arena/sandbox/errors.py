"""The errors that are the machine's fault, for which no player forfeits."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from arena.rules.errors import UsageError

P = ParamSpec("P")
T = TypeVar("T")

TRIES = 4


class InfrastructureError(ChildProcessError):
    """A sandbox did not start, or something outside killed it."""


class RepeatedFailure(InfrastructureError):
    """The machine failed on every try, so an enclosing task should not try again."""


class SandboxUnavailable(UsageError):
    """This machine cannot give a plugin the sandbox that it must have."""


class NeedsOneProcess(BaseException):
    """Spreading a plugin over several sandboxes may have changed its games, so start again in one.

    This is no `Exception`, because the referee would blame one of those on the player.
    """


def retried(task: Callable[P, T]) -> Callable[P, T]:
    """Make a task run again after an `InfrastructureError`. It must open its own sandboxes."""

    @wraps(task)
    def persistent(*arguments: P.args, **keywords: P.kwargs) -> T:
        for _ in range(TRIES):
            try:
                return task(*arguments, **keywords)
            except RepeatedFailure:
                raise
            except InfrastructureError as failure:
                cause = str(failure)
        raise RepeatedFailure(
            f"{cause}, {TRIES} times in a row; nobody forfeits for that. If the machine "
            "is short of memory, lower --jobs or --memory-limit, and run the command again"
        )

    return persistent

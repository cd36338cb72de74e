"""Makes sure that a cluster's worker runs the same arena as its client."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import cloudpickle

T = TypeVar("T")

PACKAGES = ("arena", "arena_strategies")


@cache
def arena_version() -> str:
    """Return the release's number with a hash of its source, as checkouts may share a number."""
    digest = sha256()
    for spec in filter(None, map(find_spec, PACKAGES)):
        root = Path(str(spec.origin)).parent
        for path in sorted(file.relative_to(root).as_posix() for file in root.rglob("*.py")):
            source = (root / path).read_bytes().replace(b"\r\n", b"\n")
            digest.update(path.encode() + sha256(source).digest())
    return f"{version('regret-arena')} ({digest.hexdigest()[:8]})"


def for_same_arena(task: Callable[[], T]) -> Callable[[], T]:
    """Wrap a task so that a worker with another arena refuses it, whenever that worker joined.

    The wrapper travels as code and the task as bytes, so the check also runs on a worker whose
    arena is too old to unpickle the task.
    """
    expected, pickled = arena_version(), cloudpickle.dumps(task)

    def checked() -> Any:
        import pickle
        import socket

        from arena.rules.errors import UsageError

        worker = f"the worker on {socket.gethostname()}"
        try:
            from arena.tournament import versions

            found = versions.arena_version()
        except ImportError:
            found = "an older release"
        if found != expected:
            raise UsageError(
                f"{worker} has another arena: {found}, where this machine has {expected}; "
                "install the same one there, and restart the worker"
            )
        from arena.sandbox.errors import SandboxUnavailable

        try:
            return pickle.loads(pickled)()
        except SandboxUnavailable as error:
            raise SandboxUnavailable(f"{worker}: {error}") from None

    return checked

"""Which guards this machine lacks, and saying so before any plugin's code runs."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from arena.sandbox.breakdowns import retried

FORBIDDEN = {
    "memory": "take any amount of memory",
    "reading": "read files",
    "writing": "change files",
    "network": "use the network",
    "processes": "start processes",
    "signals": "signal other processes",
}
"""What a plugin can do without each guard. The guard `time` is never missing."""


@retried
def missing_guards() -> tuple[str, ...]:
    """The guards that would not hold here. Finding out runs no plugin."""
    from arena.sandbox.supervision import Supervisor

    child = Supervisor(megabytes=64)
    child.close()
    return missing_from(child.process.guards)


def gaps_here() -> str:
    return describe_gaps(missing_guards())


def missing_from(active: Sequence[str]) -> tuple[str, ...]:
    return tuple(guard for guard in FORBIDDEN if guard not in active)


def describe_gaps(missing: Sequence[str], platform: str = sys.platform) -> str:
    """What a plugin can do, why, and the cure; or nothing, if no guard is missing."""
    if not missing:
        return ""
    *most, last = (FORBIDDEN[guard] for guard in missing)
    deeds = f"{', '.join(most)} and {last}" if most else last
    causes = []
    if platform != "linux":
        causes.append("Only Linux confines plugins.")
    else:
        if "network" in missing:
            causes.append("There is no seccomp: install libseccomp (libseccomp2 on Ubuntu).")
        if "reading" in missing:
            causes.append("There is no Landlock, which needs Linux 5.13 and is absent in gVisor.")
    gaps = f"Unguarded: {', '.join(missing)}. A plugin can {deeds}"
    return " ".join([f"{gaps}, so the sandbox contains accidents, not malice.", *causes])


@dataclass(eq=False)
class _Listener:
    say: Callable[[str], object]
    has_plugins: bool = False
    heard: set[str] = field(default_factory=set)


_listeners: list[_Listener] = []
_lock = threading.Lock()


@contextmanager
def warning_of_gaps(say: Callable[[str], object]) -> Iterator[None]:
    """Within this, `say` hears once what is unguarded, before the first plugin is loaded."""
    _listeners.append(listener := _Listener(say))
    try:
        yield
    finally:
        _listeners.remove(listener)


def announce(gaps: str) -> None:
    """A plugin is about to run with these gaps. Other threads wait until that has been said."""
    if not _listeners:
        return
    with _lock:
        for listener in _listeners:
            listener.has_plugins = True
            if gaps and gaps not in listener.heard:
                listener.heard.add(gaps)
                listener.say(gaps)


def is_watched() -> bool:
    """Whether plugins are in play, and somebody wants to hear of the gaps."""
    return any(listener.has_plugins for listener in _listeners)

"""Finds which guards this machine lacks, and refuses or warns before any plugin's code runs."""

import ctypes
import errno
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from platform import release as platform_release

from arena.sandbox.errors import SandboxUnavailable, retried
from arena.sandbox.limits import Limits
from arena.sandbox.supervision import native_guards, uses_wasm
from arena.sandbox.wasm.deno import INSTALL, find_deno

FORBIDDEN = {
    "memory": "take any amount of memory",
    "reading": "read files",
    "writing": "change files",
    "network": "use the network",
    "processes": "start processes",
    "signals": "signal other processes",
}
"""What a plugin can do without each guard. The guard `time` is never missing."""
LANDLOCK_CREATE_RULESET, LANDLOCK_ASK_VERSION = 444, 1


@retried
def missing_guards(limits: Limits = Limits()) -> tuple[str, ...]:  # noqa: B008
    """Return the guards that a plugin under these limits would lack here. This runs no plugin."""
    if limits.in_process:
        return missing_from(())
    return () if uses_wasm(limits) else missing_from(native_guards())


def gaps_here(limits: Limits = Limits()) -> str:  # noqa: B008
    """Describe what a plugin under these limits could do on this machine, or return ""."""
    return describe_gaps(missing_guards(limits))


def require_guards(limits: Limits) -> None:
    """Refuse to run a class's code without every guard, unless the class is trusted."""
    if limits.trust_class or not (missing := missing_guards(limits)):
        return
    trust = "if you trust every student with this machine, add --trust-class"
    if limits.in_process:
        raise SandboxUnavailable(
            f"--in-process would run a class's code with no guard. "
            f"Name one file to debug; or, {trust}"
        )
    wasm = "leave out --sandbox native" if find_deno() else f"run {INSTALL}"
    raise SandboxUnavailable(
        f"a class's code would not be confined, so none was run. {describe_gaps(missing)} "
        f"To confine it in WebAssembly, {wasm}; or use a Linux with Landlock and seccomp; "
        f"or, {trust}"
    )


def missing_from(active: Sequence[str]) -> tuple[str, ...]:
    """Return the guards that are not among the active ones."""
    return tuple(guard for guard in FORBIDDEN if guard not in active)


def describe_gaps(missing: Sequence[str], platform: str = sys.platform) -> str:
    """Say what a plugin can do without these guards, why, and the cure. Return "" for none."""
    if not missing:
        return ""
    *most, last = (FORBIDDEN[guard] for guard in missing)
    deeds = f"{', '.join(most)} and {last}" if most else last
    causes = []
    if platform != "linux":
        causes.append("Only Linux has native guards.")
    else:
        if "network" in missing:
            causes.append("There is no seccomp: install libseccomp (libseccomp2 on Ubuntu).")
        if "reading" in missing:
            causes.append(_landlock_advice())
    gaps = f"Unguarded: {', '.join(missing)}. A plugin can {deeds}"
    return " ".join([f"{gaps}, so the sandbox contains accidents, not malice.", *causes])


def _landlock_advice() -> str:
    """Say why Landlock is missing. The kernel's error tells "switched off" from "never built"."""
    libc = ctypes.CDLL(None, use_errno=True)
    answer = libc.syscall(LANDLOCK_CREATE_RULESET, None, 0, LANDLOCK_ASK_VERSION)
    if answer < 0 and ctypes.get_errno() == errno.EOPNOTSUPP:
        return "Landlock is not enabled: add landlock to the kernel's boot option lsm=."
    release = tuple(int(number) for number in re.findall(r"\d+", platform_release())[:2])
    if release < (5, 13):
        return f"Landlock needs Linux 5.13, and this is {platform_release()}."
    return (
        "Landlock is not enabled: the kernel was built without it, "
        "or a container such as gVisor blocks it."
    )


@dataclass(eq=False)
class _Listener:
    say: Callable[[str], object]
    limits: Limits | None = None
    """The limits of the last plugin that was loaded."""
    heard: set[str] = field(default_factory=set)


_listeners: list[_Listener] = []
_lock = threading.Lock()


@contextmanager
def warning_of_gaps(say: Callable[[str], object]) -> Iterator[None]:
    """Within this block, call `say` once with what is unguarded, before a plugin is loaded."""
    _listeners.append(listener := _Listener(say))
    try:
        yield
    finally:
        _listeners.remove(listener)


def announce(gaps: str, limits: Limits) -> None:
    """Warn that a plugin is about to run with these gaps. Other threads wait until it is said."""
    if not _listeners:
        return
    with _lock:
        for listener in _listeners:
            listener.limits = limits
            if gaps and gaps not in listener.heard:
                listener.heard.add(gaps)
                listener.say(gaps)


def watched_limits() -> Limits | None:
    """Return the limits of the last plugin loaded inside `warning_of_gaps`, or None."""
    return next((listener.limits for listener in _listeners if listener.limits), None)

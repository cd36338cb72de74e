"""The interface that every kind of child process has, and the ways to start one."""

import os
import signal
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal

GUARDS = ("memory", "reading", "writing", "network", "processes", "signals")
"""The guards that a child can have, besides `time`, which is never missing."""
USER = "ARENA_SANDBOX_USER"
"""On Linux, an arena that runs as root runs its plugins as the user that this variable names."""
INHERITED = (
    *("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE"),
    *("HOME", "PATH", "TMPDIR", "TEMP", "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR"),
    *("APPDATA", "LOCALAPPDATA", "USERPROFILE"),
    USER,
)
"""The only environment variables that a child gets from the arena: those that it needs to start."""
FIXED = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    # Without this, importing scikit-learn would try a semaphore, and complain.
    "JOBLIB_MULTIPROCESSING": "0",
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
}
if sys.platform == "win32":
    KILLED = {1, signal.SIGTERM}
else:
    KILLED = {-signal.Signals[f"SIG{name}"] for name in ("KILL", "TERM", "HUP", "INT", "QUIT")}
"""The exit codes of a process that a person, a batch system or the kernel has killed."""


@dataclass(frozen=True)
class Usage:
    """What a child has used so far, and what it is doing."""

    cpu: float = 0.0
    state: Literal["ready", "idle", "stopped"] = "idle"
    """A child that is ready is running, or waits only for the machine."""
    too_big: bool = False
    """True if the child is past its memory limit, on a system that does not enforce it."""
    threads: int = 1


class Process(ABC):
    """A child that has not seen its plugin yet, and the three pipes to it."""

    pid: int
    guards: tuple[str, ...]
    questions: IO[bytes]
    answers: IO[bytes]
    output: IO[bytes]
    spare_seconds = 0.0
    """How far past its time limit the child may go, for work that is not the plugin's."""

    @abstractmethod
    def usage(self) -> Usage:
        """Return what the child has used so far, and what it is doing."""

    @abstractmethod
    def exit_code(self) -> int | None:
        """Return None while the child lives, or its exit code, which is negative after a signal."""

    def demand_stack(self) -> None:
        """Make the child send its stack to the arena, and end."""
        if sys.platform == "win32":
            from arena.sandbox.windows import alert

            alert(self.pid)
        else:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGUSR1)

    @abstractmethod
    def kill(self) -> None:
        """End the child and whatever it started, which closes the far ends of the pipes."""

    @abstractmethod
    def release(self) -> None:
        """Give up the child's pid, which another process may then get. Call it once,
        after `kill`.
        """


def holds_libraries(folder: str) -> bool:
    """Return whether packages were installed into this folder, as they are not into a checkout."""
    path = Path(folder)
    return path.is_absolute() and any(path.glob("*.dist-info"))


def start_python(module: str, **streams: Any) -> subprocess.Popen[bytes]:
    """Run a module of the sandbox, with none of the arena's arguments, variables or folder."""
    environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | FIXED
    # Students import matplotlib out of habit, and it insists on a folder that looks writable.
    environment["MPLCONFIGDIR"] = tempfile.gettempdir()
    extra = filter(holds_libraries, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    environment["PYTHONPATH"] = os.pathsep.join(extra)
    python = sys.executable
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # A venv's python.exe only starts the real one, which a kill at the wrong moment would miss.
        # This is how multiprocessing goes round it.
        environment["__PYVENV_LAUNCHER__"], python = python, vars(sys)["_base_executable"]
    command = [python, "-P", "-m", f"{__package__}.{module}"]
    return start_detached(command, environment, Path(Path(sys.executable).anchor), **streams)


def start_detached(
    command: list[str], environment: dict[str, str], folder: Path, **streams: Any
) -> subprocess.Popen[bytes]:
    """Start a program with no terminal or window."""
    return subprocess.Popen(
        command,
        env=environment,
        cwd=folder,
        # Ctrl-C is for the arena, which then ends its children.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **streams,
    )

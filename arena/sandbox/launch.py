"""What every way of starting a child shares."""

import os
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from pathlib import Path
from typing import IO, Any

INHERITED = (
    *("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE"),
    *("HOME", "PATH", "TMPDIR", "SYSTEMROOT", "APPDATA", "USERPROFILE"),
)
"""What Python may need to start and to find its libraries."""
FIXED = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
}


class Process(ABC):
    """A child that has not seen its plugin yet, and the three pipes to it."""

    pid: int
    guards: tuple[str, ...]
    questions: IO[bytes]
    answers: IO[bytes]
    output: IO[bytes]

    def is_too_big(self) -> bool:
        """Whether it is past its memory limit, where the system does not see to that."""
        return False

    @abstractmethod
    def kill(self) -> None:
        """End it and whatever it started, which closes the far ends of the pipes."""

    @abstractmethod
    def release(self) -> None:
        """Called once, after `kill`; from now on the pid may be another process's."""


def holds_libraries(folder: str) -> bool:
    """Whether packages were installed into this folder, which a checkout or a cwd is not."""
    path = Path(folder)
    return path.is_absolute() and any(path.glob("*.dist-info"))


def start_python(module: str, **streams: Any) -> subprocess.Popen[bytes]:
    """Run a module of the sandbox, with none of the arena's arguments, variables or folder."""
    environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | FIXED
    # Students import matplotlib out of habit, and it insists on a folder that looks writable.
    environment["MPLCONFIGDIR"] = tempfile.gettempdir()
    extra = filter(holds_libraries, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    environment["PYTHONPATH"] = os.pathsep.join(extra)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.{module}"],
        env=environment,
        cwd=Path(sys.executable).anchor,
        # Ctrl-C is for the arena, which then ends its children.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **streams,
    )

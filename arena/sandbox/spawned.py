"""macOS and Windows: a plain child, whose memory is watched from outside."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from subprocess import DEVNULL, PIPE

import psutil

from arena.sandbox.launch import Process, start_python
from arena.sandbox.warden import family, kill_family

PYTHON_MEGABYTES = 64
"""About what Python and NumPy take before a plugin is loaded."""


@cache
def _warden(owner: int) -> subprocess.Popen[bytes]:
    return start_python("warden", stdin=PIPE, stdout=DEVNULL, bufsize=0)


class Spawned(Process):
    guards = ("memory",)

    def __init__(self, megabytes: int) -> None:
        self.most_bytes = (megabytes + PYTHON_MEGABYTES) << 20
        warden = _warden(os.getpid())
        self.popen = child = start_python("child", stdin=PIPE, stdout=PIPE, stderr=PIPE)
        assert child.stdin and child.stdout and child.stderr and warden.stdin  # noqa: PT018
        self.questions, self.answers, self.output = child.stdin, child.stdout, child.stderr
        self.pid = child.pid
        self.process = psutil.Process(child.pid)
        warden.stdin.write(b"%d\n" % child.pid)

    def is_too_big(self) -> bool:
        # On Windows a venv's python.exe only starts the real one, so the whole family counts.
        with suppress(psutil.Error):
            return sum(p.memory_info().rss for p in family(self.process)) > self.most_bytes
        return False

    def kill(self) -> None:
        kill_family(self.process)
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # orphans are still in its group
                os.killpg(self.pid, signal.SIGKILL)

    def release(self) -> None:
        self.popen.wait()

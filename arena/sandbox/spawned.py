"""macOS and Windows: a plain child, whose memory is watched from outside."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from subprocess import DEVNULL, PIPE

import psutil

from arena.sandbox.launch import Process, Usage, start_python
from arena.sandbox.warden import family, kill_family

PYTHON_MEGABYTES = 64
"""About what Python and NumPy take before a plugin is loaded."""


_wardens: dict[int, subprocess.Popen[bytes]] = {}
_lock = threading.Lock()


def _entrust(pid: int) -> None:
    """Tell this process's one warden of a child. A second would be collected, and kill its own."""
    with _lock:
        warden = _wardens.get(os.getpid())
        if warden is None or warden.poll() is not None:
            warden = start_python("warden", stdin=PIPE, stdout=DEVNULL, bufsize=0)
            _wardens[os.getpid()] = warden
        assert warden.stdin
        warden.stdin.write(b"%d\n" % pid)


class Spawned(Process):
    guards = ("memory",)

    def __init__(self, megabytes: int) -> None:
        self.most_bytes = (megabytes + PYTHON_MEGABYTES) << 20
        self.popen = child = start_python("child", stdin=PIPE, stdout=PIPE, stderr=PIPE)
        assert child.stdin and child.stdout and child.stderr  # noqa: PT018
        self.questions, self.answers, self.output = child.stdin, child.stdout, child.stderr
        self.pid = child.pid
        self.process = psutil.Process(child.pid)
        _entrust(child.pid)

    def usage(self) -> Usage:
        # On Windows a venv's python.exe only starts the real one, so the whole family counts.
        with suppress(psutil.Error):
            members = family(self.process)
            cpu = sum(sum(member.cpu_times()[:2]) for member in members)
            too_big = sum(member.memory_info().rss for member in members) > self.most_bytes
            stopped = members[-1].status() == psutil.STATUS_STOPPED
            return Usage(cpu, "stopped" if stopped else "idle", too_big)
        return Usage()

    def exit_code(self) -> int | None:
        return self.popen.poll()

    def kill(self) -> None:
        kill_family(self.process)
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # Orphans are still in its group.
                os.killpg(self.pid, signal.SIGKILL)

    def release(self) -> None:
        self.popen.wait()

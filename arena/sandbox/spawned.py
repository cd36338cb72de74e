"""Starts an unconfined child on macOS and Windows, and watches its memory from outside."""

import io
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from subprocess import DEVNULL, PIPE

import psutil

from arena.sandbox.launch import Process, Usage, start_python
from arena.sandbox.watchdog import family, kill_family

if sys.platform == "win32":
    from arena.sandbox.windows import Interruptible

ROSETTA = 125 / 3
"""The nanoseconds in one tick of Apple silicon's clock."""
CENSUS_SECONDS = 1
"""Finding a child's own children means listing every process, so it is done only this often."""


_watchdogs: dict[int, subprocess.Popen[bytes]] = {}
_lock = threading.Lock()


def _tell_watchdog(child: psutil.Process) -> None:
    """Tell this process's watchdog of a child, so that it is killed if the arena dies.

    There must be only one watchdog: one that was replaced would be garbage-collected, and would
    then kill its children.
    """
    with _lock:
        watchdog = _watchdogs.get(os.getpid())
        if watchdog is None or watchdog.poll() is not None:
            watchdog = start_python(
                "watchdog", stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, bufsize=0
            )
            _watchdogs[os.getpid()] = watchdog
        assert watchdog.stdin
        watchdog.stdin.write(f"{child.pid} {child.create_time()}\n".encode())


@cache
def _cpu_scale() -> float:
    """Return the factor that corrects psutil's CPU times.

    Under Rosetta, psutil 7.2.2 and older take the clock's ticks for nanoseconds. That shows when
    psutil's figure for this process is set beside Python's own.
    """
    reported = sum(psutil.Process().cpu_times()[:2])
    return ROSETTA if 0 < 10 * reported < time.process_time() else 1.0


class Spawned(Process):
    """A child that is a new Python process. It is too big if it passes `megabytes` of memory."""

    guards: tuple[str, ...] = ("memory",)
    own_megabytes = 64
    """About what the child takes before a plugin is loaded."""

    def __init__(self, megabytes: int) -> None:
        self.most_bytes = (megabytes + self.own_megabytes) << 20
        self.popen = child = self.start(megabytes)
        assert child.stdin and child.stdout and child.stderr  # noqa: PT018
        self.questions, self.answers, self.output = child.stdin, child.stdout, child.stderr
        if sys.platform == "win32":
            self.answers = io.BufferedReader(Interruptible(child.stdout))
        self.pid = child.pid
        self.process = psutil.Process(child.pid)
        self.members, self.last_census = [self.process], time.monotonic()
        self.threads = 1
        self.cpu: dict[psutil.Process, float] = {}
        """A member's time still counts after it has ended."""
        with suppress(psutil.Error):  # The child has gone already, as the first exchange will find.
            _tell_watchdog(self.process)

    def start(self, megabytes: int) -> subprocess.Popen[bytes]:
        """Start the child's program, with a pipe for each standard stream."""
        return start_python("child", stdin=PIPE, stdout=PIPE, stderr=PIPE)

    def usage(self) -> Usage:
        if time.monotonic() > self.last_census + CENSUS_SECONDS:
            self.members, self.last_census = family(self.process), time.monotonic()
            with suppress(psutil.Error):
                self.threads = self.process.num_threads()
        cpu, held, stopped = dict(self.cpu), 0, False
        for member in self.members:
            with suppress(psutil.Error), member.oneshot():
                cpu[member] = sum(member.cpu_times()[:2]) * _cpu_scale()
                held += member.memory_info().rss
                # Windows lists every thread to tell this, so it is asked only of an idle child.
                if member is self.process and cpu[member] == self.cpu.get(member):
                    stopped = member.status() == psutil.STATUS_STOPPED
        self.cpu = cpu
        too_big = held > self.most_bytes
        return Usage(sum(cpu.values()), "stopped" if stopped else "idle", too_big, self.threads)

    def exit_code(self) -> int | None:
        return self.popen.poll()

    def kill(self) -> None:
        kill_family(self.process)
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # Orphans are still in its group.
                os.killpg(self.pid, signal.SIGKILL)

    def release(self) -> None:
        self.popen.wait()

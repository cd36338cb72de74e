"""Starts confined children on Linux, by asking this process's fork server for them."""

import atexit
import fcntl
import os
import signal
import socket
import subprocess
import termios
import threading
from contextlib import suppress
from typing import Any

import psutil

from arena.rules.packing import pack, unpack
from arena.sandbox.errors import InfrastructureError
from arena.sandbox.launch import Process, Usage, start_python

READY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
STOPPED = (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)


class Server:
    """Starts a fork server, and talks to it over a socket. `server.py` is the other end."""

    def __init__(self) -> None:
        self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = start_python("server", stdin=theirs, stdout=subprocess.DEVNULL)
        atexit.register(self.stop)
        self.guards: tuple[str, ...] = self._ask(None, tuple[str, ...])

    def fork(self, megabytes: int, pipes: list[int]) -> int:
        """Start a child with this much memory and these three standard streams. Return its pid."""
        pid: int = self._ask(("fork", megabytes), int, *pipes)
        return pid

    def exit_code(self, pid: int) -> int | None:
        """Return a child's exit code, or None while it lives."""
        code: int | None = self._ask(("poll", pid), int | None)
        return code

    def collect(self, pid: int) -> None:
        """Have the server end a child and give up its pid."""
        with suppress(OSError):  # The server has gone, and its children with it.
            self.control.send(pack(("collect", pid)))

    def stop(self) -> None:
        """End the server, and with it all its children."""
        self.control.close()
        self.process.wait()

    def _ask(self, request: tuple[str, int] | None, kind: Any, *pipes: int) -> Any:
        try:
            with suppress(OSError):
                if request:
                    socket.send_fds(self.control, [pack(request)], pipes)
                if reply := self.control.recv(1024):
                    return unpack(reply, kind)
            raise InfrastructureError("the sandbox's server stopped")
        except BaseException:  # After Ctrl-C, the next caller would get this caller's reply.
            self.stop()
            raise


class _Shared:
    """All of a process's threads share one server, and take turns to ask it."""

    lock = threading.Lock()
    server: Server | None = None

    @classmethod
    def disown(cls) -> None:
        """Forget the server in a forked copy of the arena, which must not use it or
        keep it alive.
        """
        if cls.server:
            cls.server.control.close()
        cls.lock, cls.server = threading.Lock(), None


os.register_at_fork(after_in_child=_Shared.disown)


def _running_server() -> Server:
    """Return this process's server, and start it if need be. The caller holds the lock."""
    if _Shared.server is None or _Shared.server.process.poll() is not None:
        _Shared.server = Server()
    return _Shared.server


def forked_guards() -> tuple[str, ...]:
    """Return the guards that held when the fork server tried them."""
    with _Shared.lock:
        return _running_server().guards


class Forked(Process):
    """A confined child of the fork server, which may take `megabytes` of memory."""

    def __init__(self, megabytes: int) -> None:
        with _Shared.lock:
            self.server = _running_server()
            questions, answers, output = os.pipe(), os.pipe(), os.pipe()
            self.questions = os.fdopen(questions[1], "wb")
            self.answers, self.output = os.fdopen(answers[0], "rb"), os.fdopen(output[0], "rb")
            theirs = [questions[0], answers[1], output[1]]
            try:
                self.pid = self.server.fork(megabytes, theirs)
            except InfrastructureError:
                for ours in (self.questions, self.answers, self.output):
                    ours.close()
                raise
            finally:
                for pipe in theirs:
                    os.close(pipe)
        self.guards = self.server.guards

    def usage(self) -> Usage:
        with suppress(psutil.Error, OSError, ValueError):  # The child or its pipe has gone.
            process = psutil.Process(self.pid)
            with process.oneshot():
                cpu, status = sum(process.cpu_times()[:2]), process.status()
                threads = process.num_threads()
            # While its answer lies unread, it is the arena that waits for the machine.
            if status in READY or any(fcntl.ioctl(self.answers, termios.FIONREAD, bytes(4))):
                return Usage(cpu, "ready", threads=threads)
            return Usage(cpu, "stopped" if status in STOPPED else "idle", threads=threads)
        return Usage()

    def exit_code(self) -> int | None:
        with _Shared.lock, suppress(InfrastructureError):
            return self.server.exit_code(self.pid)
        return -signal.SIGKILL  # The kernel kills the children of a server that dies.

    def kill(self) -> None:
        for kill in (os.kill, os.killpg):
            with suppress(ProcessLookupError):
                kill(self.pid, signal.SIGKILL)

    def release(self) -> None:
        self.server.collect(self.pid)

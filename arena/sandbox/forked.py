"""Linux only: a confined child, from this process's fork server."""

import atexit
import os
import signal
import socket
import subprocess
import threading
from contextlib import suppress

from arena.rules.packing import pack, unpack
from arena.sandbox.launch import Process, start_python


class Server:
    def __init__(self) -> None:
        self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = start_python("server", stdin=theirs, stdout=subprocess.DEVNULL)
        atexit.register(self.stop)
        self.guards: tuple[str, ...] = unpack(self._reply(), tuple[str, ...])

    def fork(self, megabytes: int, pipes: list[int]) -> int:
        socket.send_fds(self.control, [pack(megabytes)], pipes)
        pid: int = unpack(self._reply(), int)
        return pid

    def collect(self, pid: int) -> None:
        with suppress(OSError):  # the server has gone, and its children with it
            self.control.send(pack(pid))

    def stop(self) -> None:
        self.control.close()
        self.process.wait()

    def _reply(self) -> bytes:
        try:
            if reply := self.control.recv(1024):
                return reply
            raise ChildProcessError("the sandbox's server has stopped")
        except BaseException:  # after Ctrl-C, the next caller would get this caller's reply
            self.stop()
            raise


class _Shared:
    """One server for all of a process's threads."""

    lock = threading.Lock()
    server: Server | None = None

    @classmethod
    def disown(cls) -> None:
        """A forked copy of the arena must neither use its parent's server nor keep it alive."""
        if cls.server:
            cls.server.control.close()
        cls.lock, cls.server = threading.Lock(), None


os.register_at_fork(after_in_child=_Shared.disown)


class Forked(Process):
    def __init__(self, megabytes: int) -> None:
        with _Shared.lock:
            if _Shared.server is None or _Shared.server.process.poll() is not None:
                _Shared.server = Server()
            self.server = _Shared.server
            questions, answers, output = os.pipe(), os.pipe(), os.pipe()
            self.questions = os.fdopen(questions[1], "wb")
            self.answers, self.output = os.fdopen(answers[0], "rb"), os.fdopen(output[0], "rb")
            theirs = [questions[0], answers[1], output[1]]
            try:
                self.pid = self.server.fork(megabytes, theirs)
            finally:
                for pipe in theirs:
                    os.close(pipe)
        self.guards = self.server.guards

    def kill(self) -> None:
        for kill in (os.kill, os.killpg):
            with suppress(ProcessLookupError):
                kill(self.pid, signal.SIGKILL)

    def release(self) -> None:
        self.server.collect(self.pid)

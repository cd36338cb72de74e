"""Does for the sandbox on Windows what signals do on other systems."""

import ctypes
import io
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from ctypes.wintypes import HANDLE
from queue import Empty, SimpleQueue
from typing import IO, Any

assert sys.platform == "win32"

FOR_EVER = -1
WAKE = 0.1

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateEventW.restype = HANDLE


def when_alerted(action: Callable[[], object]) -> None:
    """Call `action` on a thread when another process calls `alert` with this one's pid."""
    event = _event(os.getpid())

    def listen() -> None:
        if _kernel.WaitForSingleObject(event, FOR_EVER) == 0:
            action()

    threading.Thread(target=listen, daemon=True).start()


def alert(pid: int) -> None:
    """Wake the `when_alerted` thread of the process with this pid."""
    event = _event(pid)
    _kernel.SetEvent(event)
    _kernel.CloseHandle(event)


def _event(pid: int) -> HANDLE:
    """Return the named event of a process. Whichever side asks first makes it."""
    return HANDLE(_kernel.CreateEventW(None, True, False, f"regret-arena-{pid}"))


class Interruptible(io.RawIOBase):
    """A pipe that a thread reads on the caller's behalf, since Ctrl-C cannot end a read."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self.chunks: SimpleQueue[bytes] = SimpleQueue()
        self.unread = memoryview(b"")
        threading.Thread(target=self._relay, args=[pipe], daemon=True).start()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self.unread:
            with suppress(Empty):
                self.unread = memoryview(self.chunks.get(timeout=WAKE))
                if not self.unread:
                    self.chunks.put(b"")  # The next read must find the end too.
                    break
        count = min(len(buffer), len(self.unread))
        buffer[:count], self.unread = self.unread[:count], self.unread[count:]
        return count

    def _relay(self, pipe: IO[bytes]) -> None:
        with pipe, suppress(OSError):
            while chunk := os.read(pipe.fileno(), 1 << 16):
                self.chunks.put(chunk)
        self.chunks.put(b"")

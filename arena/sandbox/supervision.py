"""Talking to a child that may hang, die, lie or print without end.

Reads and writes simply block. A watchdog thread kills the child when its time or memory is spent,
which ends them, on every platform and with no cost to a round.
"""

import os
import signal
import struct
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Any

from arena.rules.errors import Status
from arena.sandbox import wire
from arena.sandbox.launch import Process
from arena.sandbox.limits import Limits

CAN_FORK = sys.platform == "linux"
TICK = 0.05
START_SECONDS = 120
"""For Python to start, which is not the plugin's time."""
LONGEST_REPORT = 1 << 16


@dataclass
class Ended(Exception):
    """The child will answer no more. Its last words may hold its stack."""

    status: Status
    last_words: str = ""


def _launch(megabytes: int) -> Process:
    if CAN_FORK:
        from arena.sandbox.forked import Forked

        return Forked(megabytes)
    from arena.sandbox.spawned import Spawned

    return Spawned(megabytes)


class Supervisor:
    def __init__(self, limits: Limits) -> None:
        self.process = _launch(limits.megabytes)
        self.printed = bytearray()
        self.seconds_left: float = START_SECONDS
        self.deadline = inf
        self.verdict: Status | None = None
        self.ended: Ended | None = None
        self.closing = threading.Event()
        self.threads = [threading.Thread(target=t, daemon=True) for t in (self._watch, self._drain)]
        for thread in self.threads:
            thread.start()

    @property
    def output(self) -> str:
        text = self.printed[: wire.MOST_OUTPUT].decode(errors="replace").replace("\r\n", "\n")
        cut = "\n[the rest is not kept]" if len(self.printed) > wire.MOST_OUTPUT else ""
        return wire.printable(text, "\n\t") + cut

    def exchange(self, question: Any, longest: int) -> tuple[bytes, bytes]:
        """Send a question, unless it is None, and return the reply's kind and body."""
        if self.ended:
            raise self.ended
        process, heard = self.process, b""
        self.deadline = deadline = monotonic() + self.seconds_left
        try:
            if question is not None:
                wire.send(process.questions, wire.QUESTION, question)
            header = process.answers.read(wire.HEADER.size)
            length, kind = wire.HEADER.unpack(header)
            if length > (longest if kind == wire.ANSWER else LONGEST_REPORT):
                heard = header
            elif len(body := process.answers.read(length)) == length:
                self.seconds_left = deadline - monotonic()
                if self.seconds_left >= 0:
                    return kind, body
                self.verdict = "timeout"
        except (OSError, ValueError, struct.error):  # a pipe has closed, at either end
            pass
        finally:
            self.deadline = inf
        raise self._end(heard)

    def close(self) -> None:
        self.closing.set()
        self.process.kill()
        self.threads[0].join()
        self.process.release()
        self.threads[1].join(timeout=2)  # an unconfined plugin's orphan may hold the pipe open
        for pipe in (self.process.questions, self.process.answers):
            with suppress(OSError):
                pipe.close()

    def _end(self, heard: bytes) -> Ended:
        status = self.verdict or "crashed"
        if heard:  # not a header: the start of its stack, or else nonsense
            self.deadline = monotonic() + 0.25
            with suppress(OSError, ValueError):
                heard += self.process.answers.read(LONGEST_REPORT)
        self.ended = Ended(status, heard.decode(errors="replace"))
        return self.ended

    def _watch(self) -> None:
        while not self.closing.wait(TICK):
            if self.process.is_too_big():
                self.verdict = "memory"
            elif monotonic() > self.deadline:
                self.verdict = "timeout"
            else:
                continue
            if sys.platform != "win32":
                with suppress(ProcessLookupError):
                    os.kill(self.process.pid, signal.SIGUSR1)  # it writes its stack, and dies
                self.closing.wait(0.25)
            self.process.kill()
            return

    def _drain(self) -> None:
        with self.process.output as pipe:
            while chunk := os.read(pipe.fileno(), 1 << 16):
                if len(self.printed) <= wire.MOST_OUTPUT:
                    self.printed += chunk

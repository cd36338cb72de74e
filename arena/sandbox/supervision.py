"""Talks to a child that may hang, die, lie or print without end.

Reads and writes simply block. A watchdog thread kills the child when its time or memory is spent,
which unblocks them. That works on every platform, and costs a round nothing.
"""

import os
import struct
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from arena.rules.text import printable
from arena.sandbox import wire
from arena.sandbox.launch import GUARDS, KILLED, Process, Usage
from arena.sandbox.limits import MOST_THREADS, Limits
from arena.sandbox.wasm.deno import find_deno

CAN_FORK = sys.platform == "linux"
STARTING = Limits(seconds=30)
"""Python has this long to start, which is not the plugin's time."""
LONGEST_REPORT = 1 << 16
TICK = 0.05
"""The watchdog looks at a child once in this many seconds."""
GRACE_TICKS = 20
"""A child that is to be killed has this many ticks to write its stack, or fewer if it
is too big.
"""

Overrun = Literal["cpu", "idle", "stopped"]
Ending = Overrun | Literal["memory", "threads", "crashed", "killed"]


@dataclass
class Ended(Exception):
    """The child will answer no more. Its last words may hold its stack."""

    how: Ending
    last_words: str = ""


class Clock:
    """Counts a child's time in ticks, and not by the wall clock, so that a suspension costs
    nothing.

    Args:
        limits: The time that the child may take.
        cpu_so_far: The CPU seconds that the child has used already, which are not charged.
        spare_seconds: The CPU seconds that it may use beyond its limit.
    """

    def __init__(self, limits: Limits, cpu_so_far: float, spare_seconds: float = 0.0) -> None:
        self.limits, self.spare_seconds = limits, spare_seconds
        self.first_cpu = self.last_cpu = cpu_so_far
        self.waited: dict[Overrun, float] = {"idle": 0.0, "stopped": 0.0}

    def tick(self, usage: Usage, awaited: bool) -> Overrun | None:
        """Charge one tick, and return which allowance has run out, if any has.

        Args:
            usage: What the child has used so far.
            awaited: True if the arena is waiting for an answer. Only then is sleeping charged.
        """
        if usage.cpu - self.first_cpu > self.limits.seconds + self.spare_seconds:
            return "cpu"
        worked, self.last_cpu = usage.cpu > self.last_cpu, usage.cpu
        if worked or not awaited or usage.state == "ready":
            return None
        self.waited[usage.state] += TICK
        return usage.state if self.waited[usage.state] > self.limits.idle_seconds else None


def native_guards() -> tuple[str, ...]:
    """Return the guards of a child that is not in WebAssembly. Finding out runs no plugin."""
    if CAN_FORK:
        from arena.sandbox.forked import forked_guards

        return forked_guards()
    from arena.sandbox.spawned import Spawned

    return Spawned.guards


def uses_wasm(limits: Limits) -> bool:
    """Return whether a child under these limits runs in WebAssembly on this machine."""
    if limits.sandbox != "auto":
        return limits.sandbox == "wasm"
    return native_guards() != GUARDS and find_deno() is not None


def _launch(limits: Limits) -> Process:
    megabytes = limits.megabytes
    if uses_wasm(limits):
        from arena.sandbox.wasm.process import WasmProcess

        return WasmProcess(megabytes)
    if CAN_FORK:
        from arena.sandbox.forked import Forked

        return Forked(megabytes)
    from arena.sandbox.spawned import Spawned

    return Spawned(megabytes)


class Supervisor:
    """Starts one child, exchanges messages with it, and kills it if it passes its limits."""

    def __init__(self, limits: Limits) -> None:
        self.process = _launch(limits)
        self.printed = bytearray()
        self.clock = Clock(STARTING, 0.0)
        self.awaited = False
        self.kill_reason: Ending | None = None
        """The reason why the watchdog is about to kill the child, once there is one."""
        self.ended: Ended | None = None
        self.closing = threading.Event()
        self.threads = [threading.Thread(target=t, daemon=True) for t in (self._watch, self._drain)]
        for thread in self.threads:
            thread.start()

    @property
    def output(self) -> str:
        """The start of what the child has printed, made safe to show."""
        text = self.printed[: wire.MOST_OUTPUT].decode(errors="replace").replace("\r\n", "\n")
        cut = "\n[the rest is not kept]" if len(self.printed) > wire.MOST_OUTPUT else ""
        return printable(text, "\n\t") + cut

    def restart_clock(self, limits: Limits) -> None:
        """Give the child the whole of its time, from now on."""
        self.clock = Clock(limits, self.process.usage().cpu, self.process.spare_seconds)

    def send(self, question: Any) -> None:
        """Send a question. If the child has gone, the next `receive` says how it ended."""
        if self.ended:
            return
        self.awaited = True
        with suppress(OSError, ValueError):
            wire.send(self.process.questions, wire.QUESTION, question)
        self.awaited = False

    def receive(self, longest: int) -> tuple[bytes, bytes]:
        """Wait for a reply, and return its kind and body.

        An answer of more than `longest` bytes is taken for nonsense. If the child will answer no
        more, this raises `Ended`.
        """
        if self.ended:
            raise self.ended
        process, heard, stack = self.process, b"", b""
        self.awaited = True
        try:
            while not (stack and self.kill_reason):
                header = process.answers.read(wire.HEADER.size)
                length, kind = wire.HEADER.unpack(header)
                if length > (longest if kind == wire.ANSWER else LONGEST_REPORT):
                    heard = header
                    break
                if len(body := process.answers.read(length)) < length:
                    break
                if kind != wire.STACK:
                    self.awaited = False
                    return kind, body
                stack = body
        except (OSError, ValueError, struct.error):  # A pipe has closed, at either end.
            pass
        self.ended = self._after_words(heard) if heard else self._after_silence()
        if stack and not heard and self.ended.how != "crashed":
            self.ended.last_words = stack.decode(errors="replace")
        raise self.ended

    def close(self) -> None:
        """Kill the child, and release its threads and pipes."""
        self.closing.set()
        self.process.kill()
        self.threads[0].join()
        self.process.release()
        self.threads[1].join(timeout=2)  # An unconfined plugin's orphan may hold the pipe open.
        for pipe in (self.process.questions, self.process.answers):
            with suppress(OSError):
                pipe.close()

    def _after_words(self, heard: bytes) -> Ended:
        """Read the rest of a reply that had no header, and so is the child's stack or nonsense."""
        self.kill_reason = how = self.kill_reason or "crashed"
        with suppress(OSError, ValueError):
            heard += self.process.answers.read(LONGEST_REPORT)
        return Ended(how, heard.decode(errors="replace"))

    def _after_silence(self) -> Ended:
        """Wait for a silent child's exit code, which alone tells a kill from a crash."""
        code = None
        while code is None and not self.kill_reason and not self.closing.wait(0.005):
            code = self.process.exit_code()
        killed = code in KILLED and not self.closing.is_set()
        return Ended(self.kill_reason or ("killed" if killed else "crashed"))

    def _watch(self) -> None:
        while not (self.kill_reason or self.closing.wait(TICK)):
            usage = self.process.usage()
            if usage.too_big:
                self.kill_reason = "memory"
            elif usage.threads > 2 * MOST_THREADS:  # Libraries may have threads of their own.
                self.kill_reason = "threads"
            elif overrun := self.clock.tick(usage, self.awaited):
                self.kill_reason = overrun
        if self.closing.is_set():
            return
        if self.kill_reason != "crashed":
            self.process.demand_stack()
        for _ in range(
            GRACE_TICKS // 5 if self.kill_reason in ("memory", "threads") else GRACE_TICKS
        ):
            self.closing.wait(TICK)
        self.process.kill()

    def _drain(self) -> None:
        with self.process.output as pipe:
            while chunk := os.read(pipe.fileno(), 1 << 16):
                if len(self.printed) <= wire.MOST_OUTPUT:
                    self.printed += chunk

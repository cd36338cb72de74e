"""Inside the child: load the plugin, and answer the referee's questions until it hangs up."""

import faulthandler
import gc
import io
import mmap
import os
import signal
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np

from arena.plugins.loading import Code, LoadedSeat
from arena.referee.seats import Batch
from arena.rules.game import Game
from arena.rules.games import GAMES
from arena.rules.guarantee import per_lane
from arena.rules.packing import DTYPES, unpack
from arena.rules.values import Rules
from arena.sandbox import wire

RESERVE_MEGABYTES = 16
"""Held back, so that there is room to write a report once memory has run out."""

_exit = os._exit


class Host:
    """Has a method for each question."""

    seat: LoadedSeat
    player: Any

    def __init__(self) -> None:
        self.late = False
        self.x: Any = None

    def load(self, code: bytes) -> None:
        self.seat = LoadedSeat(unpack(code, Code))

    def probe(self) -> Any:
        found = self.seat.probe()
        return {type(found).__name__.lower(): found}

    def supports(self, rules: bytes) -> bool:
        return self.seat.supports(unpack(rules, Rules))

    def source(self, rules: bytes, seed: str) -> Any:
        return self.seat.source(unpack(rules, Rules), int(seed))

    def start(self, rules: bytes | None, lanes: int, seed: str) -> None:
        if rules:
            self.rules: Rules = unpack(rules, Rules)
        self.player = None
        self.seat.modules.forget()
        gc.collect()
        self.game = GAMES[self.rules.game](self.rules, lanes)
        self.player = self.seat.player(Batch(self.rules, lanes), int(seed))

    def catch_up(self, y: Any, draw: Any) -> None:
        """The end of the round before, which comes along with the next question."""
        self.late = True
        if y is not None:
            self.player.update(self.x, tuple(y) if isinstance(y, list) else y)
        if draw is not None:
            self.player.observe_draw(draw)
        self.late = False

    def predict(self, x: Any = ...) -> Any:
        if x is not ...:
            self.x = x
        move = self.player.predict(self.x)
        if type(self.game).restate is not Game.restate:
            return self.game.check_move(move)
        return self._sendable(move, self.game.check_move)

    def instance(self) -> Any:
        return self._sendable(self.player.instance(), self.game.check_instance)

    def reveal(self, shown: Any, x: Any = ...) -> Any:
        if x is not ...:
            self.x = x
        return self._sendable(self.player.reveal(self.x, shown), self.game.check_label)

    def finish(self) -> None:
        self.player.finish()

    def guarantee(self) -> Any:
        claim = per_lane(self.player.guarantee(), self.game.lanes)
        return claim and (
            claim.bound,
            claim.on,
            claim.on_average,
            claim.void,
            bool(claim.needs_iid),
        )

    def mind(self, points: Any) -> Any:
        mind = self.player.mind(points)
        return {str(name): np.asarray(value, dtype=float) for name, value in mind.items()}

    def _sendable(self, answer: Any, check: Callable[[Any], Any]) -> Any:
        """Plain numbers go as they are, for the referee to check; the rest is checked here."""
        try:
            array = np.asarray(answer)
            if array.dtype in DTYPES and array.size <= self.game.lanes * self.rules.size:
                return array
        except ValueError:  # ragged
            pass
        return check(answer)


class Capped(io.RawIOBase):
    """Standard output that soon goes nowhere, so that printing in every round costs little."""

    room = wire.MOST_OUTPUT + 1

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.room -= os.write(1, data[: self.room])
        return len(data)


def take_streams() -> tuple[int, int]:
    """Move the wire off descriptors 0 and 1, out of the way of `input` and `print`."""
    questions, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return questions, answers


def serve(questions: int, answers: int) -> NoReturn:
    reader, writer = os.fdopen(questions, "rb"), os.fdopen(answers, "wb")
    sys.dont_write_bytecode = True
    sys.stdout = sys.stderr = io.TextIOWrapper(
        Capped(), "utf-8", "replace", newline="\n", write_through=True
    )
    _leave_last_words(answers)
    reserve = mmap.mmap(-1, RESERVE_MEGABYTES << 20)
    host = Host()
    wire.send(writer, wire.ANSWER, None)
    while header := reader.read(wire.HEADER.size):
        method = "start"
        try:
            question: list[Any] = unpack(reader.read(wire.HEADER.unpack(header)[0]))
            method, y, draw, arguments = question
            if y is not None or draw is not None:
                host.catch_up(y, draw)
            wire.send(writer, wire.ANSWER, getattr(host, method)(*arguments))
        except BaseException as error:
            reserve.close()
            sys.tracebacklimit = 2_000  # a runaway recursion may have left millions of frames
            failure = host.seat.blame(error, "update" if host.late else method)
            cause, trace = wire.printable(failure.cause), wire.printable(failure.trace, "\n")
            kind = wire.LATE_FAILURE if host.late else wire.FAILURE
            wire.send(writer, kind, replace(failure, cause=cause, trace=trace))
            host.late = False
    _exit(0)


def _leave_last_words(answers: int) -> None:
    """However the child ends, its stack goes down the wire first, to show the plugin's line."""

    def exit_now(status: int) -> NoReturn:
        os.write(answers, b"Fatal Python error: os._exit was called\n")
        faulthandler.dump_traceback(answers, all_threads=False)
        _exit(status)

    os._exit = exit_now
    faulthandler.enable(answers, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, answers, all_threads=False, chain=True)


if __name__ == "__main__":
    serve(*take_streams())

"""Runs inside the child: loads the plugin, and answers the referee until it closes the pipe."""

import faulthandler
import gc
import io
import logging
import mmap
import os
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np

from arena.plugins.loading import LoadedFactory, PluginProfile, PluginSource
from arena.referee.factories import Batch
from arena.rules.game import Game
from arena.rules.guarantee import per_lane
from arena.rules.packing import DTYPES, unpack
from arena.rules.registry import GAMES
from arena.rules.text import printable
from arena.rules.values import Rules
from arena.sandbox import wire
from arena.sandbox.launch import KILLED, USER
from arena.sandbox.limits import MOST_THREADS

PRELOADED = ("numpy.random", "numpy.linalg", "statistics", "heapq", "copy", "encodings.utf_8_sig")
"""The fork server and the WebAssembly snapshot import these, so that no child has to."""
RESERVE_MEGABYTES = 16
"""This much memory is held back, so that there is room for a report once it has run out."""

_exit, _kill = os._exit, os.kill


class NoBuiltIns:
    """An import finder for an assignment that asks students to write the strategy themselves."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Refuse to import the built-in strategies, and leave other modules to the next finder."""
        if name.partition(".")[0] == "arena_strategies":
            raise ImportError("the built-in strategies may not be imported here; write your own")


class Responder:
    """Answers the referee. Each question names a method of this class, and gives its arguments.

    Attributes:
        late: True while the player is hearing of the round before, so that a failure is blamed on
            that round.
        x: The current instance, which is sent only when it changes.
    """

    factory: LoadedFactory
    player: Any

    def __init__(self) -> None:
        self.late = False
        self.x: Any = None

    def load(self, code: bytes) -> None:
        """Take in the plugin's packed source, without running it yet."""
        self.factory = LoadedFactory(unpack(code, PluginSource))
        if not self.factory.code.built_ins:
            for name in [name for name in sys.modules if name.startswith("arena_strategies")]:
                del sys.modules[name]
            sys.meta_path.insert(0, NoBuiltIns())

    def probe(self) -> Any:
        """Run the plugin's files, and return its profile or the reason why it cannot play."""
        found = self.factory.probe()
        return {"profile" if isinstance(found, PluginProfile) else "unfit": found}

    def supports(self, rules: bytes) -> bool:
        """Return whether the plugin can play under these packed rules."""
        return self.factory.supports(unpack(rules, Rules))

    def source(self, rules: bytes, seed: str) -> Any:
        """Return the related task that the plugin offers for transfer, if it has one."""
        return self.factory.source(unpack(rules, Rules), int(seed))

    def start(
        self, rules: bytes | None, lanes: int, lanes_elsewhere: int, seed: str
    ) -> dict[str, bool]:
        """Make a player for a new batch of games, and return the attributes that it declares."""
        if rules:
            self.rules: Rules = unpack(rules, Rules)
        self.player = None
        self.factory.modules.forget()
        gc.collect()
        self.game = GAMES[self.rules.game](self.rules, lanes)
        self.player = self.factory.player(Batch(self.rules, lanes, 0, lanes_elsewhere), int(seed))
        return {name: bool(getattr(self.player, name, False)) for name in wire.DECLARED}

    def catch_up(self, y: Any, draw: Any) -> None:
        """Finish the round before, whose label and draw come along with the next question."""
        self.late = True
        if y is not None:
            self.player.update(self.x, tuple(y) if isinstance(y, list) else y)
        if draw is not None:
            self.player.observe_draw(draw)
        self.late = False

    def predict(self, x: Any = ...) -> Any:
        """Return the learner's move. Without `x`, the instance is the same as before."""
        if x is not ...:
            self.x = x
        move = self.player.predict(self.x)
        if type(self.game).restate is not Game.restate:
            return self.game.check_move(move)
        return self._sendable(move, self.game.check_move)

    def instance(self) -> Any:
        """Return the adversary's next instance."""
        return self._sendable(self.player.instance(), self.game.check_instance)

    def reveal(self, shown: Any, x: Any = ...) -> Any:
        """Return the adversary's label, given what it is shown of the learner's move."""
        if x is not ...:
            self.x = x
        return self._sendable(self.player.reveal(self.x, shown), self.game.check_label)

    def finish(self) -> None:
        """Tell the player that its games are over."""
        self.player.finish()

    def guarantee(self) -> Any:
        """Return the fields of the learner's guarantee, or None if it claims none."""
        claim = per_lane(self.player.guarantee(), self.game.lanes)
        if claim is None:
            return None
        return (
            claim.bound,
            claim.on,
            claim.on_average,
            claim.void,
            claim.needs_iid,
            claim.void_because,
            claim.anytime,
        )

    def lanes_shared_chance(self) -> bool:
        """Return whether several lanes of the finished batch drew from the same generator."""
        return "rng" in vars(self.player) or self.factory.used_global_generators()

    def true_means(self) -> Any:
        """Return the mean costs that the adversary states, or None."""
        means = self.player.true_means()
        return None if means is None else np.asarray(means, dtype=float)

    def mind(self, points: Any) -> Any:
        """Return the arrays that the learner offers for display."""
        mind = self.player.mind(points)
        return {str(name): np.asarray(value, dtype=float) for name, value in mind.items()}

    def _sendable(self, answer: Any, check: Callable[[Any], Any]) -> Any:
        """Return plain numbers as they are, for the referee to check. Check anything else here."""
        try:
            array = np.asarray(answer)
            is_plain = array.dtype in DTYPES or array.dtype == np.intp
            if is_plain and array.size <= self.game.lanes * self.game.footprint(self.rules):
                return array
        except ValueError:  # The answer's rows differ in length.
            pass
        return check(answer)


class CappedOutput(io.RawIOBase):
    """Standard output that drops all but its start, so that printing in every round
    costs little.
    """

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
    """Move the arena's pipes off descriptors 0 and 1, out of the way of `input` and `print`.

    Returns:
        The new descriptors of the questions and of the answers.
    """
    questions, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return questions, answers


def serve(questions: int, answers: int) -> NoReturn:
    """Answer questions until their pipe closes, and then exit. The arguments are descriptors."""
    reader, writer = os.fdopen(questions, "rb"), os.fdopen(answers, "wb")
    sys.dont_write_bytecode = True
    sys.stdout = sys.stderr = io.TextIOWrapper(
        CappedOutput(), "utf-8", "replace", newline="\n", write_through=True
    )
    # matplotlib would complain, as the plugin's own output, that it cannot save its font list.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # An interrupt comes from outside, like a kill.
    _leave_last_words(answers)
    _cap_threads()
    reserve = mmap.mmap(-1, RESERVE_MEGABYTES << 20)
    responder = Responder()
    wire.send(writer, wire.ANSWER, None)
    while header := reader.read(wire.HEADER.size):
        method = "start"
        try:
            question: list[Any] = unpack(reader.read(wire.HEADER.unpack(header)[0]))
            method, y, draw, arguments = question
            if y is not None or draw is not None:
                responder.catch_up(y, draw)
            wire.send(writer, wire.ANSWER, getattr(responder, method)(*arguments))
        except BaseException as error:
            reserve.close()
            sys.tracebacklimit = 2_000  # A runaway recursion may have left millions of frames.
            failure = responder.factory.blame(error, "update" if responder.late else method)
            if isinstance(error, ImportError) and not _can_read_libraries():
                failure.cause += f"; tell whoever runs the arena that {USER} cannot read Python"
            cause, trace = printable(failure.cause), printable(failure.trace, "\n")
            kind = wire.LATE_FAILURE if responder.late else wire.FAILURE
            wire.send(writer, kind, replace(failure, cause=cause, trace=trace))
            responder.late = False
    _exit(0)


def _can_read_libraries() -> bool:
    return all(os.access(str(module.__file__), os.R_OK) for module in (logging, np))


def _cap_threads() -> None:
    """Refuse one thread too many at the plugin's own line. The watchdog stops other ways in."""
    start = threading.Thread.start

    def start_if_allowed(thread: threading.Thread) -> None:
        if threading.active_count() >= MOST_THREADS:
            raise RuntimeError(f"a plugin may have at most {MOST_THREADS} threads")
        start(thread)

    threading.Thread.start = start_if_allowed  # type: ignore[method-assign, assignment]


def _leave_last_words(answers: int) -> None:
    """Arrange that the child sends its stack however it ends, to show the plugin's line."""

    def exit_now(status: int, culprit: bytes = b"os._exit") -> NoReturn:
        os.write(answers, b"Fatal Python error: %s was called\n" % culprit)
        faulthandler.dump_traceback(answers, all_threads=False)
        _exit(status)

    def kill(pid: int, number: int) -> None:
        """Report a plugin that kills itself, or that would pass for a failure of the machine."""
        if pid == os.getpid() and {number, -number} & KILLED:
            exit_now(1, b"os.kill")
        _kill(pid, number)

    os._exit, os.kill = exit_now, kill
    faulthandler.enable(answers, all_threads=False)
    if sys.platform == "win32":
        from arena.sandbox.windows import when_alerted

        def write_stack() -> NoReturn:
            faulthandler.dump_traceback(answers, all_threads=True)
            _exit(1)

        when_alerted(write_stack)
    elif sys.platform != "emscripten":
        faulthandler.register(signal.SIGUSR1, answers, all_threads=False, chain=True)


if __name__ == "__main__":
    serve(*take_streams())

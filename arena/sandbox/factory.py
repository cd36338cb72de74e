"""The arena's side of a sandboxed plugin, which checks everything that the child says."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, Self

import msgspec
import numpy as np

from arena.plugins.loading import NoStrategy, PluginProfile, PluginSource
from arena.plugins.notebooks import cells_of
from arena.referee.factories import Batch, PlayerFactory
from arena.referee.origin import LONGEST_CAUSE, LONGEST_TRACE, SourceLocation
from arena.rules.errors import Forfeit, Status
from arena.rules.packing import pack, unpack
from arena.rules.players import LanePlayer
from arena.rules.registry import GAMES
from arena.rules.text import printable
from arena.rules.values import Rules, Source
from arena.sandbox import wire
from arena.sandbox.errors import InfrastructureError
from arena.sandbox.guards import announce, describe_gaps, missing_from
from arena.sandbox.limits import MOST_THREADS, Limits
from arena.sandbox.players import RemoteAdversary, RemoteLearner
from arena.sandbox.supervision import LONGEST_REPORT, Ended, Ending, Supervisor

FRAME = re.compile(r'File "(.*)", line (\d{1,9}) in (.*)')
ARRAY_MARKS = b"\xc7\xc8\xc9\xd8\xc0"
"""msgpack starts an array extension, or None, with one of these bytes."""
GARBLED = "the plugin garbled its messages to the referee"


@dataclass(frozen=True)
class _Probed:
    profile: PluginProfile | None = None
    unfit: NoStrategy | None = None


class SandboxFactory(PlayerFactory):
    """Makes a plugin's players in one child process, which lasts for one match.

    Args:
        code: The plugin's files.
        profile: What an earlier `probe` found out about the plugin. Without it, only `probe` works.
        limits: What the child may use.
    """

    def __init__(self, code: PluginSource, profile: PluginProfile | None, limits: Limits) -> None:
        self.name, self.code, self.profile, self.limits = code.name, code, profile, limits
        self.origin = profile.origin if profile else SourceLocation(self._filenames(*code.entries))
        self.rules: Rules | None = None
        self.round = 0
        self.machine_failure: InfrastructureError | None = None

    def __enter__(self) -> Self:
        self.child = Supervisor(self.limits)
        try:
            announce(describe_gaps(missing_from(self.child.process.guards)), self.limits)
            self.child.receive(LONGEST_REPORT)  # The child says that it has started.
            self.send("load", [pack(self.code)])
            self.child.receive(LONGEST_REPORT)
        except BaseException as error:
            self.child.close()
            if isinstance(error, Ended):
                said = [line for line in self.output.splitlines() if line[:1].strip()]
                cause = said[-1] if said else "it was killed"
                raise InfrastructureError(f"the sandbox did not start ({cause})") from None
            raise
        self.guards = ("time", *self.child.process.guards)
        self.restart_clock()
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """End the child. A failure of the machine is raised again, in place of any forfeit it
        caused.
        """
        self.child.close()
        if self.machine_failure and not isinstance(error, KeyboardInterrupt):
            raise self.machine_failure from None

    @property
    def output(self) -> str:  # type: ignore[override]
        return self.child.output

    def restart_clock(self) -> None:
        self.child.restart_clock(self.limits)

    def seconds_used(self) -> float:
        clock, limits = self.child.clock, self.limits
        slept = clock.waited["idle"] / limits.idle_seconds * limits.seconds
        return max(self.child.process.usage().cpu - clock.first_cpu, slept)

    def probe(self) -> PluginProfile | NoStrategy:
        """Load the plugin in the child, and return its profile or the reason why it cannot play."""
        try:
            found: _Probed = self.ask("probe", [], _Probed)
        except Forfeit as forfeit:
            forfeit.status = "load-error" if forfeit.status == "crashed" else forfeit.status
            raise
        if unfit := found.unfit:
            return replace(
                unfit, cause=_safe_line(unfit.cause), file=unfit.file and _safe_line(unfit.file)
            )
        profile = found.profile
        if not (
            profile
            and profile.game in GAMES
            and self.code.role in (None, profile.role)
            and profile.entry in self.code.files
            and {file for file, _ in profile.origin.methods.values()} <= {*self.origin.files}
        ):
            raise self.origin.forfeit("load-error", GARBLED, "import")
        origin = replace(profile.origin, files=self._filenames(profile.entry))
        return replace(profile, origin=origin)

    def supports(self, rules: Rules) -> bool:
        return bool(self.ask("supports", [pack(rules)], bool))

    def source(self, rules: Rules, seed: int) -> Source | None:
        source: Source | None = self.ask("source", [pack(rules), str(seed)], Source | None, 1 << 25)
        return source

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        assert self.profile
        self.round = 0
        rules = None if batch.rules is self.rules else pack(batch.rules)
        self.rules = batch.rules
        arguments = [rules, batch.lanes, batch.lanes_elsewhere, str(seed)]
        declared = self.ask("start", arguments, dict[str, bool])
        remote = RemoteLearner if self.profile.role == "learner" else RemoteAdversary
        player = remote(self, self.profile, batch, seed)
        for name in wire.DECLARED:
            setattr(player, name, declared.get(name, False))
        return player

    def ask(self, method: str, arguments: list[Any], kind: Any, room: int = 0) -> Any:
        """Call a method of the child's `Responder`, and wait for its answer."""
        self.send(method, arguments)
        return self.receive(method, kind, room)

    def send(self, method: str, arguments: list[Any], y: Any = None, draw: Any = None) -> None:
        """Start a method of the child's `Responder`.

        `y` and `draw` are those of the round before, if the player has yet to hear them.
        """
        self.child.send((method, y, draw, arguments))

    def receive(self, method: str, kind: Any, room: int) -> Any:
        """Return the answer to the question that was sent last.

        Args:
            method: The method that was called, on which a failure is blamed.
            kind: The type that the answer must have.
            room: About how many bytes the answer may take.

        Raises:
            Forfeit: The plugin failed, or its answer was not of this kind.
            InfrastructureError: Something outside killed or stopped the child.
        """
        try:
            mark, body = self.child.receive(room + LONGEST_REPORT)
        except Ended as ended:
            if ended.how in ("killed", "stopped"):
                self.machine_failure = InfrastructureError(
                    f"the process of {self.name} was {ended.how} from outside"
                )
            raise self.machine_failure or self._post_mortem(ended, method) from None
        try:
            if mark != wire.ANSWER:
                raise self._vetted(unpack(body, Forfeit), late=mark == wire.LATE_FAILURE)
            if kind is not np.ndarray:
                return unpack(body, kind)
            if body[0] in ARRAY_MARKS:  # Nested lists of this length could fill the memory.
                return unpack(body)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            pass
        except msgspec.MsgspecError:
            pass
        raise self.origin.forfeit("crashed", GARBLED, method)

    def _filenames(self, *first: str) -> tuple[str, ...]:
        files = self.code.files
        return (*first, *(name for path in files for name in cells_of(path, files[path])))

    def _vetted(self, told: Forfeit, late: bool) -> Forfeit:
        """Rebuild a forfeit that the child reported, with its text and numbers made safe."""
        status: Status = "crashed" if told.status == "ok" else told.status
        cause = self._out_of("memory") if status == "memory" else _safe_line(told.cause)
        trace = printable(told.trace[-LONGEST_TRACE:], "\n")
        file = told.file and _safe_line(told.file)
        line = told.line if 0 < (told.line or 0) < 1 << 31 else None
        vetted = Forfeit(status, cause, file, line, self._round(late), trace=trace)
        method, exception = (text and _safe_line(text) for text in (told.method, told.exception))
        return replace(vetted, method=method, exception=exception, returned=told.returned)

    def _post_mortem(self, ended: Ended, method: str) -> Forfeit:
        """Build the forfeit of a child that could not report, from the stack that it left."""
        frames = FRAME.findall(ended.last_words)
        late = any(function == "catch_up" for _, _, function in frames)
        status: Status = "crashed"
        if ended.how == "threads":
            cause = f"it started more than the {MOST_THREADS} threads that a plugin may have"
        elif ended.how != "crashed":
            status = "memory" if ended.how == "memory" else "timeout"
            cause = self._out_of(ended.how)
        elif fatal := re.match(
            r"(?:Fatal Python error|Windows fatal exception): (.*)", ended.last_words
        ):
            cause = f"the plugin's process ended: {_safe_line(fatal[1].strip())}"
        else:
            cause = GARBLED if ended.last_words else "the plugin's process ended"
        forfeit = self.origin.forfeit(status, cause, "update" if late else method)
        forfeit.round = self._round(late)
        own = {p.encode("ascii", "backslashreplace").decode(): p for p in self.origin.files}
        for file, line, _ in frames:
            if file in own:
                forfeit.file, forfeit.line = PurePath(own[file]).name, int(line)
                break
        return forfeit

    def _round(self, late: bool) -> int | None:
        return self.round if late and self.round else None

    def _out_of(self, how: Ending) -> str:
        if how == "idle":
            seconds = self.limits.idle_seconds
            return f"still sleeping or waiting after {seconds:g} s (the backstop of --time-limit)"
        if how == "memory":
            return f"it needed more than {self.limits.megabytes:,} MB of memory (--memory-limit)"
        return f"still running after {self.limits.seconds:g} s of CPU time (--time-limit)"


def _safe_line(text: str) -> str:
    return printable(text[: 2 * LONGEST_CAUSE])

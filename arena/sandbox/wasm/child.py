"""Runs inside Pyodide: prepares the snapshot, and adapts the native child to WebAssembly."""

import compileall
import gc
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.machinery import ModuleSpec
from py_compile import PycInvalidationMode
from types import FrameType, ModuleType
from typing import Any, NoReturn

from arena.rules.registry import GAMES
from arena.sandbox import child, wire

HABITUAL = ("collections", "dataclasses", "decimal", "fractions", "json", "traceback", "bisect")
"""Without bytecode for the standard library, each child would compile these anew."""
DRAWING = ("matplotlib", "seaborn")
"""These libraries do nothing here, since what a native child draws is never seen either."""
ABSENT = (*DRAWING, "pandas", "scipy", "sklearn", "tqdm")
"""Libraries that students import out of habit, and that this Python lacks."""
NAP = 0.2


def prepare() -> None:
    """Import all that a child needs. The snapshot is taken when this returns."""
    for name in (*child.PRELOADED, *HABITUAL, "encodings.unicode_escape"):
        import_module(name)
    with warnings.catch_warnings(action="ignore"):  # The arena has warned of a broken game.
        len(GAMES)
    unchecked = PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir("/packages/arena/arena_strategies", quiet=2, invalidation_mode=unchecked)
    sys.meta_path.append(AbsentLibraries())
    gc.collect()
    gc.freeze()


def main(wait: Callable[[float], object]) -> NoReturn:
    """Answer the referee. `wait` blocks for so many milliseconds, and uses no CPU."""
    questions, answers = child.take_streams()

    def report_stack(_: object, frame: FrameType | None) -> None:
        """Send the stack if a plugin is running, since no signal from outside can ask for it."""
        lines: list[str] = []
        in_plugin = False
        while frame:
            code = frame.f_code
            in_plugin = in_plugin or "__plugin_path__" in frame.f_globals
            if len(lines) < 100:
                lines.append(f'File "{code.co_filename}", line {frame.f_lineno} in {code.co_name}')
            frame = frame.f_back
        if in_plugin:
            body = "\n".join(lines).encode("ascii", "backslashreplace")
            os.write(answers, wire.HEADER.pack(len(body), wire.STACK) + body)

    def sleep(seconds: float) -> None:
        """Sleep without using the CPU. Pyodide's own `sleep` spins, which would be charged."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            wait(1000 * min(left, NAP))
            if left > NAP:
                report_stack(None, sys._getframe())

    time.sleep = sleep  # type: ignore[assignment]
    signal.signal(signal.SIGALRM, report_stack)
    child.serve(questions, answers)


class AbsentLibraries:
    """An import finder under which an absent library fails when it is used, not when imported."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Claim the modules of the absent libraries, and leave all others alone."""
        if name.partition(".")[0] not in ABSENT:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        """Return the placeholder that stands for a module."""
        return Placeholder(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Do nothing, since a placeholder has no code."""


class Placeholder(ModuleType):
    """Stands for an absent library, and for every name in it."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Placeholder(f"{self.__name__}.{name}")

    def _use(self, *arguments: object, **keywords: object) -> Any:
        if self.__name__.startswith(DRAWING):
            return self
        raise ImportError(
            f"{self.__name__} is not in the WebAssembly sandbox, which has only NumPy; "
            "it needs --sandbox native"
        )

    __call__ = __getitem__ = __setitem__ = __mro_entries__ = _use

    def __iter__(self) -> Iterator[Any]:
        """Yield two values, so that `figure, axes = plt.subplots()` works."""
        return iter([self._use()] * 2)

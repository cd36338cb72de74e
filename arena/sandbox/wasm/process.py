"""Starts a child that is Python in WebAssembly, inside a Deno that has no permissions."""

import subprocess
from dataclasses import replace
from pathlib import Path
from subprocess import PIPE

from arena.sandbox.launch import GUARDS, Usage, start_detached
from arena.sandbox.spawned import Spawned
from arena.sandbox.wasm.deno import OFFLINE, offline_environment, require_deno
from arena.sandbox.wasm.snapshot import snapshot_folder

SLOWDOWN = 10
"""This many seconds of CPU time in WebAssembly are charged as one second."""
WARM_UP = 3.0
"""The CPU seconds that go uncharged, since V8 compiles Python's own code while the plugin plays."""
PYTHON_MEGABYTES = 64
"""About how much of WebAssembly's memory Python and NumPy take before a plugin is loaded."""
DENO_MEGABYTES = 400
"""Room for Deno itself, the runtime's files and the machine code that it compiles."""
V8_FLAGS = ("--disallow-code-generation-from-strings", "--stack-size=3000")
"""A plugin cannot make JavaScript out of text, and has about a native Python's room to recurse."""
PAGES_PER_MEGABYTE, MOST_PAGES = 16, 1 << 16


def start_deno(script: Path, megabytes: int) -> subprocess.Popen[bytes]:
    """Run a script in Deno, which may read only the snapshot's folder, until it gives that up."""
    pages = min(MOST_PAGES, (megabytes + PYTHON_MEGABYTES) * PAGES_PER_MEGABYTE)
    engine = ",".join([*V8_FLAGS, f"--wasm-max-mem-pages={pages}"])
    command = [require_deno(), "run", *OFFLINE, "--allow-read=.", f"--v8-flags={engine}"]
    folder = snapshot_folder()
    streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    return start_detached([*command, str(script)], offline_environment(folder), folder, **streams)


class WasmProcess(Spawned):
    """A child in WebAssembly, which has every guard on every system."""

    guards = GUARDS
    spare_seconds = WARM_UP / SLOWDOWN
    own_megabytes = PYTHON_MEGABYTES + DENO_MEGABYTES

    def start(self, megabytes: int) -> subprocess.Popen[bytes]:
        return start_deno(Path("child.mjs"), megabytes)

    def usage(self) -> Usage:
        """Return the usage at a native child's scale. Deno's own threads are not counted."""
        usage = super().usage()
        return replace(usage, cpu=usage.cpu / SLOWDOWN, threads=1)

    def demand_stack(self) -> None:
        """Do nothing, since this child sends its stack without being asked."""

"""The parts that come from other projects, fetched by name through pip and npm, and cached."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path

from arena.rules.errors import UsageError

WEB = files("arena_assets") / "web"
FOR_PYODIDE = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
LONGEST_WAIT = 900
"""How many seconds pip, npm or Node may take."""


class Part(Struct, frozen=True):
    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    @property
    def path(self) -> Path:
        """Where it is cached."""
        return user_cache_path("regret-arena", appauthor=False) / "site" / self.sha256

    @property
    def cached(self) -> bool:
        return self.path.is_file() and sha256(self.path.read_bytes()).hexdigest() == self.sha256


class Pins(Struct, frozen=True):
    runtime: Part
    wheels: list[Part]
    editor: list[Part]


def pins() -> Pins:
    return msgspec.toml.decode((WEB / "site" / "parts.toml").read_bytes(), type=Pins)


def fetch_packages(parts: Sequence[Part]) -> None:
    """Put these packages of npm into the cache."""
    if missing := [part for part in parts if not part.cached]:
        names = [f"{part.name}@{part.version}" for part in missing]
        _fetch(
            "npm",
            [node_tool("npm"), "pack", "--ignore-scripts", *names],
            missing,
            "--pack-destination",
        )


def fetch_wheels(parts: Sequence[Part]) -> None:
    """Put the wheels of these packages for Pyodide into the cache."""
    if missing := [part for part in parts if not part.cached]:
        if find_spec("pip") is None:
            raise UsageError("the site needs pip to fetch NumPy; run `python -m ensurepip` first")
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        names = [f"{part.name}=={part.version}" for part in missing]
        _fetch("pip", [*pip, *FOR_PYODIDE, *names], missing, "--dest")


def node_tool(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise UsageError(f"building the site needs {name}, which is not on PATH; install Node.js")


def run(command: Sequence[str], failure: str, way_out: str) -> None:
    """Run a tool quietly. If it fails, the error quotes the line in which it says why."""
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=LONGEST_WAIT
        )
    except subprocess.TimeoutExpired:
        raise UsageError(f"{failure} within {LONGEST_WAIT} s; {way_out}") from None
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if "error" in line.lower()]
        cause = errors[0].strip()[:200] if errors else f"exit status {done.returncode}"
        raise UsageError(f"{failure} ({cause}); {way_out}")


def _fetch(tool: str, command: list[str], wanted: list[Part], destination_flag: str) -> None:
    cache = wanted[0].path.parent
    cache.mkdir(parents=True, exist_ok=True)
    listed = str(wanted[0]) if len(wanted) == 1 else f"{wanted[0]} and {len(wanted) - 1} more"
    way_out = f"check the network and {tool}'s registry setting, and run this again"
    with TemporaryDirectory(dir=cache) as folder:
        run([*command, destination_flag, folder], f"{tool} could not fetch {listed}", way_out)
        fetched = {sha256(file.read_bytes()).hexdigest(): file for file in Path(folder).iterdir()}
        for part in wanted:
            if part.sha256 not in fetched:
                raise UsageError(f"{tool} fetched a {part} that is not the pinned file; {way_out}")
            fetched[part.sha256].replace(part.path)

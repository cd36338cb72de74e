"""Fetches the parts that come from other projects, through pip or Deno, and checks their hashes."""

import os
import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path
from rich import progress
from rich.console import Console

from arena.sandbox.errors import SandboxUnavailable
from arena.sandbox.wasm.deno import QUIET, require_deno, run_tool

ASSETS = files("arena_assets") / "wasm"
FOR_PYODIDE = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")

Files = dict[str, bytes]


def cache_folder() -> Path:
    """Return the user's folder for fetched parts and for snapshots."""
    return user_cache_path("regret-arena", appauthor=False)


class Part(Struct, frozen=True):
    """One pinned package. The subclasses say how it is fetched and read."""

    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    @property
    def path(self) -> Path:
        """Where the part is cached."""
        return cache_folder() / "parts" / self.sha256

    @property
    def cached(self) -> bool:
        """True if the part is in the cache, and undamaged."""
        return self.path.is_file() and sha256(self.path.read_bytes()).hexdigest() == self.sha256

    def files(self) -> Files:
        """Return the cached part's files, by their paths inside it."""
        raise NotImplementedError

    def download(self, folder: Path) -> bytes:
        """Fetch the part by way of an empty folder, and return the bytes that `sha256` pins."""
        raise NotImplementedError

    def _run(self, tool: str, command: list[str], folder: Path, **variables: str) -> None:
        way_out = f"check the network and {tool}'s registry setting, and run this again"
        run_tool(command, folder, {**os.environ, **variables}, f"could not fetch {self}", way_out)


class Wheel(Part, frozen=True):
    """A Python package that was built for Pyodide."""

    def files(self) -> Files:
        with zipfile.ZipFile(self.path) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist() if not name.endswith("/")}

    def download(self, folder: Path) -> bytes:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        self._run("pip", [*pip, *FOR_PYODIDE, f"{self.name}=={self.version}"], folder)
        return b"".join(file.read_bytes() for file in folder.glob("*.whl"))


class NpmPackage(Part, frozen=True):
    """A package of npm. Deno keeps no tarball, so the pin is on its sorted files, as msgpack."""

    def files(self) -> Files:
        return msgspec.msgpack.decode(self.path.read_bytes(), type=Files)

    def download(self, folder: Path) -> bytes:
        spec = f"npm:{self.name}@{self.version}"
        command = [require_deno(), "cache", "--no-config", "--no-lock", spec]
        # The system's certificates are needed behind a university's or a company's proxy.
        trust = os.environ.get("DENO_TLS_CA_STORE", "system,mozilla")
        self._run("npm", command, folder, **QUIET, DENO_DIR=str(folder), DENO_TLS_CA_STORE=trust)
        found = {
            file.relative_to(root).as_posix(): file.read_bytes()
            for root in folder.glob(f"npm/**/{self.name}/{self.version}")
            for file in root.rglob("*")
            if file.is_file()
        }
        return msgspec.msgpack.encode(found, order="sorted")


class Pins(Struct, frozen=True):
    """The version and the hash of every part, as `parts.toml` lists them."""

    runtime: NpmPackage
    wheels: list[Wheel]
    editor: list[NpmPackage]
    """The parts of the code editor, which only the static site needs."""


def pins() -> Pins:
    """Read the pins that ship with the arena."""
    return msgspec.toml.decode((ASSETS / "parts.toml").read_bytes(), type=Pins)


@contextmanager
def progress_bar(steps: int) -> Iterator[Callable[[str], None]]:
    """Yield a function to call as each step starts. A log gets a line in place of the bar."""
    console = Console(stderr=True, markup=False, highlight=False)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn())
    with progress.Progress(
        *columns,
        progress.TextColumn("{task.description}", markup=False),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("", total=steps, completed=-1)

        def begin(step: str) -> None:
            bar.update(task, description=step, advance=1, refresh=True)
            if not console.is_terminal:
                console.print(f"{step}...", soft_wrap=True)

        yield begin


def fetch(parts: Sequence[Part]) -> None:
    """Download into the cache each part that is missing from it or damaged."""
    if not (missing := [part for part in parts if not part.cached]):
        return
    cache = missing[0].path.parent
    cache.mkdir(parents=True, exist_ok=True)
    with progress_bar(len(missing)) as begin:
        for part in missing:
            begin(f"Fetching {part}")
            with TemporaryDirectory(dir=cache) as folder:
                content = part.download(Path(folder))
                if sha256(content).hexdigest() != part.sha256:
                    raise SandboxUnavailable(
                        f"the registry sent a {part} that is not the pinned one; "
                        "check its setting in pip or npm, and run this again"
                    )
                (checked := Path(folder, "checked")).write_bytes(content)
                checked.replace(part.path)

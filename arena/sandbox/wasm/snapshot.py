"""Builds the cached folder from which every WebAssembly child starts, with NumPy already loaded."""

import os
import shutil
import threading
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from arena.sandbox.libraries import GROUPS, Packages
from arena.sandbox.wasm import pyodide
from arena.sandbox.wasm.deno import require_deno
from arena.sandbox.wasm.parts import Files, cache_folder, fetch, pins, progress_bar

UNUSED_FOLDERS = ("arena/cli/", "arena/window/", "arena/web/")
KEPT_SECONDS = 7 * 24 * 3600
"""Another version's snapshot is deleted once nothing has used it for this long."""

_lock = threading.Lock()


def snapshot_folder() -> Path:
    """Return the folder of this arena's snapshot. The first call fetches the runtime
    and builds it.
    """
    require_deno()
    with _lock:
        folder = cache_folder() / "snapshots" / _digest()
        if not folder.is_dir():
            _build(folder)
        with suppress(OSError):  # A cache may be shared, and read-only.
            os.utime(folder)
        return folder


def _build(folder: Path) -> None:
    pinned = pins()
    fetch([pinned.runtime, *pinned.wheels])
    folder.parent.mkdir(parents=True, exist_ok=True)
    for other in folder.parent.iterdir():
        with suppress(OSError):
            if other.stat().st_mtime < time.time() - KEPT_SECONDS:
                shutil.rmtree(other)
    with progress_bar(1) as begin, TemporaryDirectory(dir=folder.parent) as scratch:
        begin("Preparing the WebAssembly sandbox, once for this version of the arena")
        (draft := Path(scratch, "draft")).mkdir()
        packages = pyodide.libraries(pinned) | _own_files()
        pyodide.prepare(draft, pinned, packages, "arena.sandbox.wasm.child", pyodide.LINKED)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another process has finished first.
                raise


@cache
def _digest() -> str:
    ingredients = [pins(), pyodide.scripts(), _own_files()]
    return sha256(msgspec.msgpack.encode(ingredients, order="sorted")).hexdigest()[:16]


def _own_files() -> Files:
    """Collect the arena's packages, those that add games or strategies, and their entry points."""
    found = {}
    for spec in filter(None, Packages().specs.values()):
        if spec.submodule_search_locations is None and spec.origin:
            found[Path(spec.origin).name] = Path(spec.origin).read_bytes()
        for root in map(Path, spec.submodule_search_locations or ()):
            for file in root.rglob("*"):
                path = f"{spec.name}/{file.relative_to(root).as_posix()}"
                wanted = pyodide.is_used(path) and not path.startswith(UNUSED_FOLDERS)
                if wanted and "__pycache__" not in path and file.is_file():
                    found[path] = file.read_bytes()
    for dist in (point.dist for group in GROUPS for point in entry_points(group=group)):
        if dist:
            about = f"{dist.name.replace('-', '_')}-{dist.version}.dist-info"
            found[f"{about}/METADATA"] = f"Name: {dist.name}\nVersion: {dist.version}\n".encode()
            found[f"{about}/entry_points.txt"] = (dist.read_text("entry_points.txt") or "").encode()
    return {f"arena/{path}": content for path, content in found.items()}

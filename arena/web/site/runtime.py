"""Packs what a browser needs to run Python: Pyodide, its libraries and the arena."""

import gzip
import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.classroom.autograder.wheel import own_wheel
from arena.sandbox.wasm import pyodide
from arena.sandbox.wasm.parts import Files, Pins

UNUSED_FOLDERS = (
    *("arena/cli/", "arena/window/", "arena/web/site/", "arena/web/server/"),
    *("arena/sandbox/wasm/", "arena_assets/wasm/"),
)


def downloads(pins: Pins) -> Files:
    """Return each file that the worker starts from, gzipped, by the worker's name for it.

    The files are compressed here because a plain file host will not do it.
    """
    runtime = pins.runtime.files()
    packages = pyodide.libraries(pins)
    for path, content in _unzipped(own_wheel()[1]).items():
        if pyodide.is_used(path) and not path.startswith(UNUSED_FOLDERS) and not _is_board(path):
            packages[f"arena/{path}"] = content
    for path, content in _unzipped(runtime["python_stdlib.zip"]).items():
        packages[f"stdlib/{path}"] = content
    # Compiling is most of the time that a start takes, and only Pyodide's own Python can do it.
    with TemporaryDirectory() as folder:
        compiled = pyodide.prepare(Path(folder), pins, packages, "arena.web.browser.precompile")
    contents = {
        "loader": runtime["pyodide.mjs"],
        "glue": runtime["pyodide.asm.mjs"],
        "lock": runtime["pyodide-lock.json"],
        "python": runtime["pyodide.asm.wasm"],
        "steps": pyodide.scripts()["start.mjs"],
        "linked": json.dumps(pyodide.LINKED).encode(),
        "stdlib": _stored(compiled, "stdlib/"),
        "libraries": _image(compiled, "libraries/"),
        "arena": _image(compiled, "arena/"),
    }
    return {name: gzip.compress(content, 6, mtime=0) for name, content in contents.items()}


def _is_board(path: str) -> bool:
    """Say whether a file draws a game in the window, which the site does not have."""
    return path.startswith("arena/games/") and path.endswith("board.py")


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _image(files: Mapping[str, bytes], folder: str) -> bytes:
    return pyodide.pack_image(
        {path: files[path] for path in sorted(files) if path.startswith(folder)}
    )


def _stored(files: Mapping[str, bytes], folder: str) -> bytes:
    """Return one folder as a ZIP: uncompressed, as gzip does better, and undated, to be
    repeatable.
    """
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(path for path in files if path.startswith(folder)):
            archive.writestr(zipfile.ZipInfo(path.removeprefix(folder)), files[path])
    return buffer.getvalue()

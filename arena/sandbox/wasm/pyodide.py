"""Lays out a folder from which Deno starts Pyodide, and runs the arena's code there."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from arena.sandbox.wasm.deno import OFFLINE, offline_environment, require_deno, run_tool
from arena.sandbox.wasm.parts import ASSETS, Files, Pins

RUNTIME = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("pyodide-lock.json", "python_stdlib.zip"),
)
UNUSED_FOLDERS = ("numpy/f2py/", "numpy/_core/include/", "numpy/random/_examples/")
UNUSED_SUFFIXES = (".pyi", ".pxd", ".a", ".js", ".mjs", ".css", ".html")
IMAGE = "packages.bin"
EXTENSIONS = (
    *("numpy/_core/_multiarray_umath", "numpy/linalg/_umath_linalg", "msgspec/_core"),
    *("numpy/random/bit_generator", "numpy/random/_common", "numpy/random/_bounded_integers"),
    *("numpy/random/_generator", "numpy/random/mtrand", "numpy/random/_mt19937"),
    *("numpy/random/_pcg64", "numpy/random/_philox", "numpy/random/_sfc64"),
)
"""The extension modules that are imported before a snapshot is taken."""
LINKED = [f"libraries/{name}.cpython-314-wasm32-emscripten.so" for name in EXTENSIONS]


def is_used(path: str) -> bool:
    """Return whether Python could need this file of a package while it runs."""
    if "tests" in PurePosixPath(path).parts:
        return False
    return not path.startswith(UNUSED_FOLDERS) and not path.endswith(UNUSED_SUFFIXES)


def libraries(pins: Pins) -> Files:
    """Return the files of the pinned wheels, by their paths under /packages."""
    inside = (item for wheel in pins.wheels for item in wheel.files().items())
    return {f"libraries/{path}": content for path, content in inside if is_used(path)}


def scripts() -> Files:
    """Return the JavaScript files that start Pyodide, by their names."""
    return {file.name: file.read_bytes() for file in ASSETS.iterdir() if file.name.endswith(".mjs")}


def prepare(
    folder: Path, pins: Pins, packages: Files, module: str, linked: Sequence[str] = ()
) -> Files:
    """Call a module's `prepare()` in Pyodide, and return the files that it leaves in /packages.

    Args:
        folder: An empty folder, which gets all that Deno needs to start this Python again.
        pins: The parts to use, which must have been fetched.
        packages: The files for /packages. Python imports from its folders `arena` and `libraries`.
        module: The name of the module.
        linked: The extension modules that `module` imports. With these, Python's memory is saved
            too.
    """
    runtime = pins.runtime.files()
    laid_out = {name: runtime[name] for name in RUNTIME} | scripts()
    laid_out |= {IMAGE: pack_image(packages), "linked.json": json.dumps(linked).encode()}
    for name, content in laid_out.items():
        (folder / name).write_bytes(content)
    command = [require_deno(), "run", *OFFLINE, "--allow-read=.", "--allow-write=.", "prepare.mjs"]
    command += [module, "snapshot"] if linked else [module]
    way_out = 'upgrade Deno with pip install --upgrade ".[wasm]" deno'
    run_tool(command, folder, offline_environment(folder), "Pyodide failed under Deno", way_out)
    return _unpack_image((folder / IMAGE).read_bytes())


def pack_image(files: Mapping[str, bytes]) -> bytes:
    """Join many files into one, in the format that assets/wasm/start.mjs describes."""
    index = json.dumps([(path, len(content)) for path, content in files.items()]).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *files.values()])


def _unpack_image(image: bytes) -> Files:
    start = 4 + int.from_bytes(image[:4], "little")
    files = {}
    for path, size in json.loads(image[4:start]):
        files[path] = image[start : start + size]
        start += size
    return files

"""What a visitor's browser runs Python with: Pyodide, its libraries and the arena, compressed."""

import gzip
import io
import shutil
import tarfile
import zipfile
from collections.abc import Mapping
from importlib.resources import as_file
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from arena.classroom.wheel import own_wheel
from arena.web.site.parts import WEB, Part, Pins, node_tool, run

UNUSED_FOLDERS = (
    *("arena/cli/", "arena/window/", "arena/web/site/", "arena/web/live/"),
    *("numpy/f2py/", "numpy/_core/include/", "numpy/random/_examples/"),
)
UNUSED_SUFFIXES = (".pyi", ".pxd", ".a", ".js", ".css", ".html")


def unpacked(package: Part) -> dict[str, bytes]:
    """The files of a cached npm package, by their paths inside it."""
    with tarfile.open(package.path) as archive:
        return {
            member.name.partition("/")[2]: file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def downloads(pins: Pins) -> dict[str, bytes]:
    """Each file that the worker starts from, by the name that it knows it by, gzipped.

    They are compressed here because a plain file host will not do it.
    """
    pyodide = unpacked(pins.runtime)
    with TemporaryDirectory() as folder:
        stage = Path(folder)
        for name, content in pyodide.items():
            (stage / name).write_bytes(content)
        _install(io.BytesIO(own_wheel()[1]), stage / "packages" / "arena")
        for wheel in pins.wheels:
            _install(wheel.path, stage / "packages" / "libraries")
        _precompile(stage)
        contents = {
            "loader": pyodide["pyodide.mjs"],
            "glue": pyodide["pyodide.asm.mjs"],
            "lock": pyodide["pyodide-lock.json"],
            "python": pyodide["pyodide.asm.wasm"],
            **{
                name: _stored(_files_in(stage / "packages" / name))
                for name in ("stdlib", "libraries", "arena")
            },
        }
    return {name: gzip.compress(content, 6, mtime=0) for name, content in contents.items()}


def _install(wheel: Path | io.BytesIO, folder: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if _used(name)])


def _used(name: str) -> bool:
    if "tests" in PurePosixPath(name).parts:
        return False
    return not name.startswith(UNUSED_FOLDERS) and not name.endswith(UNUSED_SUFFIXES)


def _precompile(stage: Path) -> None:
    """Compiling is most of the time that a start takes, and only Pyodide's own Python can do it."""
    shutil.unpack_archive(stage / "python_stdlib.zip", stage / "packages" / "stdlib")
    with as_file(WEB / "site" / "precompile.mjs") as script:
        command = [node_tool("node"), str(script), str(stage)]
        run(command, "Pyodide did not start under Node", "it needs Node.js 18 or later")


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _stored(members: Mapping[str, bytes]) -> bytes:
    """An uncompressed ZIP without dates: gzip does better on the whole, and builds repeat."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()

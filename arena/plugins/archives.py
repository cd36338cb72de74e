"""Reads the Python files of a folder or a ZIP into memory. Nothing is unpacked onto the disk."""

import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PureWindowsPath

from arena.plugins.notebooks import UnreadableNotebook, as_script, is_notebook
from arena.rules.errors import UsageError
from arena.rules.text import encodable

MB = 1 << 20
LARGEST_FILE, LARGEST_NOTEBOOK = 4 * MB, 48 * MB
MOST_BYTES, MOST_FILES = 512 * MB, 50_000
MOST_NESTED_BYTES, MOST_NESTED_FILES = 64 * MB, 2_000
DEEPEST = 3
"""This is how deep ZIPs may lie within ZIPs."""

CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules"}
VENV = {"pyvenv.cfg", "bin", "include", "lib", "lib64", "share", "etc", "Include", "Lib", "Scripts"}
"""The names that belong to a virtual environment if they stand beside a `pyvenv.cfg`."""
UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


class Archive(dict[str, bytes]):
    """Python files by relative path. What `ada.zip` holds lies under `ada.zip/`."""

    def __init__(self) -> None:
        self.spoiled: dict[str, str] = {}
        """Each file or nested ZIP that could not be read, and why."""
        self.others: list[str] = []
        """The files that are not Python."""


@dataclass(frozen=True)
class _Member:
    """A file in a folder or a ZIP, which is not read until it is needed."""

    path: str
    size: int
    read: Callable[[], bytes]


class _Refused(ValueError):
    """Raised with the reason why a file or an archive is not read."""


@dataclass
class _Allowance:
    """Counts the bytes and files that have been read, up to a limit on each."""

    most_bytes: int
    most_files: int
    bytes: int = 0
    files: int = 0

    def spend(self, size: int) -> None:
        """Count one more file of this size, and refuse it if that passes a limit."""
        self.bytes += size
        self.files += 1
        if self.bytes > self.most_bytes:
            raise _Refused(f"it unpacks to more than {self.most_bytes // MB} MB; leave data out")
        if self.files > self.most_files:
            raise _Refused(f"it holds more than {self.most_files:,} files; leave data out")


def read_archive(folder_or_zip: str | os.PathLike[str]) -> Archive:
    """Read a folder or a ZIP. A bad file or ZIP inside it is only noted in `spoiled`."""
    path = Path(folder_or_zip)
    archive, whole = Archive(), _Allowance(MOST_BYTES, MOST_FILES)
    try:
        if path.is_dir():
            _gather(archive, _on_disk(path, whole), whole)
        else:
            with zipfile.ZipFile(path) as zipped:
                _gather(archive, _in_zip(zipped, whole), whole)
    except UNREADABLE as error:
        raise UsageError(f"{path}: {_reason(error)}") from None
    return archive


def read_file(path: Path) -> bytes:
    """Return the Python source in one script or notebook."""
    try:
        return _python(_Member(path.name, path.stat().st_size, path.read_bytes))
    except UNREADABLE as error:
        raise UsageError(f"{path}: {_reason(error)}") from None


def is_python(path: str) -> bool:
    """Return whether a file's name is that of a script or a notebook."""
    return path.lower().endswith((".py", ".ipynb"))


def tidy_name(name: str) -> str:
    """Return a file's name with composed accents, which macOS stores apart from their letters."""
    return unicodedata.normalize("NFC", encodable(name))


def _gather(archive: Archive, members: list[_Member], whole: _Allowance) -> None:
    for member in members:
        part = Archive()
        try:
            _add(part, member, _Allowance(MOST_NESTED_BYTES, MOST_NESTED_FILES), depth=1)
        except UNREADABLE as error:
            archive.spoiled[member.path] = _reason(error)
            continue
        for path, source in part.items():
            if path != member.path:
                whole.spend(len(source))
        archive.update(part)
        # An empty ZIP is listed by its own name.
        archive.others += part.others if part or part.others else [member.path]


def _add(archive: Archive, member: _Member, allowance: _Allowance, depth: int) -> None:
    if is_python(member.path):
        archive[member.path] = _python(member)
    elif not member.path.lower().endswith(".zip"):
        archive.others.append(member.path)
    elif depth > DEEPEST:
        raise _Refused(f"it has ZIPs within ZIPs more than {DEEPEST} deep; zip the files once")
    elif member.size > MOST_NESTED_BYTES:
        raise _Refused(f"it is larger than {MOST_NESTED_BYTES // MB} MB; leave data out")
    else:
        with zipfile.ZipFile(BytesIO(member.read())) as zipped:
            for inner in _in_zip(zipped, allowance, f"{member.path}/"):
                _add(archive, inner, allowance, depth + 1)


def _python(member: _Member) -> bytes:
    if not is_notebook(member.path) and member.size > LARGEST_FILE:
        raise _Refused(f"a Python file may have at most {LARGEST_FILE // MB} MB")
    if member.size > LARGEST_NOTEBOOK:
        raise _Refused(
            f"a notebook may have at most {LARGEST_NOTEBOOK // MB} MB; clear its outputs"
        )
    return as_script(member.path, member.read())


def _on_disk(root: Path, allowance: _Allowance) -> list[_Member]:
    def walk(folder: Path) -> Iterator[_Member]:
        foreign = VENV if (folder / "pyvenv.cfg").exists() else ()
        for path in sorted(path for path in folder.iterdir() if path.name not in foreign):
            # A link inside a student's folder could point at a classmate's file.
            if _is_clutter(path.name) or (folder != root and path.is_symlink()):
                continue
            name = tidy_name(path.relative_to(root).as_posix())
            if path.is_file():
                size = path.stat().st_size
                allowance.spend(size if is_python(name) and size <= LARGEST_FILE else 0)
                yield _Member(name, size, path.read_bytes)
            elif not os.access(path, os.R_OK | os.X_OK):
                yield _Member(name, 0, path.read_bytes)
            elif path.is_dir():
                yield from walk(path)

    return list(walk(root))


def _in_zip(archive: zipfile.ZipFile, allowance: _Allowance, under: str = "") -> list[_Member]:
    named = {path_of(info): info for info in archive.infolist()}
    homes = [p.removesuffix("pyvenv.cfg") for p in named if f"/{p}".endswith("/pyvenv.cfg")]
    venvs = tuple(f"{home}{name}/" for home in homes[:100] for name in VENV)
    members = []
    for path, info in sorted(named.items()):
        folder = info.filename.endswith(("/", "\\"))
        if not (folder or f"{path}/".startswith(venvs) or any(map(_is_clutter, path.split("/")))):
            allowance.spend(info.file_size)
            members.append(_Member(under + path, info.file_size, partial(_unzip, archive, info)))
    return members


def path_of(info: zipfile.ZipInfo) -> str:
    """Return a ZIP member's path with forward slashes, unless it leads out of the ZIP."""
    name = info.filename
    if not info.flag_bits & 0x800:  # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    path = PureWindowsPath(name)  # This class knows both kinds of slash, and drives.
    if path.anchor or ".." in path.parts:
        raise _Refused(f"the path {name[:100]!r} leads out of the ZIP; zip the files again")
    return tidy_name(path.as_posix())


def _unzip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & 1:
        raise _Refused("it needs a password; zip the files without one")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile cannot stop the other methods at the size that the archive declares.
        raise _Refused("it is compressed in an unusual way; zip the files with Deflate")
    with archive.open(info) as file:
        return file.read(info.file_size)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def _reason(error: Exception) -> str:
    if isinstance(error, _Refused | UnreadableNotebook):
        return str(error)
    if isinstance(error, FileNotFoundError):
        return "no such file or folder"
    if isinstance(error, OSError) and error.filename:
        return f"it cannot be read ({error.strerror})"
    return "it is not a ZIP, or is damaged; zip or download it again"

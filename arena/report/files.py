"""Writes files in such a way that a failure leaves the earlier file as it was."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from arena.results.disk import cause_of, require_permission
from arena.rules.errors import UsageError


def check_writable(path: str | os.PathLike[str], in_use: Iterable[Any] = ()) -> Path:
    """Refuse a path that cannot be written, before the work that would fill it.

    Args:
        path: The file that will be written.
        in_use: The other paths that the command reads or writes. Empty ones are skipped.

    Returns:
        The path, with `~` expanded.
    """
    file = Path(path).expanduser()
    try:
        if file.resolve() in (Path(other).expanduser().resolve() for other in in_use if other):
            raise UsageError(f"{path}: this command uses that file already; name another")
        if file.is_dir():
            raise UsageError(f"{path}: this is a folder; name a file")
        if not file.parent.is_dir():
            raise UsageError(f"{path}: there is no folder {file.parent}; make it first")
        # A file is replaced by way of a draft beside it. A pipe or a device is written directly.
        require_permission(file, file if _is_special(file) else file.resolve().parent)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    return file


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield the path of a draft, which takes the file's place if the block ends without error."""
    file = check_writable(path)
    special = _is_special(file)
    draft = file if special else file.resolve().with_name(f".arena-{os.getpid()}{file.suffix}")
    try:
        yield draft
        if not special:
            draft.replace(file.resolve())
    except OSError as error:
        cause = cause_of(error)
        if os.name == "nt" and isinstance(error, PermissionError) and file.exists():
            cause = "another program, such as Excel, has it open; close it there, and try again"
        raise UsageError(f"{path}: not written: {cause}") from None
    finally:
        if not special:
            with suppress(OSError):
                draft.unlink()


def _is_special(file: Path) -> bool:
    """Return whether this is a pipe or a device, which cannot be replaced."""
    return file.exists() and not file.is_file()

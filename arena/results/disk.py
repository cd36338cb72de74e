"""Says why a file cannot be written, where the system's own message would mislead."""

import errno
import os
import sys
from pathlib import Path

from arena.rules.errors import UsageError


def require_permission(path: Path, *places: Path) -> None:
    """Refuse to write to `path` if it is read-only, or if one of these files or folders is."""
    for place in (path, *places):
        if place.exists() and not os.access(place, os.W_OK):
            what = "this file" if place == path else f"the folder {place}"
            raise UsageError(
                f"{path}: no permission to write to {what}; make it writable, or name another place"
            )


def size_limit() -> str | None:
    """Describe this process's limit on the size of a file, if it has one."""
    if sys.platform in ("win32", "emscripten"):
        return None
    import resource

    most = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    if most == resource.RLIM_INFINITY:
        return None
    return f"files are limited to {most:,} bytes here, and `ulimit -f` raises that"


def cause_of(error: OSError) -> str:
    """Return why a write failed, with the limit on a file's size if that is what stopped it."""
    cause = error.strerror or str(error)
    # Under a limit of nothing, `tempfile` finds no folder that takes its trial file.
    too_large = error.errno == errno.EFBIG or cause.startswith("No usable temporary directory")
    if too_large and (limit := size_limit()):
        return f"file too large ({limit})"
    return cause

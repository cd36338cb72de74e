"""The checks and the lock that every SQLite file of the arena needs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.rules.errors import UsageError

VERSION_BYTES, APPLICATION_ID_BYTES = slice(60, 64), slice(68, 72)
"""The places of `user_version` and `application_id` in the header of an SQLite file."""


class Locked(UsageError):
    """Another process is writing to the file."""


def check_format(path: Path, application_id: int, newest: int, if_foreign: str) -> None:
    """Refuse a file of another program, or of a later arena. A missing or empty file passes.

    The header is read directly, because SQLite would change a foreign file that has a journal.

    Args:
        path: The database.
        application_id: The number that marks this kind of file.
        newest: The highest `user_version` that this arena can read.
        if_foreign: The message for a file of another kind.
    """
    if not path.exists():
        return
    with path.open("rb") as file:
        header = file.read(APPLICATION_ID_BYTES.stop)
    if header and header[APPLICATION_ID_BYTES] != application_id.to_bytes(4):
        raise UsageError(f"{path}: {if_foreign}")
    if (version := int.from_bytes(header[VERSION_BYTES])) > newest:
        raise UsageError(
            f"{path}: its format, {version}, is newer than this arena's, {newest}; "
            "upgrade regret-arena to open it"
        )


@contextmanager
def only_writer(lock_file: Path, if_locked: str, patience: float = 0.2) -> Iterator[None]:
    """Keep other writers out, or raise `Locked`. The system releases a killed writer's lock.

    Args:
        lock_file: A file beside the data, which exists while the lock is held.
        if_locked: The message if another writer holds the lock.
        patience: The seconds to wait for that writer.
    """
    from filelock import FileLock, Timeout  # Commands that only read need not wait for the import.

    lock = FileLock(lock_file, timeout=patience, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise Locked(if_locked) from None
    try:
        yield
    finally:
        # Remove the file before releasing it, so that the next writer's file is never removed.
        with suppress(OSError):
            lock_file.unlink()
        lock.release()

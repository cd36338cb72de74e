"""The limits on the size of users' data, and the functions that read a file within them."""

import io
import zlib
from importlib import import_module
from pathlib import Path

import numpy as np

from arena.rules.arrays import Array
from arena.rules.errors import UsageError

MOST_BYTES = 256_000_000
MOST_ROWS = 5_000_000
MOST_COLUMNS = 100_001
MOST_CELLS = 50_000_000
MOST_SPARSE_FEATURES = 20_000_000
MOST_NONZEROS = 25_000_000
COMPRESSED = {".gz": "gzip", ".bz2": "bz2"}
"""The standard module that opens each kind of compressed file."""


def check_size(name: str, rows: int, columns: int = 1) -> None:
    """Refuse the table called `name` if it has too many rows, columns or cells."""
    _check(name, rows, MOST_ROWS, "rows")
    _check(name, columns, MOST_COLUMNS, "columns")
    _check(name, rows * columns, MOST_CELLS, f"cells (rows × {columns:,} columns)")


def check_sparse_size(name: str, rows: int, features: int, nonzeros: int) -> None:
    """Refuse the sparse data called `name` if it has too many rows, features or entries."""
    _check(name, rows, MOST_ROWS, "rows")
    _check(name, features, MOST_SPARSE_FEATURES, "sparse features")
    _check(name, nonzeros, MOST_NONZEROS, "values that are not zero")


def _check(name: str, count: int, most: int, what: str) -> None:
    if count > most:
        raise UsageError(f"{name}: past the limit of {most:,} {what}; use a part of it")


def read_text(path: Path, most_bytes: int | None = None, name: str = "") -> str:
    """Return a UTF-8 file's text, with every kind of line ending as a newline.

    Args:
        path: The file, which may be packed as `.gz` or `.bz2`.
        most_bytes: Its largest size, packed or unpacked. The default is the limit on data.
        name: What a refusal calls it, if not by the file's own name.
    """
    most, name = most_bytes or MOST_BYTES, name or path.name
    too_large = UsageError(f"{name}: larger than the limit of {most / 1e6:,.0f} MB; use a part")
    not_text = UsageError(f"{name}: it is not UTF-8 text; save it again as UTF-8")
    module = COMPRESSED.get(path.suffix.lower())
    try:
        if path.exists() and not path.is_file():
            raise UsageError(f"{path}: not a file")
        if path.stat().st_size > most:
            raise too_large
        opener = import_module(module) if module else io
        with opener.open(path, "rt", encoding="utf-8-sig") as file:
            # An unpacked file's size is not known beforehand.
            text: str = file.read(most + 1 if module else -1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "is damaged, or not packed as its name says"
        raise UsageError(f"{path}: {cause.lower()}") from None
    except UnicodeDecodeError:
        raise not_text from None
    if len(text) > most:
        raise too_large
    if "\0" in text:  # UTF-16 without a byte-order mark is valid UTF-8.
        raise not_text
    check_size(name, text.count("\n") - 1)
    return text


def read_array(path: Path) -> Array:
    """Return the array that `numpy.save` wrote. Pickled objects are refused."""
    try:
        if path.stat().st_size <= MOST_BYTES:
            return np.array(np.load(path, mmap_mode="r", allow_pickle=False))
    except OSError as error:
        raise UsageError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    except (ValueError, EOFError):
        message = f"{path.name}: not an array of numbers; write it with numpy.save"
        raise UsageError(message) from None
    raise UsageError(f"{path.name}: past the limit of {MOST_BYTES / 1e6:,.0f} MB")

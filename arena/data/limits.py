"""How much data may be brought, and reading a file within that."""

from pathlib import Path

from arena.rules.errors import UsageError

MOST_BYTES = 256_000_000
MOST_ROWS = 5_000_000
MOST_COLUMNS = 100_001
MOST_CELLS = 50_000_000


def check_size(name: str, rows: int, columns: int = 1) -> None:
    for count, most, what in (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, f"cells (rows × {columns:,} columns)"),
    ):
        if count > most:
            raise UsageError(f"{name}: past the limit of {most:,} {what}; use a part of it")


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with every kind of line ending as a newline."""
    try:
        if path.exists() and not path.is_file():
            raise UsageError(f"{path}: not a file")
        if (size := path.stat().st_size) > MOST_BYTES:
            sizes = f"{size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:,.0f} MB"
            raise UsageError(f"{path.name}: {sizes}; use a part")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UsageError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path.name}: not UTF-8 text; save it again as UTF-8") from None
    if "\0" in text:
        raise UsageError(f"{path.name}: not UTF-8 text; save it again as UTF-8")
    check_size(path.name, text.count("\n") - 1)
    return text

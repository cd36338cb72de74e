"""CSV files that a spreadsheet opens without running anything in them."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from os import PathLike

from arena.report.files import replacing
from arena.results.records import MatchRecord, Results

FORMULA_STARTS = ("=", "+", "-", "@")
INTERVAL = "_ci95"
MATCH_HEADER = [
    key + end
    for key in MatchRecord.__struct_fields__
    for end in (("_low", "_high") if key.endswith(INTERVAL) else ("",))
]


def write_csv(
    path: str | PathLike[str], header: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """None is an empty cell, and numbers keep every digit."""
    with replacing(path) as draft:
        writer = csv.writer(buffer := StringIO())
        writer.writerow(map(_inert, header))
        writer.writerows(map(_inert, row) for row in rows)
        text = buffer.getvalue()
        # Excel needs a byte-order mark to read accents, but scripts trip on a needless one.
        draft.write_bytes(text.encode("ascii" if text.isascii() else "utf-8-sig"))


def write_matches(results: Results, path: str | PathLike[str]) -> None:
    """A row for each match: its division, and then the JSON's keys, an interval in two columns."""
    matches = ((division, match) for division in results.divisions for match in division.matches)
    rows = ([division.name, *match_cells(match)] for division, match in matches)
    write_csv(path, ["division", *MATCH_HEADER], rows)


def match_cells(match: MatchRecord) -> Iterator[object]:
    for key in match.__struct_fields__:
        value = getattr(match, key)
        if key.endswith(INTERVAL):
            yield from value or (None, None)
        else:
            yield " ".join(value) if isinstance(value, tuple) else value


def _inert(cell: object) -> object:
    """An apostrophe in front keeps text that looks like a formula as text."""
    if not isinstance(cell, str):
        return cell
    risky = cell.lstrip().startswith(FORMULA_STARTS) or cell.startswith(("\t", "\r", "\n"))
    return "'" * risky + cell.encode(errors="replace").decode()

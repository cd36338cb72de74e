"""Writes CSV files that a spreadsheet opens without running anything in them."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from os import PathLike

from arena.report.files import replacing
from arena.results.records import MatchRecord, Results
from arena.rules.text import encodable

FORMULA_STARTS = ("=", "+", "-", "@")
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""Characters that would steer a terminal, or reorder a line, when the file is printed."""
INTERVAL = "_ci95"
KEYS = [key for key in MatchRecord.__struct_fields__ if key not in ("figures", "equilibrium")]
MATCH_HEADER = [
    key + end for key in KEYS for end in (("_low", "_high") if key.endswith(INTERVAL) else ("",))
]


def write_csv(
    path: str | PathLike[str], header: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """Write a table as CSV. None becomes an empty cell, and numbers keep every digit."""
    with replacing(path) as draft:
        writer = csv.writer(buffer := StringIO())
        writer.writerow(map(inert, header))
        writer.writerows(map(inert, row) for row in rows)
        text = buffer.getvalue()
        # Excel needs a byte-order mark to read accents, but scripts trip on a needless one.
        draft.write_bytes(text.encode("ascii" if text.isascii() else "utf-8-sig"))


def write_matches(results: Results, path: str | PathLike[str]) -> None:
    """Write a row for each match, with its division and then the keys of its JSON."""
    matches = [(division, match) for division in results.divisions for match in division.matches]
    extras = dict.fromkeys(name for _, match in matches for name in match.figures)
    rows = ([d.name, *match_cells(m), *map(m.figures.get, extras)] for d, m in matches)
    write_csv(path, ["division", *MATCH_HEADER, *extras], rows)


def match_cells(match: MatchRecord) -> Iterator[object]:
    """Yield a match's cells in the order of `MATCH_HEADER`, where an interval takes two columns."""
    for key in KEYS:
        value = getattr(match, key)
        if key.endswith(INTERVAL):
            yield from value or (None, None)
        else:
            yield " ".join(value) if isinstance(value, tuple) else value


def inert(cell: object) -> object:
    """Put an apostrophe before text that looks like a formula, and escape control characters.

    >>> inert("=1+1"), inert(-2)
    ("'=1+1", -2)
    """
    if not isinstance(cell, str):
        return cell
    text = encodable(CONTROL.sub(lambda found: ascii(found[0])[1:-1], cell))
    risky = text.lstrip().startswith(FORMULA_STARTS) or text.startswith(("\t", "\r", "\n"))
    return f"'{text}" if risky else text

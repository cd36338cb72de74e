"""Exports a match's rounds or games, or a tournament's matches, as CSV or as a data frame."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from os import PathLike
from typing import Any

import numpy as np
from msgspec import Struct

from arena.referee.log import Sink, column_names
from arena.referee.match import Log
from arena.report.files import replacing
from arena.results.records import PlayedMatch, Results, to_dict
from arena.rules.arrays import Array
from arena.rules.errors import UsageError


class NoMoves(Exception):
    """Raised inside `writing_moves` to leave any earlier file as it was."""


@contextmanager
def writing_moves(path: str | PathLike[str], names: Sequence[str] | None) -> Iterator[Sink]:
    """Yield a function that writes rounds to a CSV file as they are played.

    Every column's name starts with a word of ours, so a spreadsheet takes none for a formula.

    Args:
        path: The CSV file, which is replaced when the block ends.
        names: The user's names for the experts, arms or features, if there are any.
    """
    # Excel needs a byte-order mark to read accents, but scripts trip on a needless one.
    encoding = "utf-8" if "".join(names or ()).isascii() else "utf-8-sig"
    try:
        with (
            replacing(path) as draft,
            draft.open("w", encoding=encoding, errors="replace", newline="") as file,
        ):
            writer, header = csv.writer(file), list[str]()

            def write(records: Array) -> None:
                if not header:
                    header.extend(column_names(records.dtype, names))
                    writer.writerow(header)
                writer.writerows(np.hstack([p.astype(object) for p in _parts(records)]).tolist())

            yield write
    except NoMoves:
        pass


def round_columns(played: PlayedMatch) -> dict[str, Array]:
    """Return a match's moves as named columns, with a row for each game and round."""
    log = _log(played)
    if log.rounds is None:
        raise UsageError("the rounds were not kept; play the match with moves=True")
    columns = (column for part in _parts(log.rounds) for column in part.T)
    return dict(zip(column_names(log.rounds.dtype, log.names), columns, strict=True))


def game_columns(played: PlayedMatch) -> dict[str, Array]:
    """Return a match's figures as named columns, with a row for each game."""
    totals = _log(played).totals
    numbers = {"game": 1 + np.arange(len(totals.rounds)), "rounds": totals.rounds.astype(np.int64)}
    return numbers | totals.measured(played.record.sees) | totals.figures


def match_rows(results: Results) -> list[dict[str, Any]]:
    """Return a row for each match, with its division and the keys of its JSON."""
    return [{"division": d.name, **flat_row(m)} for d in results.divisions for m in d.matches]


def flat_row(record: Struct) -> dict[str, Any]:
    """Return a record's JSON as one row of a table, with an interval in two columns."""
    row: dict[str, Any] = {}
    for key, value in to_dict(record).items():
        if key.endswith("_ci95"):
            row[f"{key}_low"], row[f"{key}_high"] = value or (np.nan, np.nan)
        elif key != "format":
            row[key] = value
    return row


def _log(played: PlayedMatch) -> Log:
    if played.record.status != "ok":
        raise UsageError(f"the match was not played to its end: {played.record.error}")
    if played.log is None:
        raise UsageError("each game's figures were not kept; play it again with moves=True")
    return played.log


def _parts(records: Array) -> list[Array]:
    return [records[name].reshape(len(records), -1) for name in records.dtype.names or ()]


def data_frame(data: Any) -> Any:
    """Return `pandas.DataFrame(data)`, or refuse if pandas is not installed."""
    try:
        pandas = import_module("pandas")
    except ImportError:
        raise UsageError(
            "to_frame needs pandas: pip install pandas; `moves` and `games` of a match have the "
            "same columns as arrays"
        ) from None
    return pandas.DataFrame(data)

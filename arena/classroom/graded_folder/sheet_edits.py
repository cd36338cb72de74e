"""Tell an instructor's edits in `gradebook.csv` from the points that the last run wrote there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from arena.classroom.gradebook.filling import EXCUSED, open_gradebook
from arena.classroom.gradebook.sheet import key_of
from arena.classroom.graded_folder.memory import Entry
from arena.rules.errors import UsageError


@dataclass(frozen=True)
class SheetEdits:
    """What an instructor changed in the filled-in sheet."""

    content: bytes | None = None
    """The edited sheet with the last run's points taken out again, so that none outlives its
    student's row. It is None if the sheet is to be read as it is."""
    points: dict[Entry, str] = field(default_factory=dict)
    """The points that were typed over the arena's."""


def edits_in(
    edited: Path, kept: Path, entries: Sequence[Entry], options: Mapping[str, Any]
) -> SheetEdits:
    """Compare the filled-in sheet with what the last run wrote into it.

    Args:
        edited: The folder's `gradebook.csv`.
        kept: The sheet that the last run filled in.
        entries: The class, with the last run's outcomes.
        options: The options with which the last run read the sheet.
    """
    graded = {
        entry.submission(): (entry, entry.outcome.cell.split(", "))
        for entry in entries
        if entry.outcome and entry.outcome.cell is not None
    }
    if not graded:
        return SheetEdits()
    rest = {name: value for name, value in options.items() if name != "column"}
    try:
        now, before = (
            open_gradebook(path, options.get("column"), [*graded], **rest)
            for path in (edited, kept)
        )
    except UsageError:  # The sheet was reshaped, so this run's options must say how to read it.
        return SheetEdits()
    restored, points = {}, {}
    for submission, (entry, written) in graded.items():
        rows = zip(now.places.get(submission, ()), before.places.get(submission, ()), strict=False)
        for row, old_row in rows:
            cell = now.sheet.cell(row, now.column.number)
            if cell in written:
                restored[row] = before.sheet.cell(old_row, before.column.number)
            elif cell and key_of(cell) not in EXCUSED:
                points[entry] = cell
    if now.column.is_new:  # The column of points was deleted.
        return SheetEdits()
    return SheetEdits(now.sheet.with_column(now.column.number, restored), points)

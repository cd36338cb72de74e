"""Filling in the sheet that the teacher downloaded, and leaving every other cell as it was."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from arena.classroom.lms import Submission
from arena.data.delimited import find_separator
from arena.rules.errors import UsageError, unknown

NEW_COLUMN = "Regret Arena"
MOST_BYTES = 50_000_000
MARK = "\ufeff"
PARTICIPANT = re.compile(r"[^\d\s,][^\d,]*(\d+)")
NUMBER = re.compile(r"\d{1,9}([.,]\d+)?")


@dataclass(frozen=True)
class Sheet:
    rows: list[list[str]]
    header: int
    separator: str
    newline: str
    mark: str

    @property
    def titles(self) -> list[str]:
        return [_key(title) for title in self.rows[self.header]]

    def cells(self, column: int) -> dict[int, str]:
        """A column below the header, by row number."""
        below = enumerate(self.rows[self.header + 1 :], self.header + 1)
        return {number: _key(row[column]) for number, row in below if column < len(row)}


@dataclass(frozen=True)
class Gradebook:
    """A sheet, and where each student's points go."""

    sheet: Sheet
    column: int
    places: dict[Submission, int]

    @property
    def title(self) -> str:
        return [*self.sheet.rows[self.sheet.header], NEW_COLUMN][self.column].strip()

    @property
    def maximum(self) -> float | None:
        """Canvas has it in a row of its own, and Moodle in the column after the grade."""
        submission, row = next(iter(self.places.items()))
        if submission.system == "moodle":
            cell = self.sheet.cells(self.column + 1).get(row, "")
        else:
            cell = self.sheet.cells(self.column).get(self._points_possible, "")
        return (float(cell.replace(",", ".")) or None) if NUMBER.fullmatch(cell) else None

    def filled(self, points: dict[Submission, tuple[float, float]]) -> bytes:
        """The sheet with each (points, out of), scaled to its own maximum if it states one."""
        sheet, maximum = self.sheet, self.maximum
        entries = {}
        for submission, number in self.places.items():
            earned, out_of = points[submission]
            entries[number] = earned * maximum / out_of if maximum and out_of else earned
        if not maximum and self._points_possible >= 0:
            entries[self._points_possible] = max(out_of for _, out_of in points.values())
        comma = any(re.fullmatch(r"\d+,\d\d?", cell) for row in sheet.rows for cell in row)
        texts = {row: f"{round(value, 2):.10g}" for row, value in entries.items()}
        texts = {row: text.replace(".", ",") if comma else text for row, text in texts.items()}
        if new := self.column == len(sheet.titles):
            texts[sheet.header] = NEW_COLUMN
        rows = [list(row) for row in sheet.rows]
        for number, row in enumerate(rows):
            if number in texts or (new and row and number > sheet.header):
                row += [""] * (self.column + (not new) - len(row))
                row[self.column : self.column + (not new)] = [texts.get(number, "")]
        text = io.StringIO()
        csv.writer(text, delimiter=sheet.separator, lineterminator=sheet.newline).writerows(rows)
        return (sheet.mark + text.getvalue()).encode(errors="surrogateescape")

    @property
    def _points_possible(self) -> int:
        """The number of Canvas's row of maxima, which is close below the header; or -1."""
        top = enumerate(self.sheet.rows[: self.sheet.header + 10])
        return next((number for number, row in top if "points possible" in map(_key, row)), -1)


def open_gradebook(path: Path, title: str | None, submissions: Sequence[Submission]) -> Gradebook:
    sheet = _read(path)
    places = _places(sheet, submissions)
    if not places:
        example = submissions[0].id or submissions[0].student
        raise UsageError(
            f"{path}: no row belongs to a submission, such as {example!r}; "
            "download the sheet from the same course, with anonymous grading off"
        )
    moodle = next(iter(places)).system == "moodle"
    wanted = _key(title or ("Grade" if moodle else NEW_COLUMN))
    # Canvas follows an assignment's name with " (id)", and Blackboard with " [Total Pts...".
    short = [re.sub(r" \(\d+\)$| \[.*", "", each) for each in sheet.titles]
    titles = sheet.titles if wanted in sheet.titles else short
    if titles.count(wanted) > 1:
        raise UsageError(f"{path}: several columns are called {wanted!r}; give --column in full")
    if wanted in titles:
        return Gradebook(sheet, titles.index(wanted), places)
    if title:
        raise UsageError(f"{path}: {unknown('column', title, short)}")
    if moodle:
        raise UsageError(f"{path}: no column is called 'Grade'; name the right one with --column")
    return Gradebook(sheet, len(titles), places)


def _read(path: Path) -> Sheet:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise UsageError(f"{path}: a gradebook may hold {MOST_BYTES // 10**6} MB at most")
    if b"\0" in data:
        raise UsageError(f"{path}: this is not UTF-8 text; download or save the sheet as CSV UTF-8")
    # Bytes that are not UTF-8 pass through to the copy unchanged.
    text = data.decode(errors="surrogateescape")
    mark = MARK if text.startswith(MARK) else ""
    newline = ending[0] if (ending := re.search(r"\r\n|\r|\n", text)) else "\n"
    lines = io.StringIO(text.removeprefix(mark), newline="").readlines()
    separator = find_separator([line.rstrip("\r\n") for line in lines])
    reader = csv.reader(lines, delimiter=separator, strict=True)
    try:
        rows = list(reader)
    except csv.Error as error:
        raise UsageError(f"{path}, line {reader.line_num}: {error}; download it again") from None
    # A title may stand above the header, which is the first of the fullest rows.
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows[:20]]
    if not any(widths):
        raise UsageError(f"{path}: there is no header row; use the sheet as it was downloaded")
    header = next(number for number, width in enumerate(widths) if width >= 0.75 * max(widths))
    return Sheet(rows, header, separator, newline, mark)


def _places(sheet: Sheet, submissions: Sequence[Submission]) -> dict[Submission, int]:
    """Each student's row. Only the system's own id will do, where there is one."""
    systems = {submission.system for submission in submissions}
    if "canvas" in systems:
        columns = [sheet.cells(n) for n, title in enumerate(sheet.titles) if title == "id"]
    elif "moodle" in systems:
        first = sheet.cells(0).items()
        columns = [{n: found[1] for n, cell in first if (found := PARTICIPANT.fullmatch(cell))}]
    else:
        columns = [sheet.cells(n) for n in range(len(sheet.titles))]
    return max((_matched(cells, submissions) for cells in columns), key=len, default={})


def _matched(cells: dict[int, str], submissions: Sequence[Submission]) -> dict[Submission, int]:
    """Those that one row alone fits, and that row nobody else."""
    rows, claims = defaultdict(list), defaultdict(list)
    for number, cell in cells.items():
        rows[cell].append(number)
    for submission in submissions:
        claims[_key(submission.id or submission.student)].append(submission)
    return {own[0]: rows[key][0] for key, own in claims.items() if len(own) == len(rows[key]) == 1}


def _key(cell: str) -> str:
    return " ".join(normalize("NFKC", cell).casefold().split())

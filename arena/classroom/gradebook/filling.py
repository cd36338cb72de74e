"""Fill in the sheet that the instructor downloaded, and leave every other cell as it was."""

import math
import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from arena.classroom.gradebook.matching import Matching, identifier_column, match_rows
from arena.classroom.gradebook.scales import MARKS, PointsColumn
from arena.classroom.gradebook.sheet import Sheet, key_of, read_sheet, short_title
from arena.classroom.submissions.submission import Submission, System
from arena.rules.errors import UsageError

NEW_COLUMN = "Regret Arena"
EXCUSED = ("ex", "excused", "exempt")
HEADINGS = re.compile(r"(full |first |last |user ?|student )?name|student|id|identifier|e-?mail")
BLACKBOARD_TITLE = re.compile(r"\] ?\|\d+$|^last access$")


@dataclass(frozen=True)
class Gradebook:
    """A sheet, and where and how each submission's points go into it."""

    sheet: Sheet
    submissions: Sequence[Submission]
    matching: Matching
    column: PointsColumn
    maximum: float | None
    """The value of full marks in the sheet. With None, the rubric's points go in as they are."""
    decimal_mark: str

    @property
    def places(self) -> dict[Submission, tuple[int, ...]]:
        """The rows of each submission that has any."""
        return self.matching.places

    @property
    def title(self) -> str:
        """The title of the column that gets the points."""
        return self.sheet.title(self.column.number) or NEW_COLUMN

    def filled(self, points: Mapping[Submission, tuple[float, float]]) -> bytes:
        """Return the file with the points filled in, given each submission's (points, out of)."""
        return self.sheet.with_column(self.column.number, self._texts(points))

    def cells(self, points: Mapping[Submission, tuple[float, float]]) -> dict[Submission, str]:
        """Return what the filled sheet says for each submission that has a row."""
        texts = self._texts(points)
        return {
            submission: ", ".join(
                dict.fromkeys(texts.get(n) or self.sheet.cell(n, self.column.number) for n in rows)
            )
            for submission, rows in self.places.items()
        }

    def _texts(self, points: Mapping[Submission, tuple[float, float]]) -> dict[int, str]:
        maximum, values = self.maximum, {}
        if self.column.is_new and (row := self.column.maxima_row) is not None:
            values[row] = maximum = maximum or max(out_of for _, out_of in points.values())
        for submission, rows in self.places.items():
            earned, out_of = points[submission]
            value = earned * maximum / out_of if maximum and out_of else earned
            values |= {row: value for row in rows if not self._is_excused(row)}
        texts = {
            row: f"{round(value, 2):.12g}".replace(".", self.decimal_mark)
            for row, value in values.items()
        }
        if self.column.is_new:
            texts[self.sheet.header] = NEW_COLUMN
        return texts

    def account(self, skip: Container[Submission] = ()) -> list[str]:
        """Describe which row each submission got, except those in `skip`, as lines to print."""
        sheet = self.sheet
        scale = f"scaled to {self.maximum:g}" if self.maximum else "as the rubric gives them"
        lines = [
            f"{sheet.path}: rows are matched by {self.matching.title(sheet)!r}, "
            f"and points go under {self.title!r}, {scale}."
        ]
        for submission in self.submissions:
            if submission in skip:
                continue
            name = submission.label
            rows = self.places.get(submission, ())
            lines += [f"  {name} -> {self._describe(row)}" for row in rows]
            if not rows:
                why = self.matching.doubts.get(submission, "no single row fits")
                lines.append(f"  {name} -> {why}, so enter these points yourself")
        return lines

    def _is_excused(self, row: int) -> bool:
        return key_of(self.sheet.cell(row, self.column.number)) in EXCUSED

    def _describe(self, row: int) -> str:
        columns = sorted({0, 1, *self.matching.columns} - {self.column.number})
        cells = filter(None, (" ".join(self.sheet.cell(row, n).split())[:40] for n in columns))
        text, old = f"row {row + 1}: {' | '.join(cells)}", self.sheet.cell(row, self.column.number)
        if self._is_excused(row):
            return f"{text} (excused: {old} is kept)"
        return text if old in ("", "-") else f"{text} (replaces {old[:40]!r})"


def open_gradebook(
    path: Path,
    title: str | None,
    submissions: Sequence[Submission],
    *,
    match_by: str | None = None,
    groups: str | None = None,
    maximum: float | None = None,
    decimal: str | None = None,
    content: bytes | None = None,
) -> Gradebook:
    """Read a gradebook, and work out where each submission's points go.

    Whatever is in doubt is refused here, before any match, with the option that settles it.

    Args:
        path: The CSV file.
        title: The column for the points. By default it is Moodle's "Grade", or a new one.
        submissions: The class's work.
        match_by: The column that names students.
        groups: The column that names groups.
        maximum: The value of full marks, in place of the one that the sheet states.
        decimal: "point" or "comma", in place of the mark that the sheet uses.
        content: The bytes to read in place of the file's own.
    """
    if maximum is not None and not (math.isfinite(maximum) and 0 < maximum <= 1e9):
        raise UsageError(f"--maximum must be above 0 and at most a billion, not {maximum:g}")
    sheet = _with_header(path, [title, groups, *(match_by or "").split("+")], content)
    matching = match_rows(sheet, submissions, match_by, groups)
    systems = {submission.system for submission in submissions}
    site = _site(sheet, systems)
    number = _points_column(sheet, title, site, systems)
    if number in matching.columns:
        raise sheet.refusal(f"{sheet.title(number)!r} names the students; choose another --column")
    rows = [row for rows in matching.places.values() for row in rows]
    column, mark = PointsColumn(sheet, number, rows, site), MARKS.get(decimal or "")
    maximum = maximum or column.maximum(mark)
    return Gradebook(sheet, submissions, matching, column, maximum, mark or column.decimal_mark())


def _with_header(path: Path, named: Sequence[str | None], content: bytes | None) -> Sheet:
    """Read a sheet whose header is beyond doubt. `named` are the columns that options name."""
    titles = {short_title(title) for title in named if title}

    def is_heading(cell: str) -> bool:
        return short_title(cell) in titles or bool(HEADINGS.fullmatch(key_of(cell)))

    sheet = read_sheet(path, is_heading, content)
    if sheet.header < 0:
        raise sheet.refusal("there is no header row; add one that has a title for each column")
    if (rival := sheet.structure.rival) is not None:
        raise sheet.refusal(
            f"row {sheet.header + 1} or row {rival + 1} may be the header; "
            "name one of its columns with --match-by"
        )
    return sheet


def _site(sheet: Sheet, systems: Container[System]) -> System:
    if "moodle" in systems and identifier_column(sheet) is not None:
        return "moodle"
    return "canvas" if "canvas" in systems and "id" in sheet.titles else "plain"


def _points_column(sheet: Sheet, title: str | None, site: System, systems: set[System]) -> int:
    if title:
        return sheet.column(title, "--column")
    if site == "moodle":
        if "grade" not in sheet.titles:
            raise sheet.refusal("no column is called 'Grade'; name the right one with --column")
        return sheet.titles.index("grade")
    ours = key_of(NEW_COLUMN)
    if any(each == ours or each.startswith((f"{ours} (", f"{ours} [")) for each in sheet.titles):
        return sheet.column(NEW_COLUMN, "--column")
    if maker := _takes_no_new_column(sheet, systems):
        raise sheet.refusal(
            f"{maker} does not import a new column as points; create the assignment there, "
            "download the sheet again, and name its column with --column"
        )
    return len(sheet.titles)


def _takes_no_new_column(sheet: Sheet, systems: Container[System]) -> str | None:
    """Return the name of the sheet's site, if that is Brightspace or Blackboard."""
    # In any language, Brightspace ends each row with a cell that holds only "#".
    if {sheet.cell(row, len(sheet.titles) - 1) for row in sheet.body} - {""} == {"#"}:
        return "Brightspace"
    usual = "blackboard" in systems and {"last name", "first name", "username"} <= {*sheet.titles}
    return "Blackboard" if usual or any(map(BLACKBOARD_TITLE.search, sheet.titles)) else None

"""Work out what a gradebook's column is out of, and how its numbers are written."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from arena.classroom.gradebook.sheet import Sheet, key_of
from arena.classroom.submissions.submission import System, words_of

MARKS = {"point": ".", "comma": ","}
NUMBER = r"\d(?:[\d.,' ]*\d)?"
DECIMAL = re.compile(r"-?\d+([.,])(?:\d\d?|\d{4,})|-?\d{1,3}(?:[.,' ]\d{3})+([.,])\d\d?")
"""The pattern of a number that leaves no doubt about its decimal mark."""
MOST = (
    r"(?:max(?:imum|\.)? ?(?:points|pts|score|grade|marks?)|(?:points|pts|marks) "
    r"(?:possible|available)|possible(?: points)?|maximum|out of)"
)
MAXIMA = re.compile(rf"(?:{MOST}|points):?")
"""The label of a row of maxima. "Max" alone may be a student."""
MAXIMA_TITLE = re.compile(rf"\b(?:{MOST}|max)\b")
SCORE_WORDS = {"score", "points", "grade", "mark", "marks", "for"}
IN_TITLE = [
    # The first two are Blackboard's titles, in English and in any other language.
    re.compile(rf"\[total pts: (?:up to )?({NUMBER}) score\]"),
    re.compile(rf"\[(?!total pts)[^\]:]*: ?\D*({NUMBER})[^\]]*\] ?\|\d+$"),
    re.compile(rf"\b(?:out of |max(?:imum|points)?[.:]? ?)({NUMBER})"),
    re.compile(rf"[(\[]({NUMBER}) ?(?:pts|points|marks)\.?[)\]]"),
    re.compile(rf"\w [-–:] ({NUMBER}) ?(?:pts|points|marks)\.?$"),
    re.compile(rf"(?<! \d)[ (]/ ?({NUMBER})\)?$"),
]
MAYBE_IN_TITLE = re.compile(
    r"%|\[\d[\d.,]*\]|[(\[]\d[\d.,]* ?[^\W\d]+\.?[)\]]|\d ?(?:pts|points)\b"
)
"""A title may state its maximum in these ways too, but may as well mean a weight or a week. A bare
number in round brackets is Canvas's number for the assignment."""
NOT_POINTS = re.compile(r"\[total pts:|\((letter|percentage)\)$")
GRADE_WORDS = re.compile(r"[a-f][+-]?|(in)?complete|pass(ed)?|fail(ed)?")
CURE = "give --maximum, or choose a --column of points"


@dataclass(frozen=True)
class PointsColumn:
    """The column that the points go into; a new one has the number after the last."""

    sheet: Sheet
    number: int
    students: Sequence[int]
    """The rows that get points."""
    site: System
    """The site that the sheet is known to be from. Of Moodle's, only the worksheet counts."""

    @property
    def is_new(self) -> bool:
        """True if the column is to be added to the sheet."""
        return self.number == len(self.sheet.titles)

    @cached_property
    def maxima_row(self) -> int | None:
        """The row that gives each column's maximum, such as Canvas's `Points Possible`."""
        sheet = self.sheet
        others: list[int] = sorted({*sheet.body} - {*self.students})
        for row in others[:10] + others[-10:]:
            if _names_maxima(sheet.rows[row]):
                return row
        if "id" not in sheet.titles:
            return None
        for row in sheet.body:  # In any language, Canvas puts that row first and gives it no id.
            if sheet.cell(row, sheet.titles.index("id")):
                break
            cells = sheet.rows[row]
            is_canvas = self.site == "canvas" or (cells and cells[0].startswith("  "))
            if is_canvas and any(re.fullmatch(NUMBER, key_of(cell)) for cell in cells):
                return row
        return None

    def maximum(self, mark: str | None) -> float | None:
        """Return the maximum that the sheet states, if any, and refuse one that cannot be read.

        `mark` is the decimal mark, if the instructor named one.
        """
        sheet, title = self.sheet, self.sheet.title(self.number)
        word = next((cell for cell in self._cells if GRADE_WORDS.fullmatch(key_of(cell))), None)
        if word or (not self._stated and NOT_POINTS.search(key_of(title))):
            such = f", but grades such as {word!r}" if word else ""
            raise sheet.refusal(f"the column {title!r} does not hold points{such}; {CURE}")
        if not self._stated and MAYBE_IN_TITLE.search(key_of(title)):
            raise sheet.refusal(f"it is not clear what {title!r} is out of; give --maximum")
        numbers = {_number(text, {mark} if mark else self._all_marks) for text in self._stated}
        if len(numbers) > 1 or not all(numbers):
            texts = sorted(repr("/".join(text.splitlines())) for text in self._stated)
            raise sheet.refusal(
                f"the maximum of {title!r} is given as {' and '.join(texts[:2])}, "
                f"which is not one clear number above 0; {CURE}"
            )
        return numbers.pop() if numbers else None

    def decimal_mark(self) -> str:
        """Return the decimal mark of this column, or else that of the others, or else a point."""
        maxima = [] if self.maxima_row is None else self.sheet.rows[self.maxima_row]
        if len(marks := _marks([*self._stated, *self._cells]) or _marks(maxima)) == 1:
            return marks.pop()
        # Where commas separate the cells, "2,5" may well be a list.
        if "," not in self._all_marks or (self.sheet.separator == "," and "." in self._all_marks):
            return "."
        if self.sheet.separator != "," and "." not in self._all_marks:
            return ","
        raise self.sheet.refusal(
            "it is not clear whether to write 3.5 or 3,5; give --decimal point or --decimal comma"
        )

    @cached_property
    def _cells(self) -> list[str]:
        return [self.sheet.cell(row, self.number) for row in self.sheet.body]

    @cached_property
    def _all_marks(self) -> set[str]:
        return _marks(cell for row in self.sheet.rows for cell in row)

    @cached_property
    def _stated(self) -> set[str]:
        """The maxima that the sheet states for this column, as they are written."""
        sheet = self.sheet
        if self.is_new:
            return set()
        if self.maxima_row is not None and (cell := sheet.cell(self.maxima_row, self.number)):
            return {cell}
        title = sheet.titles[self.number]
        beside = [n for n, each in enumerate(sheet.titles) if each in ("maximum grade", "scale")]
        if title == "grade" and beside:
            return {sheet.cell(row, beside[0]) for row in self.students} - {""}
        if self.site == "moodle":  # In any language, the maximum or the scale follows the grade.
            cells = {sheet.cell(row, self.number + 1) for row in self.students}
            if stated := {cell for cell in cells if "\n" in cell or re.fullmatch(NUMBER, cell)}:
                return stated
        found = next(filter(None, (pattern.search(title) for pattern in IN_TITLE)), None)
        if found:
            return {found[1]}
        if (column := self._maxima_column()) is None:
            return set()
        return {sheet.cell(row, column) for row in self.students} - {""}

    def _maxima_column(self) -> int | None:
        """Return the column that holds this one's maximum, such as `Project - Max Points`."""
        sheet = self.sheet
        subjects = {
            number: {*words_of(MAXIMA_TITLE.sub(" ", title).replace(":", " "))} - SCORE_WORDS
            for number, title in enumerate(sheet.titles)
            if number != self.number and MAXIMA_TITLE.search(title)
        }
        ours = {*words_of(sheet.titles[self.number].replace(":", " "))} - SCORE_WORDS
        if subjects.get(self.number + 1) in (ours, set()):
            return self.number + 1
        named = [number for number, subject in subjects.items() if subject == ours]
        if len(named) == 1:
            return named[0]
        for number in named or [number for number, subject in subjects.items() if not subject]:
            raise sheet.refusal(
                f"it is not clear whether {sheet.title(number)!r} is the maximum of "
                f"{sheet.title(self.number)!r}; give --maximum"
            )
        return None


def _names_maxima(row: list[str]) -> bool:
    """Return whether a row is Canvas's `Points Possible`, or says only "Maximum" or the like."""
    words = {key_of(cell) for cell in row if re.search(r"[^\W\d]", cell)}
    return "points possible" in words or (len(words) == 1 and bool(MAXIMA.fullmatch(min(words))))


def _marks(cells: Iterable[str]) -> set[str]:
    numbers = filter(None, (DECIMAL.fullmatch(key_of(cell)) for cell in {*cells}))
    return {number[1] or number[2] for number in numbers}


def _number(text: str, marks: set[str]) -> float | None:
    """Return a number's value, or None if it is no number or has two readings, as 1,000 has."""
    text = key_of(text)
    if re.fullmatch(r"\d{1,9}", text):
        return float(text)
    if len(marks := _marks([text]) or marks) != 1:
        return None
    whole, _, fraction = text.partition(min(marks))
    if re.fullmatch(r"\d{1,9}|\d{1,3}([.,' ]\d{3}){1,2}", whole) and re.fullmatch(r"\d*", fraction):
        return float(re.sub(r"\D", "", whole) + "." + fraction)
    return None

"""Reads the students from a roster: a column of names, or a gradebook from a course site."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import category, normalize

from arena.classroom.gradebook.sheet import Sheet, key_of, read_sheet
from arena.rules.errors import UsageError

MOST_STUDENTS, LONGEST_NAME = 2_000, 100
FULL = ("fullname", "studentname", "name", "names", "student", "students", "姓名")
FIRST = ("firstname", "givenname", "forename", "first")
LAST = ("lastname", "surname", "familyname", "last", "name")
IDS = (
    *("id", "studentid", "studentnumber", "idnumber", "sid", "学号", "username"),
    *("email", "emailaddress", "identifier"),
)
"""Headings, in the order of preference, without their letter case, spaces and punctuation."""
NO_STUDENT = ("points possible",)
TEST_STUDENT, TEST_LOGIN = "student, test", re.compile(r"[0-9a-f]{40}")
"""Canvas adds this student for its Student View. In every language, the login is a SHA-1 hash."""


@dataclass(frozen=True)
class Enrolment:
    """A student on the roster, with the id that stands beside the name, if any."""

    name: str
    id: str = ""


def tidy_name(text: str) -> str:
    """Return a name on one line with single spaces, or raise `UsageError` if it is unusable.

    >>> tidy_name("  Ada   Lovelace ")
    'Ada Lovelace'
    """
    name = " ".join(normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split())
    if not name:
        raise UsageError("the name is empty")
    if len(name) > LONGEST_NAME:
        raise UsageError(f"a name may have {LONGEST_NAME} characters at most")
    if any(category(letter) in ("Cc", "Cs") for letter in name):
        raise UsageError("the name holds a control character")
    return name


def read_roster(
    path: Path, column: str | None = None, say: Callable[[str], object] = lambda note: None
) -> list[Enrolment]:
    """Return the students that a roster lists.

    Args:
        path: The roster's file.
        column: The heading of the names, or two headings joined by "+". By default, the usual
            headings are tried.
        say: Is called with each note on how the file was read.
    """
    choices = _name_headings(column)
    known = {heading for choice in (*choices, IDS) for heading in choice} - {""}
    sheet = read_sheet(path, lambda cell: _heading(cell) in known)
    header, columns = _name_columns(sheet, choices, column)
    sheet = replace(sheet, header=header)
    headings = [_heading(cell) for cell in sheet.rows[header]] if header >= 0 else []
    ids = next((headings.index(h) for h in IDS if h in headings), None)
    ids = None if ids in columns else ids
    found: dict[Enrolment, int] = {}
    for row in sheet.body:
        text = " ".join(sheet.cell(row, each) for each in columns)
        if len(headings) == 1:  # In a lone column, "Marsh, Ida" is often typed without quotes.
            text = sheet.separator.join(sheet.rows[row]).strip(f"{sheet.separator} ")
        id = "" if ids is None else " ".join(sheet.cell(row, ids).split())[:LONGEST_NAME]
        is_header = headings and [_heading(cell) for cell in sheet.rows[row]] == headings
        is_blank = not _heading(text + id)  # A ruler such as ----- counts as blank too.
        if is_header or is_blank or key_of(text) in NO_STUDENT:
            continue
        login = sheet.cell(row, headings.index("sisloginid")) if "sisloginid" in headings else ""
        if key_of(text) == TEST_STUDENT or TEST_LOGIN.fullmatch(login):
            say(f"{path}: {text!r} is Canvas's test student, and is left out.")
            continue
        try:
            found.setdefault(Enrolment(tidy_name(text), id), row)
        except UsageError as error:
            raise sheet.refusal(f"row {row + 1}: {error}") from None
        if not id and found[Enrolment(tidy_name(text))] != row:
            raise _twice(sheet, tidy_name(text), row)
        if len(found) > MOST_STUDENTS:
            raise sheet.refusal(f"a contest takes {MOST_STUDENTS:,} students at most")
    if not found:
        raise sheet.refusal("it names no student; write one name on each line, under `name`")
    if header < 0:
        say(f"{path} has no heading such as `name`, so {next(iter(found)).name!r} is a student.")
    return _told_apart(sheet, found)


def _name_headings(column: str | None) -> list[tuple[str, ...]]:
    """Return the headings, alone or in pairs, under which names may stand, the likeliest first."""
    if column:
        return [(_heading(column),), tuple(map(_heading, column.split("+")))]
    choices: list[tuple[str, ...]] = [(first, last) for first in FIRST for last in LAST[:-1]]
    choices = [*((h,) for h in FULL[:2]), *choices, *((h, LAST[-1]) for h in FIRST)]
    return [*choices, *((heading,) for heading in FULL[2:])]


def _name_columns(
    sheet: Sheet, choices: list[tuple[str, ...]], column: str | None
) -> tuple[int, tuple[int, ...]]:
    """Return the header's row, or -1 if there is none, and the columns that hold the names."""
    if sheet.structure.recognized:
        headings = [_heading(cell) for cell in sheet.rows[sheet.header]]
        if wanted := next((each for each in choices if {*each} <= {*headings}), None):
            return sheet.header, tuple(map(headings.index, wanted))
    if column:
        sheet.column(column, "--roster-column")
    filled = {n for cells in sheet.rows for n, cell in enumerate(cells) if cell.strip()}
    if len(filled) > 1:
        raise sheet.refusal(
            "it is not clear which column has the names; "
            "head that one `name`, or give its heading with --roster-column"
        )
    return -1, tuple(filled)


def _told_apart(sheet: Sheet, rows: dict[Enrolment, int]) -> list[Enrolment]:
    """Return the students, adding the id in brackets to a name that several of them share."""
    names = Counter(key_of(each.name) for each in rows)
    ids = Counter(each.id for each in rows)
    students = []
    for each, row in rows.items():
        shared = names[key_of(each.name)] > 1
        if shared and (not each.id or ids[each.id] > 1):
            raise _twice(sheet, each.name, row)
        name = f"{each.name} ({each.id})" if shared else each.name
        students.append(Enrolment(name, each.id if ids[each.id] == 1 else ""))
    return students


def _twice(sheet: Sheet, name: str, row: int) -> UsageError:
    return sheet.refusal(
        f"row {row + 1}: {name!r} is there twice; remove one, or for two students of one name "
        "add a column `id` or `email`"
    )


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", key_of(cell))

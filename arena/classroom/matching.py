"""Which rows of a gradebook belong to which submission. A doubt is refused, never guessed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from arena.classroom.lms import Submission
from arena.classroom.sheet import Sheet, key_of

PARTICIPANT = re.compile(r"[^\d\s,][^\d,]*(\d+)")
"""Moodle's Identifier is the word for a participant, in the teacher's language, and the id."""
NAME_COLUMNS = 8
"""A first and a last name are looked for side by side among this many columns."""


@dataclass(frozen=True)
class Matching:
    """One way to read a sheet: the columns that name a student, and each submission's rows."""

    columns: tuple[int, ...]
    places: dict[Submission, tuple[int, ...]]
    doubts: dict[Submission, str] = field(default_factory=dict)
    """Why a submission was not given the row that has its id."""

    def title(self, sheet: Sheet) -> str:
        return "+".join(map(sheet.title, self.columns))


def match_rows(
    sheet: Sheet, submissions: Sequence[Submission], match_by: str | None, groups: str | None
) -> Matching:
    if match_by and groups:
        raise sheet.refusal("give --match-by or --groups, not both")
    if groups:
        found = _match(sheet, (sheet.column(groups, "--groups"),), submissions, several=True)
    elif match_by:
        titles = [match_by] if key_of(match_by) in sheet.titles else match_by.split("+")
        columns = tuple(sheet.column(title, "--match-by") for title in titles)
        found = _match(sheet, columns, submissions, ids=True)
    else:
        found = _by_course_site(sheet, submissions) or _by_names(sheet, submissions)
    if not found.places:
        raise sheet.refusal(_why_none(sheet, submissions[0], groups or match_by))
    return found


def identifier_column(sheet: Sheet) -> int | None:
    """Where Moodle's grading worksheet has its participants, if this sheet is one."""
    if "identifier" in sheet.titles:
        return sheet.titles.index("identifier")
    cells = [cell for row in sheet.body if (cell := sheet.cell(row, 0))]
    words = {cell.rstrip("0123456789") for cell in cells}
    return 0 if len(words) == 1 and all(map(PARTICIPANT.fullmatch, cells)) else None


def _by_course_site(sheet: Sheet, submissions: Sequence[Submission]) -> Matching | None:
    """Match by the site's own ids, unless the names tell another story."""
    systems = {submission.system for submission in submissions}
    if "moodle" in systems:
        return _by_moodle(sheet, submissions)
    title = "id" if "canvas" in systems else "username" if "blackboard" in systems else None
    if title is None or title not in sheet.titles:
        return None
    columns = (sheet.titles.index(title),)
    found = _match(sheet, columns, submissions, ids=True, names=title == "username")
    if title == "id":
        for other in _name_matchings(sheet, submissions):
            _refuse_a_conflict(sheet, found, other)
    return found if found.places else None


def _by_moodle(sheet: Sheet, submissions: Sequence[Submission]) -> Matching | None:
    """A group's folder is named like a participant's, but its number is no participant's id."""
    if "group" in sheet.titles:
        by_group = _match(sheet, (sheet.titles.index("group"),), submissions, several=True)
        if by_group.places:
            return by_group
    if (column := identifier_column(sheet)) is None:
        return None
    found = _match(sheet, (column,), submissions, ids=True, names=False)
    if not found.places:
        return None
    names = sheet.titles.index("full name") if "full name" in sheet.titles else column + 1
    doubts = {
        submission: f"the row with that number is of {sheet.cell(row, names)!r}"
        for submission, (row,) in found.places.items()
        if not any(_alike(submission.student, sheet.cell(row, each)) for each in (column, names))
    }
    if 2 * len(doubts) >= len(found.places):
        submission, doubt = next(iter(doubts.items()))
        raise sheet.refusal(
            f"{submission.student!r} has the number {submission.id}, but {doubt}; if groups handed "
            f"in, name their column with --groups, or else give --match-by {sheet.title(column)!r}"
        )
    places = {each: rows for each, rows in found.places.items() if each not in doubts}
    return Matching(found.columns, places, doubts)


def _by_names(sheet: Sheet, submissions: Sequence[Submission]) -> Matching:
    matchings = list(_name_matchings(sheet, submissions))
    best = max(matchings, key=lambda matching: len(matching.places))
    for other in matchings:
        _refuse_a_conflict(sheet, best, other)
    return best


def _name_matchings(sheet: Sheet, submissions: Sequence[Submission]) -> Iterator[Matching]:
    columns = range(len(sheet.titles))
    pairs = list(pairwise(columns[:NAME_COLUMNS]))
    for each in [*((column,) for column in columns), *pairs, *(pair[::-1] for pair in pairs)]:
        yield _match(sheet, each, submissions)


def _refuse_a_conflict(sheet: Sheet, one: Matching, other: Matching) -> None:
    for submission, rows in other.places.items():
        if one.places.get(submission, rows) != rows:
            raise sheet.refusal(
                f"{submission.student!r} has one row by the column {one.title(sheet)!r} and "
                f"another by {other.title(sheet)!r}; name the right column with --match-by"
            )


def _match(
    sheet: Sheet,
    columns: tuple[int, ...],
    submissions: Sequence[Submission],
    ids: bool = False,
    names: bool = True,
    several: bool = False,
) -> Matching:
    """Each submission that fits one row, or `several`, which no other submission fits."""
    rows_of: dict[tuple[str, str], set[int]] = defaultdict(set)
    for row in sheet.body:
        cell = " ".join(sheet.cell(row, column) for column in columns).strip()
        for key in _keys_of_cell(cell) if cell else ():
            rows_of[key].add(row)
    fits: dict[Submission, set[int]] = {}
    for submission in submissions:
        keys: list[tuple[str, str]] = [(submission.system, submission.id)] if ids else []
        for name in (submission.student, *submission.aliases) if names else ():
            keys.append(("name", _words(name)))
            if submission.system == "canvas":
                keys.append(("joined", _words(name).replace(" ", "")))
        fits[submission] = {row for key in keys for row in rows_of.get(key, ())}
    claims = Counter(row for rows in fits.values() for row in rows)
    places = {
        submission: tuple(sorted(rows))
        for submission, rows in fits.items()
        if (len(rows) == 1 or (rows and several)) and all(claims[row] == 1 for row in rows)
    }
    return Matching(columns, places)


def _keys_of_cell(cell: str) -> Iterator[tuple[str, str]]:
    yield "canvas", cell.removesuffix(".0")  # pandas saves a column of ids with a gap as floats.
    yield "moodle", found[1] if (found := PARTICIPANT.fullmatch(cell)) else cell
    yield "name", (words := _words(cell))
    yield "joined", words.replace(" ", "")  # Canvas's files run "Marsh, Ida" together.
    if cell.count(",") == 1:
        yield "name", _words(" ".join(cell.split(",")[::-1]))


def _words(name: str) -> str:
    """A name without the punctuation that a file's name drops or changes."""
    return " ".join(re.sub(r"[_.,-]", " ", re.sub(r"['’\"/]", "", key_of(name))).split())


def _alike(name: str, cell: str) -> bool:
    """Whether both may name one person: a site can add a user name, or swap the order."""
    if re.search("[\udc80-\udcff]", cell):  # Its accents were lost when the sheet was saved.
        name, cell = (text.encode("ascii", "ignore").decode() for text in (name, cell))
    one, other = ({*_words(text.rstrip("0123456789")).split()} for text in (name, cell))
    return bool(one and other) and (one <= other or other <= one)


def _why_none(sheet: Sheet, example: Submission, title: str | None) -> str:
    where = f"the column {title!r} does not hold" if title else "no column holds"
    what = repr(example.student)
    if example.id not in ("", example.student):
        what += f" or its id {example.id}"
    if not sheet.is_utf8 and not example.student.isascii():
        cure = "save the sheet as CSV UTF-8"
    elif example.id.startswith("anon_"):
        cure = "download the submissions with anonymous grading off"
    elif example.system == "moodle":
        cure = "use this assignment's grading worksheet, or name the groups' column with --groups"
    else:
        cure = "use a sheet that names them so, or name the groups' column with --groups"
    return f"no row belongs to a submission: {where} {what} just once; {cure}"

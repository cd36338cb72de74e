"""Find the rows of a gradebook that belong to each submission. A doubt is refused,
never guessed.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from arena.classroom.gradebook.sheet import Sheet, key_of
from arena.classroom.submissions.attempts import is_version_of
from arena.classroom.submissions.submission import Submission, words_of

PARTICIPANT = re.compile(r"[^\d\s,][^\d,]*(\d+)")
"""Moodle's Identifier is the word for a participant, in the teacher's language, and the id."""
NAMESAKE = re.compile(r"(?P<name>.+) \((?P<id>[^()]+)\)")
"""A contest tells namesakes apart by their ids, as in "Wei Li (1234)"."""
NAME_COLUMNS = 8
"""A first and a last name are looked for side by side among this many columns."""
PART_OF_A_NAME = re.compile(r"(first|last|given|family|middle|sur|fore|preferred)[ _]?(names?)?")
MOST_WORDS = 8
"""A name, login or id inside a folder's name has at most this many words."""


@dataclass(frozen=True)
class Matching:
    """One way to read a sheet: the columns that name a student, and each submission's rows."""

    columns: tuple[int, ...]
    places: dict[Submission, tuple[int, ...]]
    doubts: dict[Submission, str] = field(default_factory=dict)
    """The reason why a submission was not given the row that has its id."""
    contested: list[list[Submission]] = field(default_factory=list)
    """For each row that several submissions fit, those submissions."""
    exact: int = 0
    """The number of submissions whose name is just what a cell says, with no other words."""

    def title(self, sheet: Sheet) -> str:
        """Return the titles of the columns that name a student, joined by "+"."""
        return "+".join(map(sheet.title, self.columns))


def match_rows(
    sheet: Sheet, submissions: Sequence[Submission], match_by: str | None, groups: str | None
) -> Matching:
    """Match submissions to rows, by the columns that are named or else by the best that are found.

    Args:
        sheet: The gradebook.
        submissions: The class's work.
        match_by: The title of the column that names students, or several titles joined by "+".
        groups: The title of the column that names groups, whose members all get the same points.
    """
    if match_by and groups:
        raise sheet.refusal("give --match-by or --groups, not both")
    if groups:
        found = _match(sheet, (sheet.column(groups, "--groups"),), submissions, several=True)
    elif match_by:
        titles = [match_by] if key_of(match_by) in sheet.titles else match_by.split("+")
        columns = tuple(sheet.column(title, "--match-by") for title in titles)
        found = _match(sheet, columns, submissions, ids=True)
    elif by_site := _by_course_site(sheet, submissions):
        found = _with_strays(sheet, by_site, submissions)
    else:
        found = _by_names(sheet, submissions)
    rowless = [each for each in submissions if each not in found.places and not each.id]
    versions = [
        [placed, each]
        for each in rowless
        for placed in found.places
        if is_version_of(each.student, placed.student)
    ]
    for claimants in (*found.contested, *versions):
        # Namesakes whom a course site tells apart get no row; any others may be one student.
        if len({each.id for each in claimants} - {""}) < len(claimants):
            one, other = (each.label for each in claimants[:2])
            raise sheet.refusal(
                f"{one!r} and {other!r} both fit one row, and nothing says which counts; "
                "give the work that counts the student's own name, and remove or --drop the other"
            )
    if not found.places:
        raise sheet.refusal(_why_none(submissions[0], groups or match_by))
    return found


def identifier_column(sheet: Sheet) -> int | None:
    """Return the column of participants, if the sheet is Moodle's grading worksheet."""
    if "identifier" in sheet.titles:
        return sheet.titles.index("identifier")
    cells = [cell for row in sheet.body if (cell := sheet.cell(row, 0))]
    words = {cell.rstrip("0123456789") for cell in cells}
    return 0 if len(words) == 1 and all(map(PARTICIPANT.fullmatch, cells)) else None


def _by_course_site(sheet: Sheet, submissions: Sequence[Submission]) -> Matching | None:
    """Match by the course site's own ids, and refuse if the names contradict them."""
    systems = {submission.system for submission in submissions}
    if "moodle" in systems:
        return _by_moodle(sheet, submissions)
    title = "id" if "canvas" in systems else "username"
    if systems.isdisjoint({"canvas", "blackboard"}) or title not in sheet.titles:
        return None
    columns = (sheet.titles.index(title),)
    found = _match(sheet, columns, submissions, ids=True, names=title == "username")
    if title == "id":
        for other in _name_matchings(sheet, submissions):
            _refuse_a_conflict(sheet, found, other)
    return found if found.places else None


def _by_moodle(sheet: Sheet, submissions: Sequence[Submission]) -> Matching | None:
    """Match by Moodle's groups or participants.

    A group's folder is named like a participant's, but its number is no participant's id.
    """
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
    return replace(found, places=places, doubts=doubts)


def _with_strays(sheet: Sheet, found: Matching, submissions: Sequence[Submission]) -> Matching:
    """Add, by their names, the files that did not come through the course site."""
    strays = [each for each in submissions if each.system == "plain" and each not in found.places]
    if not strays:
        return found
    named = _by_names(sheet, strays)
    owners = {row: submission for submission, rows in found.places.items() for row in rows}
    taken = [[owners[rows[0]], each] for each, rows in named.places.items() if rows[0] in owners]
    contested = [*found.contested, *named.contested, *taken]
    return replace(found, places=found.places | named.places, contested=contested)


def _by_names(sheet: Sheet, submissions: Sequence[Submission]) -> Matching:
    matchings = _name_matchings(sheet, submissions)
    best = max(matchings, key=lambda m: (len(m.places) + len(m.contested), m.exact))
    for other in matchings:
        if other.exact or not best.exact:
            _refuse_a_conflict(sheet, best, other)
    return best


def _name_matchings(sheet: Sheet, submissions: Sequence[Submission]) -> list[Matching]:
    """Return a matching for each column, and for each pair that may be a first and a last name."""
    columns = range(len(sheet.titles))
    pairs = list(pairwise(columns[:NAME_COLUMNS]))
    joined = [_match(sheet, each, submissions) for each in [*pairs, *(p[::-1] for p in pairs)]]
    # Half a name identifies nobody inside a longer one: "Ida Jones" is not Ida Marsh.
    halves = {
        column
        for matching in joined
        for (row,) in matching.places.values()
        if all(sheet.cell(row, each) for each in matching.columns)
        for column in matching.columns
    }
    halves |= {n for n, title in enumerate(sheet.titles) if PART_OF_A_NAME.fullmatch(title)}
    return [*(_match(sheet, (n,), submissions, inside=n not in halves) for n in columns), *joined]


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
    inside: bool = True,
) -> Matching:
    """Give each submission the row that it fits, unless another submission fits that row too.

    Args:
        sheet: The gradebook.
        columns: The columns whose cells, joined by spaces, name a row's student.
        submissions: The work to place.
        ids: Compare the cells with the ids from the course site.
        names: Compare the cells with the students' names and aliases.
        several: Let one submission have several rows, as a group's does.
        inside: Let a file or folder fit a cell that its name holds among other words.
    """
    rows_of: dict[tuple[str, str], set[int]] = defaultdict(set)
    whole = set()
    for row in sheet.body:
        cells = [sheet.cell(row, column) for column in columns]
        for key in _keys_of_cell(" ".join(cells).strip()) if any(cells) else ():
            rows_of[key].add(row)
        if all(cells):
            whole.add(row)
    fits: dict[Submission, set[int]] = {}
    exact = 0
    for submission in submissions:
        keys: list[tuple[str, str]] = [(submission.system, submission.id)] if ids else []
        for name in (submission.student, *submission.aliases) if names else ():
            keys.append(("name", " ".join(words_of(name))))
            if submission.system == "canvas":
                keys.append(("joined", "".join(words_of(name))))
        rows = {row for key in keys for row in rows_of.get(key, ())}
        if not rows and names and (namesake := NAMESAKE.fullmatch(submission.student)):
            called = rows_of.get(("name", " ".join(words_of(namesake["name"]))), set())
            rows = {row for row in called if namesake["id"] in map(str.strip, sheet.rows[row])}
        exact += len(rows) == 1
        if not rows and inside and submission.system == "plain":
            held = _held(words_of(submission.student), rows_of)
            rows = {row for name in held for row in rows_of["name", name] & whole}
        fits[submission] = rows
    claims = defaultdict(list)
    for submission, rows in fits.items():
        for row in rows:
            claims[row].append(submission)
    clear = {each: rows for each, rows in fits.items() if len(rows) == 1 or (rows and several)}
    places = {
        submission: tuple(sorted(rows))
        for submission, rows in clear.items()
        if all(len(claims[row]) == 1 for row in rows)
    }
    contested = [each for each in claims.values() if len(each) > 1 and {*each} <= clear.keys()]
    return Matching(columns, places, contested=contested, exact=exact)


def _held(words: list[str], cells: Container[tuple[str, str]]) -> Iterator[str]:
    """Yield the cells that stand among these words, except those that are part of a longer one."""
    reached = 0
    for start in range(len(words)):
        for end in range(min(len(words), start + MOST_WORDS), max(start, reached), -1):
            name = " ".join(words[start:end])
            # A letter or a small number is more likely a section or a grade than an id.
            if ("name", name) in cells and not re.fullmatch(r"[a-z]|[\d ]{1,3}", name):
                reached = end
                yield name
                break


def _keys_of_cell(cell: str) -> Iterator[tuple[str, str]]:
    """Yield each spelling under which a cell can be looked up, with the kind of that spelling."""
    number = cell.removesuffix(".0")  # pandas saves a column of ids with a gap as floats.
    yield "canvas", number
    yield "moodle", found[1] if (found := PARTICIPANT.fullmatch(cell)) else cell
    yield "name", " ".join(words_of(number))
    yield "joined", "".join(words_of(cell))  # Canvas's files run "Marsh, Ida" together.
    if cell.count(",") == 1:
        yield "name", " ".join(words_of(" ".join(cell.split(",")[::-1])))
    if cell.count("@") == 1:
        yield "name", " ".join(words_of(cell.partition("@")[0]))


def _alike(name: str, cell: str) -> bool:
    """Return whether both may name one person. A site can add a user name, or swap the order."""
    one, other = ({*words_of(text.rstrip("0123456789"))} for text in (name, cell))
    return bool(one and other) and (one <= other or other <= one)


def _why_none(example: Submission, title: str | None) -> str:
    """Explain why no submission has a row, and name the way out."""
    where = f"the column {title!r} does not hold" if title else "no column holds"
    what = repr(example.student)
    if example.id not in ("", example.student):
        what += f" or its id {example.id}"
    if example.id.startswith("anon_"):
        cure = "download the submissions with anonymous grading off"
    elif example.system == "moodle":
        cure = "use this assignment's grading worksheet, or name the groups' column with --groups"
    else:
        cure = "use a sheet that names them so, or name the groups' column with --groups"
    return f"no row belongs to a submission: {where} {what} just once; {cure}"

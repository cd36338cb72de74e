"""Tell a student's attempts apart: which files compete, and which attempt came last."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from arena.plugins.choosing import holds_strategy, likely_role, spare_notebooks
from arena.plugins.imports import imported_names
from arena.plugins.notebooks import is_notebook

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
DATES = (
    rf"{MONTH} (?P<day>\d\d?),? (?P<year>20\d\d)",
    rf"(?P<day>\d\d?) {MONTH},? (?P<year>20\d\d)",
    r"(?P<year>20\d\d)-(?P<month>\d\d)-(?P<day>\d\d)",
)
"""The forms of a date that can be read in only one way, unlike 03-04-2025."""
CLOCK = r"(?P<hour>\d\d?)[:_.-]?(?P<minute>\d\d)(?:[:_.-](?P<second>\d\d))?(?:\s?(?P<half>[AP])M)?"
DATED = [
    re.compile(rf"(?P<owner>[^/]+?)[ _-]+{date},?[ _T-]{CLOCK}(?![\d:])[ _-]*(?P<rest>.*)", re.I)
    for date in DATES
]
VERSION = re.compile(
    r"(?:[ _.-]+(?:v|ver|version|attempt|try) ?\d+|[ _.-]*\(\d+\)|[ _.-]+(?:final|fixed|fix|new|"
    r"old|copy|late|latest|updated?|revised|corrected|redo|resub|resubmit|resubmission)\d*)+$",
    re.I,
)
COUNTER = re.compile(r"(?<=[^\d\s_.-])[ _.-]+\d$")


@dataclass(frozen=True)
class Dated:
    """A path whose first part says whose work it is, and when it was handed in."""

    owner: str
    moment: int
    """The date and time as the digits YYYYMMDDhhmmss."""
    rest: str


def dated(path: str) -> Dated | None:
    """Split a path at the date and time in its first part, if there are any.

    >>> dated("Ida Marsh - Mar 4, 2025 1102 PM/mine.py")
    Dated(owner='Ida Marsh', moment=20250304230200, rest='/mine.py')
    """
    if not (found := next(filter(None, (pattern.fullmatch(path) for pattern in DATED)), None)):
        return None
    month = found["month"].lower()
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].upper() == "P")
    number = MONTHS.index(month) + 1 if month in MONTHS else month
    parts = (number, found["day"], hour, found["minute"], found["second"] or 0)
    moment = found["year"] + "".join(f"{int(part):02}" for part in parts)
    return Dated(found["owner"], int(moment), found["rest"])


def rivals(sources: Mapping[str, bytes], notebooks: Collection[str] = ()) -> list[list[str]]:
    """Return the groups of files, folders or ZIPs that each hold a strategy for the same side.

    A notebook beside a script is no rival, unless it is one of `notebooks`.
    """
    imported = {name for source in sources.values() for name in imported_names(source)}
    spare = set(spare_notebooks(sources)).difference(notebooks)
    sides = defaultdict(list)
    for path, source in sources.items():
        entry = path.partition("/")[0]
        stem = PurePosixPath(entry).stem
        is_helper = stem in imported or stem.startswith("test_") or path in spare
        if holds_strategy(source) and not is_helper:
            sides[likely_role({path: source})].append(entry)
    return [sorted({*entries}) for entries in sides.values() if len({*entries}) > 1]


def versions_of_scripts(sources: Mapping[str, bytes]) -> list[str]:
    """Return the notebooks that are named as another version of a script.

    >>> versions_of_scripts(dict.fromkeys(["a.py", "a.ipynb", "a_v2.ipynb", "plots.ipynb"], b""))
    ['a_v2.ipynb']
    """
    stems = {path: PurePosixPath(path).stem for path in sources}
    scripts = [stem for path, stem in stems.items() if not is_notebook(path)]
    return [
        path
        for path, stem in stems.items()
        if stem not in scripts and any(versions_of_one([stem, script]) for script in scripts)
    ]


def is_version_of(name: str, original: str) -> bool:
    """Return whether a name is another one with a number or a mark of a version run on.

    >>> is_version_of("fay2", "fay"), is_version_of("FayFixed", "fay"), is_version_of("faye", "fay")
    (True, True, False)
    """
    rest = name.casefold().removeprefix(original.casefold())
    is_mark = VERSION.fullmatch(f"_{rest}") or COUNTER.search(f"{original}_{rest}")
    return len(rest) < len(name.casefold()) and bool(is_mark)


def last_of(entries: Sequence[str]) -> str:
    """Return the rival that counts, given all of them in the order of their upload.

    A `main.py` says that it is the one to run, so only a later `main` replaces it.
    """
    mains = [entry for entry in entries if entry.lower().startswith("main")]
    return (mains or entries)[-1]


def start_alike(entries: Sequence[str]) -> bool:
    """Return whether the names look like versions of one file.

    >>> start_alike(["hedge.py", "hedge_fixed.py"]), start_alike(["ada.py", "bo.py"])
    (True, False)
    """
    return len({re.split(r"[\W\d_]", entry.casefold())[0] for entry in entries}) == 1


def versions_of_one(names: Sequence[str]) -> list[list[str]]:
    """Return the groups of names that differ only by a mark of a version.

    >>> versions_of_one(["fay", "fay_v2", "team_1", "team_2"])
    [['fay', 'fay_v2']]
    """
    bases = {name: VERSION.sub("", name).casefold() for name in names}
    known = set(bases.values())
    groups = defaultdict(list)
    for name, base in bases.items():
        # A bare number marks a version only beside the same name without one.
        groups[short if (short := COUNTER.sub("", base)) in known else base].append(name)
    return [group for group in groups.values() if len({name.casefold() for name in group}) > 1]

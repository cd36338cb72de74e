"""Whose files are whose, in the download of Canvas, Moodle or Blackboard, or in a plain folder."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Literal
from zipfile import ZipFile

from arena.plugins.archives import CLUTTER, path_of, read_archive, tidy_name
from arena.plugins.choosing import holds_strategy, likely_role, spare_notebooks
from arena.plugins.imports import imported_names
from arena.rules.errors import UsageError

Files = dict[str, bytes | str]
"""A Python file has its source. Any other has why it could not be read, or nothing."""
System = Literal["canvas", "moodle", "blackboard", "plain"]

CANVAS = re.compile(
    r"(?:(?P<name>[^/ .-]*?)_)??(?P<late>LATE_)?(?P<id>[1-9]\d{0,29}|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<upload>[1-9]\d{0,29})_(?P<file>.+)|(?:text|link)\.html)",
    re.S,
)
MOODLE = re.compile(
    r"(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)", re.S
)
"""Those who are in no group hand in as Moodle's default group, which has no id."""
BLACKBOARD = re.compile(
    r"(?P<head>[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.S
)
RENAMED = re.compile(r"^([^/]+?)-\d{1,3}(?=\.\w+(?:/|$)|/)")
NOT_A_STUDENT = re.compile(r"readme(\.\w+)?|thumbs\.db|desktop\.ini|.*\.(csv|toml|arena)", re.I)
LITTER = re.compile(r"\.DS_Store|\._.*|__MACOSX|__pycache__")
"""Systems leave these behind, so passing over them is no news."""
PATTERNS: dict[System, re.Pattern[str]] = {
    "moodle": MOODLE,
    "blackboard": BLACKBOARD,
    "canvas": CANVAS,
}
CHOOSE = "give --lms canvas, or --lms plain if each file or folder is a student"

Say = Callable[[str], object]
Matched = dict[re.Match[str], bytes | str]


@dataclass(frozen=True, eq=False)
class Submission:
    student: str
    id: str = ""
    system: System = "plain"
    late: bool = False
    files: Files = field(default_factory=dict)
    """The files bear the names that the student gave them."""
    notes: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    """What else the student may be called in a gradebook."""

    @property
    def sources(self) -> dict[str, bytes]:
        return {path: data for path, data in self.files.items() if isinstance(data, bytes)}

    @property
    def unreadable(self) -> list[str]:
        causes = {path: why for path, why in self.files.items() if why and isinstance(why, str)}
        return [f"{path}: {why}" for path, why in causes.items()]


def read_files(folder_or_zip: Path) -> Files:
    archive = read_archive(folder_or_zip)
    return {**dict.fromkeys(archive.others, ""), **archive.spoiled, **archive}


def read_submissions(
    download: Path, skip: Path | None = None, lms: System | None = None, say: Say = lambda _: None
) -> list[Submission]:
    """Everyone in a folder or a ZIP, but for what lies in the folder `skip`.

    `say` hears how the names were read, and of every entry that belongs to no student.
    """
    files, entries = read_files(download), _entries(download)
    unread = sorted(entries.keys() - {path.partition("/")[0] for path in files})
    passed = [name for name in unread if name.startswith(".") or name in CLUTTER or entries[name]]
    # An empty folder yields no file, but it is a student all the same.
    files |= {f"{name}/(nothing)": "" for name in unread if name not in passed}
    if skip and skip.resolve().is_relative_to(download.resolve()):
        inside = skip.resolve().relative_to(download.resolve()).as_posix()
        if inside == ".":
            raise UsageError(f"--into {skip}: that holds the submissions; name another folder")
        files = {path: data for path, data in files.items() if not path.startswith(f"{inside}/")}
    try:
        found = sort_out(files, not download.is_dir(), lms, passed.append)
    except UsageError as error:
        raise UsageError(f"{download}: {error}") from None
    if not found:
        raise UsageError(f"{download}: it holds no submissions")
    for system, count in Counter(submission.system for submission in found).items():
        named = "by file or folder" if system == "plain" else f"as {system.title()} does"
        say(f"{download}: {count} submission{'' if count == 1 else 's'}, named {named}.")
    if passed := [name for name in passed if not LITTER.fullmatch(name)]:
        say(f"Passed over, as no student's: {', '.join(passed)}.")
    return found


def _entries(download: Path) -> dict[str, bool]:
    """What lies at the top, and whether each is a virtual environment."""
    if download.is_dir():
        paths = download.iterdir()
        return {tidy_name(path.name): os.path.exists(path / "pyvenv.cfg") for path in paths}  # noqa: PTH110
    with ZipFile(download) as archive:
        names = set(map(path_of, archive.infolist()))
    return {top: f"{top}/pyvenv.cfg" in names for top in {name.partition("/")[0] for name in names}}


def sort_out(
    files: Files, zipped: bool = False, lms: System | None = None, pass_over: Say = lambda _: None
) -> list[Submission]:
    """One submission for each student, in the order of their names."""
    system = _system(files, lms)
    if system == "plain" and (inside := _unwrapped(files)):
        if zipped or _system(inside, lms) != "plain":
            return sort_out(inside, False, lms, pass_over)
        if not lms and _has_rivals(inside):
            raise UsageError(
                f"{min(files).partition('/')[0]} may hold one student's files or a whole class's; "
                "name that folder itself, or for one student give --lms plain"
            )
    if system == "plain":
        if lms not in (None, "plain"):
            raise UsageError(f"--lms {lms}: none of its files is named in that way")
        found = _plain(files, pass_over)
    else:
        found = _from_site(files, system, pass_over)
        if system == "canvas" and not lms:
            _refuse_merged_students(found)
    return sorted(map(_with_notes, found), key=lambda s: (s.student.casefold(), s.student, s.id))


def _system(paths: Iterable[str], lms: System | None) -> System:
    """The system that named most entries: one `ada_2024_1_final.py` does not make a Canvas."""
    entries = {path.partition("/")[0]: path for path in paths}.values()
    for system, pattern in PATTERNS.items():
        named = [match for path in entries if (match := pattern.fullmatch(path))]
        if lms:
            if named and lms == system:
                return system
            continue
        odd = _unlike_canvas(named) if system == "canvas" else []
        if 2 * (len(named) - len(odd)) > len(entries):
            if odd:
                raise UsageError(f"most names are like Canvas's, but {odd[0]} cannot be; {CHOOSE}")
            return system
    return "plain"


def _unlike_canvas(named: list[re.Match[str]]) -> list[str]:
    """In Canvas an id has one name, an upload its own number, and a repeated file a new name."""
    names = Counter(user for user, _ in {(match["id"], match["name"]) for match in named})
    uploads = Counter((match["id"], match["upload"]) for match in named)
    given = Counter((match["id"], match["file"]) for match in named)
    return [
        match[0].partition("/")[0]
        for match in named
        for user in [match["id"]]
        if names[user] > 1
        or (match["file"] and max(uploads[user, match["upload"]], given[user, match["file"]]) > 1)
    ]


def _refuse_merged_students(found: list[Submission]) -> None:
    """A course's own `hw_1_7_ada.py` and `hw_1_8_bo.py` read as two uploads of one student."""
    merged = [submission for submission in found if _has_rivals(submission.files)]
    if 2 * len(merged) > len(found):
        first, files = merged[0], " and ".join([*merged[0].sources][:2])
        raise UsageError(
            f"read as Canvas's, {files} are both by the one student {first.student!r}; {CHOOSE}"
        )


def _has_rivals(files: Files) -> bool:
    """Whether several entries each hold a strategy of their own for the same side."""
    sources = {path: data for path, data in files.items() if isinstance(data, bytes)}
    imported = {name for source in sources.values() for name in imported_names(source)}
    sides = {
        (entry, likely_role({path: source}))
        for path, source in sources.items()
        if holds_strategy(source)
        and (entry := PurePosixPath(path.partition("/")[0]).stem) not in imported
        and not entry.startswith("test_")
    }
    return len(sides) > len({role for _, role in sides})


def _with_notes(submission: Submission) -> Submission:
    spare = spare_notebooks(submission.sources)
    notes = (f"{path} was not run, since another file comes first." for path in spare)
    return replace(submission, notes=(*submission.notes, *notes))


def _from_site(files: Files, system: System, pass_over: Say) -> list[Submission]:
    """What the site did not name is a student too, if it holds Python."""
    pattern = PATTERNS[system]
    group = {"canvas": _canvas, "moodle": _moodle, "blackboard": _blackboard}[system]
    found = group({m: data for path, data in files.items() if (m := pattern.fullmatch(path))})
    strays = {path: data for path, data in files.items() if not pattern.fullmatch(path)}
    for stray in _plain(strays, pass_over):
        if stray.sources or stray.unreadable:
            found.append(stray)
        else:
            pass_over(next((p for p in stray.files if p in strays), stray.student))
    return found


def _by(key: str, matched: Matched) -> dict[str, list[re.Match[str]]]:
    groups = defaultdict(list)
    for match in matched:
        groups[match[key]].append(match)
    return groups


def _canvas(matched: Matched) -> list[Submission]:
    """Canvas calls a file that is handed in again `mine-1.py`, which no import would find."""
    found = []
    for user, own in _by("id", matched).items():
        uploads: dict[str, tuple[str, Files]] = {}
        notes = {}
        own.sort(key=lambda match: int(match["upload"] or 0))
        for match in (match for match in own if match["file"]):
            path = RENAMED.sub(r"\1", match["file"])
            given, name = match["file"].partition("/")[0], path.partition("/")[0]
            if name not in uploads or uploads[name][0] != match["upload"]:
                if name in uploads:
                    notes[name] = f"Of several uploads of {name}, the last was graded: {given}."
                elif given != name:
                    notes[name] = f"Canvas's {given} was graded as {name}."
                uploads[name] = match["upload"], {}
            uploads[name][1][path] = matched[match]
        files = {path: data for _, upload in uploads.values() for path, data in upload.items()}
        student, late = own[-1]["name"] or user, bool(own[-1]["late"])
        found.append(Submission(student, user, "canvas", late, files, tuple(notes.values())))
    return found


def _moodle(matched: Matched) -> list[Submission]:
    students: dict[tuple[str, str], Files] = defaultdict(dict)
    for match, data in matched.items():
        _add(students[match["name"], match["id"] or ""], match["file"], data, match["name"])
    return [Submission(*who, "moodle", files=files) for who, files in students.items()]


def _blackboard(matched: Matched) -> list[Submission]:
    """Only the last attempt counts. What all names start with is the assignment's title."""
    attempts = _by("head", matched)
    words = zip(*(head.split("_")[:-1] for head in attempts), strict=False)
    assignment = "_".join(same[0] for same in takewhile(lambda same: len({*same}) == 1, words))
    found = []
    for head, own in attempts.items():
        times = sorted({match["time"] for match in own})
        last = [match for match in own if match["time"] == times[-1]]
        user = head.removeprefix(f"{assignment}_")
        files = {match["file"]: matched[match] for match in last if match["file"]}
        notes = (f"The last of {len(times)} attempts was graded.",) if len(times) > 1 else ()
        # A start that all user names share looks like the end of the title.
        starts = (at + 1 for at, letter in enumerate(assignment) if letter == "_")
        aliases = tuple(head[start:] for start in starts)
        found.append(Submission(user, user, "blackboard", False, files, notes, aliases))
    return found


def _plain(files: Files, pass_over: Say) -> list[Submission]:
    """A student is a folder, a ZIP, or the files that share a stem."""
    students: dict[str, Files] = defaultdict(dict)
    for path, data in files.items():
        top, _, inside = path.partition("/")
        if not inside and NOT_A_STUDENT.fullmatch(top):
            pass_over(top)
            continue
        student = re.sub(r"(?i)\.zip$", "", top) if inside else PurePosixPath(top).stem
        _add(students[student], inside or top, data, student)
    return [Submission(student, files=own) for student, own in students.items()]


def _add(files: Files, path: str, data: bytes | str, student: str) -> None:
    if files.setdefault(path, data) != data:
        raise UsageError(f"{student} has two files called {path}, and they differ; remove one")


def _unwrapped(files: Files) -> Files | None:
    """The files without the one folder that holds all of them."""
    if len({path.partition("/")[0] for path in files}) != 1 or not all("/" in p for p in files):
        return None
    return {path.partition("/")[2]: data for path, data in files.items()}

"""Whose files are whose, in the download of Canvas, Moodle or Blackboard, or in a plain folder."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Literal
from zipfile import ZipFile

from arena.plugins.archives import CLUTTER, path_of, read_archive, tidy_name
from arena.rules.errors import UsageError

Files = dict[str, bytes | str]
"""A Python file's source; for any other, why it could not be read, or nothing."""
System = Literal["canvas", "moodle", "blackboard", "plain"]

CANVAS = re.compile(
    r"(?:(?P<name>[^/ .-]*?)_)??(?P<late>LATE_)?(?P<id>\d{1,30}|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<upload>\d{1,30})_(?P<file>.+)|(?:text|link)\.html)",
    re.S,
)
MOODLE = re.compile(
    r"(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)", re.S
)
BLACKBOARD = re.compile(
    r"(?P<head>[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.S
)
RENAMED = re.compile(r"^([^/]+?)-\d{1,3}(?=\.\w+(?:/|$)|/)")
NOT_A_STUDENT = re.compile(r"readme(\.\w+)?|thumbs\.db|desktop\.ini|.*\.(csv|toml|arena)", re.I)


@dataclass(frozen=True, eq=False)
class Submission:
    student: str
    id: str = ""
    system: System = "plain"
    late: bool = False
    files: Files = field(default_factory=dict)
    """By the names that the student gave them."""
    notes: tuple[str, ...] = ()

    @property
    def sources(self) -> dict[str, bytes]:
        return {path: data for path, data in self.files.items() if isinstance(data, bytes)}

    @property
    def unreadable(self) -> list[str]:
        causes = {path: why for path, why in self.files.items() if why and isinstance(why, str)}
        return [f"{path}: {why}" for path, why in causes.items()]


def read_files(folder_or_zip: Path) -> Files:
    tree = read_archive(folder_or_zip)
    return {**dict.fromkeys(tree.others, ""), **tree.spoiled, **tree}


def read_submissions(download: Path, skip: Path | None = None) -> list[Submission]:
    """Everyone in a folder or a ZIP, but for what lies in the folder `skip`."""
    files = read_files(download)
    # An empty folder yields no file, but it is a student all the same.
    empty = _entries(download) - CLUTTER - {path.partition("/")[0] for path in files}
    files |= {f"{name}/(nothing)": "" for name in sorted(empty) if not name.startswith(".")}
    if skip and skip.resolve().is_relative_to(download.resolve()):
        inside = skip.resolve().relative_to(download.resolve()).as_posix()
        if inside == ".":
            raise UsageError(f"--into {skip}: that holds the submissions; name another folder")
        files = {path: data for path, data in files.items() if not path.startswith(f"{inside}/")}
    if not (found := sort_out(files, zipped=not download.is_dir())):
        raise UsageError(f"{download}: it holds no submissions")
    return found


def _entries(download: Path) -> set[str]:
    if download.is_dir():
        paths = (path for path in download.iterdir() if not (path / "pyvenv.cfg").exists())
        return {tidy_name(path.name) for path in paths}
    with ZipFile(download) as archive:
        return {path_of(info).partition("/")[0] for info in archive.infolist()}


def sort_out(tree: Files, zipped: bool = False) -> list[Submission]:
    """One submission for each student, in the order of their names."""
    system = _system(tree)
    if not system and (inside := _unwrapped(tree)) and (zipped or _system(inside)):
        return sort_out(inside)
    if system:
        pattern, group = system
        found = group({m: data for path, data in tree.items() if (m := pattern.fullmatch(path))})
        strays = _plain({path: data for path, data in tree.items() if not pattern.fullmatch(path)})
        found += [stray for stray in strays if stray.sources]
    else:
        found = _plain(tree)
    return sorted(found, key=lambda s: (s.student.casefold(), s.student, s.id))


Matched = dict[re.Match[str], bytes | str]
Grouper = Callable[[Matched], list[Submission]]


def _system(paths: Iterable[str]) -> tuple[re.Pattern[str], Grouper] | None:
    """The system that named most entries: one `ada_2024_1_final.py` does not make a Canvas."""
    entries = {path.partition("/")[0]: path for path in paths}.values()
    for pattern, group in ((MOODLE, _moodle), (BLACKBOARD, _blackboard), (CANVAS, _canvas)):
        named = [match for path in entries if (match := pattern.fullmatch(path))]
        if pattern is CANVAS:  # each upload has a number of its own, unlike `hw_1_2024_ada.py`
            named = list({(match["id"], match["upload"]): match for match in named}.values())
        if 2 * len(named) > len(entries):
            return pattern, group
    return None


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
    return [
        Submission(own[0]["name"], user, "moodle", files={m["file"]: matched[m] for m in own})
        for user, own in _by("id", matched).items()
    ]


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
        notes = (f"The last of {len(times)} attempts was graded.",) * (len(times) > 1)
        found.append(Submission(user, user, "blackboard", files=files, notes=notes))
    return found


def _plain(tree: Files) -> list[Submission]:
    """A student is a folder, a ZIP, or the files that share a stem."""
    students: dict[str, Files] = defaultdict(dict)
    for path, data in tree.items():
        top, _, inside = path.partition("/")
        if inside:
            students[re.sub(r"(?i)\.zip$", "", top)][inside] = data
        elif not NOT_A_STUDENT.fullmatch(top):
            students[PurePosixPath(top).stem][top] = data
    return [Submission(student, files=files) for student, files in students.items()]


def _unwrapped(tree: Files) -> Files | None:
    """The tree without the one folder that holds all of it."""
    if len({path.partition("/")[0] for path in tree}) != 1 or not all("/" in p for p in tree):
        return None
    return {path.partition("/")[2]: data for path, data in tree.items()}

"""Sort a download of Canvas, Moodle or Blackboard, or a plain folder, into students'
submissions.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import takewhile
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from arena.classroom.submissions.attempts import (
    dated,
    last_of,
    rivals,
    start_alike,
    versions_of_scripts,
)
from arena.classroom.submissions.submission import MISNAMED, Files, System, sources_in
from arena.classroom.submissions.submission import Submission as Submission
from arena.classroom.submissions.submission import read_files as read_files
from arena.plugins.archives import CLUTTER, is_python, path_of, read_file, tidy_name
from arena.plugins.choosing import spare_notebooks
from arena.rules.errors import UsageError

AFTER_NAME = (
    r"(?P<late>LATE_)?(?P<id>[1-9]\d{0,29}|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<upload>[1-9]\d{0,29})_(?P<file>.+)|(?:text|link)\.html)"
)
CANVAS = re.compile(rf"(?:(?P<name>[^/ .-]*?)_)??{AFTER_NAME}", re.S)
NAMED_CANVAS = re.compile(rf"(?!LATE_|anon_)(?P<name>[^/ .-]*?)_{AFTER_NAME}", re.S)
"""Canvas's pattern with the name required. If every file fits, a leading number is a name, not an
id.
"""
MOODLE = re.compile(
    r"(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)", re.S
)
"""Moodle's pattern. Students in no group hand in as the default group, which has no id."""
BLACKBOARD = re.compile(
    r"(?P<head>[^/]+?_[^/]+?)_[^/_\d]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.S
)
"""Blackboard's pattern. The word before the time is "attempt", in the teacher's language."""
UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
RENAMED = re.compile(rf"^([^/]+?)(?:-\d{{1,3}}|(?:-\d{{1,3}})?-{UUID})(?=\.\w+(?:/|$)|/)")
"""Canvas numbers a file that is handed in again, and after some uploads gives it a UUID."""
NUMBERED = re.compile(r"(?:(?P<id>\d[\d-]*) - )?(?P<name>.+)", re.S)
NOT_A_STUDENT = re.compile(
    r"readme(\.\w+)?|index\.html?|thumbs\.db|desktop\.ini|.*\.(csv|toml|arena)", re.I
)
LITTER = re.compile(r"\.DS_Store|\._.*|__MACOSX|__pycache__")
"""The files that operating systems and Python leave behind, which are skipped without a word."""
PATTERNS: dict[System, re.Pattern[str]] = {
    "moodle": MOODLE,
    "blackboard": BLACKBOARD,
    "canvas": CANVAS,
}
CHOOSE = "give --lms canvas, or --lms plain if each file or folder is a student"

Say = Callable[[str], object]
Matched = dict[re.Match[str], bytes | str]


def read_submissions(
    download: Path,
    skip: Path | None = None,
    lms: System | None = None,
    say: Say = lambda _: None,
    is_student: Callable[[str], bool] = lambda name: False,
) -> list[Submission]:
    """Read everyone's work from a folder, a ZIP or a single Python file.

    Args:
        download: The folder, ZIP or file.
        skip: A folder inside the download that holds no student's work.
        lms: The site that named the files. By default, it is recognized from the names.
        say: Is told how the names were read, and of every entry that belongs to no student.
        is_student: Returns whether a name is a known student's. A folder or ZIP of that name is
            one student's work, and not a class.
    """
    if is_python(download.name) and not download.is_dir():
        return sort_out({tidy_name(download.name): read_file(download)}, lms=lms)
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
    own_name = tidy_name(download.resolve().name if download.is_dir() else download.stem)
    known = {name for name in {*map(_student_of, files)} if is_student(name)}
    is_own = is_student(own_name) and known <= {own_name}
    if is_own:
        files, lms = {f"{own_name}/{path}": data for path, data in files.items()}, "plain"
    # The one folder in a ZIP holds the class, unless that folder is a known student's.
    wrapped = not (download.is_dir() or is_own or known)
    try:
        found = sort_out(files, wrapped, lms, passed.append)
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
    """Return the download's top-level names, each with whether it is a virtual environment."""
    if download.is_dir():
        paths = download.iterdir()
        return {tidy_name(path.name): os.path.exists(path / "pyvenv.cfg") for path in paths}  # noqa: PTH110
    with ZipFile(download) as archive:
        names = set(map(path_of, archive.infolist()))
    return {top: f"{top}/pyvenv.cfg" in names for top in {name.partition("/")[0] for name in names}}


def sort_out(
    files: Files, zipped: bool = False, lms: System | None = None, pass_over: Say = lambda _: None
) -> list[Submission]:
    """Sort files into one submission for each student, in the order of the students' names.

    Args:
        files: The download's files, by path.
        zipped: True if a single top folder is only the wrapping of a ZIP, and not a student.
        lms: The site that named the files. By default, it is recognized from the names.
        pass_over: Is told the name of each entry that belongs to no student.
    """
    system = _system(files, lms)
    if system == "plain" and (inside := _unwrapped(files)):
        if zipped or _system(inside, lms) != "plain":
            return sort_out(inside, False, lms, pass_over)
        if not lms and rivals(sources_in(inside)):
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
        found = [_last_upload(each) if each.system == "canvas" else each for each in found]
    return sorted(map(_with_notes, found), key=lambda s: (s.student.casefold(), s.student, s.id))


def _system(paths: Iterable[str], lms: System | None) -> System:
    """Return the site that named most entries. One `ada_2024_1_final.py` does not make a Canvas."""
    entries = {path.partition("/")[0]: path for path in paths}.values()
    for system in PATTERNS:
        named = _named_by(system, entries)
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


def _named_by(system: System, paths: Iterable[str]) -> list[re.Match[str]]:
    matches = [match for path in paths if (match := PATTERNS[system].fullmatch(path))]
    if system == "canvas":
        named = [match for each in matches if (match := NAMED_CANVAS.fullmatch(each[0]))]
        return named if len(named) == len(matches) else matches
    return matches


def _unlike_canvas(named: list[re.Match[str]]) -> list[str]:
    """Return the entries that Canvas cannot have named.

    In Canvas an id has one name, an upload has its own number, and a repeated file gets a new name.
    """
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
    """Refuse names such as `hw_1_7_ada.py` and `hw_1_8_bo.py`, which read as one student's."""
    merged = [
        (submission, entries)
        for submission in found
        for entries in rivals(submission.sources)[:1]
        if not start_alike(entries)
    ]
    if 2 * len(merged) > len(found):
        first, entries = merged[0]
        files = " and ".join(entries[:2])
        raise UsageError(
            f"read as Canvas's, {files} are both by the one student {first.student!r}; {CHOOSE}"
        )


def _last_upload(submission: Submission) -> Submission:
    """Leave out each strategy that a later upload replaces. The files are in order of upload."""
    order = list(dict.fromkeys(path.partition("/")[0] for path in submission.files))
    files, notes = submission.files, submission.notes
    for entries in rivals(submission.sources, notebooks=versions_of_scripts(submission.sources)):
        last = last_of(sorted(entries, key=order.index))
        earlier = [entry for entry in entries if entry != last]
        files = {p: data for p, data in files.items() if p.partition("/")[0] not in earlier}
        notes += (f"{last} was graded in place of {' and '.join(earlier)}.",)
    return replace(submission, files=files, notes=notes)


def _with_notes(submission: Submission) -> Submission:
    spare = spare_notebooks(submission.sources)
    notes = (f"{path} was not run, since another file comes first." for path in spare)
    return replace(submission, notes=(*submission.notes, *notes))


def _from_site(files: Files, system: System, pass_over: Say) -> list[Submission]:
    """Group the files that a site named. Any other entry that holds Python is a student too."""
    group = {"canvas": _canvas, "moodle": _moodle, "blackboard": _blackboard}[system]
    matched = {match: files[match[0]] for match in _named_by(system, files)}
    found, named = group(matched), {match[0] for match in matched}
    strays = {path: data for path, data in files.items() if path not in named}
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
    """Group Canvas's files, and undo names such as `mine-1.py`, which no import would find."""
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
                uploads.pop(name, None)
                uploads[name] = match["upload"], {}
            uploads[name][1][path] = matched[match]
        files = {path: data for _, upload in uploads.values() for path, data in upload.items()}
        student, late = own[-1]["name"] or user, bool(own[-1]["late"])
        said, attempt = tuple(notes.values()), int(own[-1]["upload"] or 0)
        found.append(Submission(student, user, "canvas", late, files, said, attempt=attempt))
    return found


def _moodle(matched: Matched) -> list[Submission]:
    students: dict[tuple[str, str], Files] = defaultdict(dict)
    for match, data in matched.items():
        _add(students[match["name"], match["id"] or ""], match["file"], data, match["name"])
    return [Submission(*who, "moodle", files=files) for who, files in students.items()]


def _blackboard(matched: Matched) -> list[Submission]:
    """Group Blackboard's files, keeping only each student's last attempt that has Python.

    The start that all names share is the assignment's title.
    """
    attempts = _by("head", matched)
    words = zip(*(head.split("_")[:-1] for head in attempts), strict=False)
    assignment = "_".join(same[0] for same in takewhile(lambda same: len({*same}) == 1, words))
    found = []
    for head, own in attempts.items():
        with_code = [match for match in own if match["file"] and matched[match] != ""]
        times = sorted({match["time"] for match in with_code or own})
        last = [match for match in own if match["time"] == times[-1]]
        user = head.removeprefix(f"{assignment}_")
        files = {match["file"]: matched[match] for match in last if match["file"]}
        notes = (f"The last of {len(times)} attempts was graded.",) if len(times) > 1 else ()
        if any(match["time"] > times[-1] for match in own):
            notes = ("The last attempt holds no Python, so the latest one that does was graded.",)
        # A start that all user names share looks like the end of the title.
        starts = (at + 1 for at, letter in enumerate(assignment) if letter == "_")
        aliases = tuple(head[start:] for start in starts)
        attempt = int(times[-1].replace("-", ""))
        found.append(Submission(user, user, "blackboard", False, files, notes, aliases, attempt))
    return found


def _plain(files: Files, pass_over: Say) -> list[Submission]:
    """Group files that no site named. A student is a folder, a ZIP, or the files that share a stem.

    Names that differ only by a date and time, as Brightspace's do, are one student's attempts.
    """
    students: dict[str, dict[int, Files]] = defaultdict(lambda: defaultdict(dict))
    for path, data in files.items():
        top, _, inside = path.partition("/")
        if attempt := dated(path):
            name = re.sub(r"(?i)^(\.zip)?/", "", attempt.rest)
            name = attempt.owner + name if name.startswith(".") else name
            _add(students[attempt.owner][attempt.moment], name, data, attempt.owner)
        elif not inside and NOT_A_STUDENT.fullmatch(top):
            pass_over(top)
        else:
            _add(students[_student_of(path)][0], inside or top, data, _student_of(path))
    return [_last_attempt(owner, attempts) for owner, attempts in students.items()]


def _student_of(path: str) -> str:
    top, _, inside = path.partition("/")
    if inside:
        return re.sub(r"(?i)\.zip$", "", top)
    return PurePosixPath(misnamed[1] if (misnamed := MISNAMED.fullmatch(top)) else top).stem


def _last_attempt(owner: str, attempts: dict[int, Files]) -> Submission:
    """Return the last attempt that has Python. A report that is handed in later
    replaces nothing.
    """
    moments = [moment for moment, files in attempts.items() if sources_in(files)] or [*attempts]
    if 0 in moments and len(moments) > 1:
        raise UsageError(f"{owner} has work with a date and work without one; remove either")
    last = max(moments)
    notes = (f"The last of {len(moments)} attempts was graded.",) if len(moments) > 1 else ()
    parts = NUMBERED.fullmatch(owner) if last else None
    name, id = (parts["name"], parts["id"] or "") if parts else (owner, "")
    return Submission(name, id, files=attempts[last], notes=notes, attempt=last)


def _add(files: Files, path: str, data: bytes | str, student: str) -> None:
    if files.setdefault(path, data) != data:
        raise UsageError(f"{student} has two files called {path}, and they differ; remove one")


def _unwrapped(files: Files) -> Files | None:
    """Return the files without the one folder that holds all of them, or None if there is none."""
    if len({path.partition("/")[0] for path in files}) != 1 or not all("/" in p for p in files):
        return None
    return {path.partition("/")[2]: data for path, data in files.items()}

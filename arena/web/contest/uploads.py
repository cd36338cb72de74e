"""Checks an uploaded file, and turns it into the submission that the grader reads."""

import re
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from arena.classroom.submissions.lms import Submission, read_files, sort_out
from arena.plugins.archives import MB, tidy_name
from arena.rules.errors import UsageError

LARGEST_UPLOAD = 4 * MB
MOST_CODE = 500_000
"""How many bytes of Python an upload may hold, once it is unpacked."""
SUFFIXES = (".py", ".ipynb", ".zip")
LONGEST_STEM = 60
TOO_LARGE = (
    f"An upload may have {LARGEST_UPLOAD // MB} MB at most. "
    "Leave data out, and clear a notebook's outputs."
)


def file_name(given: str) -> str:
    """Return an upload's name without folders, in letters safe for a ZIP, a header and a command.

    >>> file_name("work/my;hedge.PY")
    'my_hedge.py'
    """
    path = PureWindowsPath(tidy_name(given))
    if path.suffix.lower() not in SUFFIXES:
        raise UsageError(f"{path.name[:LONGEST_STEM]!r} is not a .py file, a notebook or a ZIP")
    stem = re.sub(r"[^\w ()+,.-]", "_", path.stem[:LONGEST_STEM]).strip(". ")
    return f"{stem or 'mine'}{path.suffix.lower()}"


def submission_of(student: str, filename: str, content: bytes) -> Submission:
    """Return the submission that `arena grade` would read if the student handed this file in."""
    stand_in = f"upload{Path(filename).suffix}"
    with TemporaryDirectory() as home:
        Path(home, stand_in).write_bytes(content)
        found = read_files(Path(home))
    if isinstance(why := found.get(stand_in), str):
        raise UsageError(f"{filename}: {why or 'it is empty'}")
    files = {path.partition("/")[2] or filename: data for path, data in found.items()}
    [submission] = sort_out({f"own/{path}": data for path, data in files.items()}, lms="plain")
    if sum(map(len, submission.sources.values())) > MOST_CODE:
        raise UsageError(f"{filename}: it holds more than {MOST_CODE // 1000} KB of Python")
    return replace(submission, student=student)

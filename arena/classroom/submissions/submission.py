"""Hold one student's work, and split a student's name into comparable words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Literal

from arena.classroom.gradebook.sheet import key_of
from arena.plugins.archives import read_archive

Files = dict[str, bytes | str]
"""Files by path. A Python file has its source; any other has the reason why it is unread, or ""."""
System = Literal["canvas", "moodle", "blackboard", "plain"]
MISNAMED = re.compile(r"(?:.*/)?([^/]+\.(?:py|ipynb))\.(?:txt|text|json|rtf)", re.I | re.S)
"""An editor or a browser may add its own ending to a file's name."""


@dataclass(frozen=True, eq=False)
class Submission:
    """The files that one student handed in, with what the download says of the student."""

    student: str
    id: str = ""
    system: System = "plain"
    late: bool = False
    files: Files = field(default_factory=dict)
    """The files bear the names that the student gave them."""
    notes: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    """The other names that the student may have in a gradebook."""
    attempt: int = 0
    """A number that is larger for later work, or 0 if the download gives no order."""
    pseudonym: str | None = None
    """The pseudonym that the student already has, as in a contest."""

    @property
    def label(self) -> str:
        """The name and, if there is one, the id."""
        return self.student if self.id in ("", self.student) else f"{self.student} ({self.id})"

    @property
    def sources(self) -> dict[str, bytes]:
        """The source of each Python file and notebook, by its path."""
        return sources_in(self.files)

    @property
    def unreadable(self) -> list[str]:
        """A sentence for each file that may be Python, but could not be read."""
        causes = {path: why for path, why in self.files.items() if isinstance(why, str)}
        for path in causes:
            if misnamed := MISNAMED.fullmatch(path):
                causes[path] = f"it is not read as Python; rename it to {misnamed[1]}"
        return [f"{path}: {why}" for path, why in causes.items() if why]

    @property
    def digest(self) -> str:
        """A hash of the work, which no name, id or late mark changes."""
        return sha256(ascii([sorted(self.sources.items()), self.unreadable]).encode()).hexdigest()


def sources_in(files: Mapping[str, bytes | str]) -> dict[str, bytes]:
    """Return only those files that have Python source."""
    return {path: data for path, data in files.items() if isinstance(data, bytes)}


def read_files(folder_or_zip: Path) -> Files:
    """Read every file of a folder or a ZIP."""
    archive = read_archive(folder_or_zip)
    return {**dict.fromkeys(archive.others, ""), **archive.spoiled, **archive}


def words_of(name: str) -> list[str]:
    """Return a name's words, without the letter case and punctuation that a file's name may change.

    >>> words_of("O'Neil, Ida (#1001)")
    ['oneil', 'ida', '1001']
    """
    return re.sub(r"[_.,()\[\]#@-]", " ", re.sub(r"['’\"/]", "", key_of(name))).split()

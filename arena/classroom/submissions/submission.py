"""One student's work, and the ways in which its owner's name may be written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Literal

from arena.classroom.gradebook.sheet import key_of
from arena.plugins.archives import read_archive

Files = dict[str, bytes | str]
"""A Python file has its source. Any other has why it could not be read, or nothing."""
System = Literal["canvas", "moodle", "blackboard", "plain"]
MISNAMED = re.compile(r"(?:.*/)?([^/]+\.(?:py|ipynb))\.(?:txt|text|json|rtf)", re.I | re.S)
"""An editor or a browser may add its own ending to a file's name."""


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
        return sources_in(self.files)

    @property
    def unreadable(self) -> list[str]:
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
    return {path: data for path, data in files.items() if isinstance(data, bytes)}


def read_files(folder_or_zip: Path) -> Files:
    archive = read_archive(folder_or_zip)
    return {**dict.fromkeys(archive.others, ""), **archive.spoiled, **archive}


def words_of(name: str) -> list[str]:
    """A name's words, without the letter case and punctuation that a file's name may change.

    >>> words_of("O'Neil, Ida (#1001)")
    ['oneil', 'ida', '1001']
    """
    return re.sub(r"[_.,()\[\]#@-]", " ", re.sub(r"['’\"/]", "", key_of(name))).split()

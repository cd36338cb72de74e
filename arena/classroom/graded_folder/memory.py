"""Store what a graded folder remembers from one run to the next, in its folder `kept/`.

These structs are a stored format: add fields with defaults, and rename none.
"""

import shutil
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from arena.classroom.submissions.submission import Files, Submission, System
from arena.report.files import replacing
from arena.rules.errors import UsageError

KEPT = "kept"
MEMORY = f"{KEPT}/course.json"
FORMAT = 1


class Work(Struct, frozen=True):
    """The files that a student handed in."""

    sources: dict[str, bytes]
    others: dict[str, str]
    """The files that are not Python, each with the reason why it could not be read, or ""."""
    notes: tuple[str, ...] = ()


class Outcome(Struct, frozen=True, kw_only=True):
    """A grade as the last run gave it, against which the next run finds what changed."""

    points: float
    out_of: float
    status: str
    late: bool
    penalty: float = 0.0
    marks: dict[str, float] = {}
    cell: str | None = None
    """The text of the gradebook's cell, if the gradebook has a row for the student."""


class Entry(Struct, kw_only=True, eq=False):
    """One student of the class."""

    student: str
    id: str = ""
    system: System = "plain"
    aliases: tuple[str, ...] = ()
    work: Work | None = None
    """The student's files. In a folder of an earlier release, None until they are
    handed in again.
    """
    attempt: int = 0
    seen: dict[str, str] = {}
    """The hash of the student's work in each download, by the download's name."""
    came_late: bool = False
    """True if the course site called the work late."""
    marked_late: bool | None = None
    """The mark that --late or --not-late gave, which overrules the site."""
    dropped: bool = False
    seed: int = 0
    feedback: str = ""
    pseudonym: str | None = None
    outcome: Outcome | None = None

    @property
    def late(self) -> bool:
        """True if the work counts as late."""
        return self.came_late if self.marked_late is None else self.marked_late

    @property
    def label(self) -> str:
        """The student's name and, if there is one, the id."""
        return Submission(self.student, self.id).label

    def submission(self) -> Submission:
        """Return the student's kept work as a submission."""
        work = self.work or Work({}, {})
        files: Files = {**work.others, **work.sources}
        return Submission(
            self.student, self.id, self.system, self.late, files, work.notes, self.aliases
        )


class Original(Struct, frozen=True):
    """An instructor's file, as it was when the folder took its copy."""

    path: str
    digest: str

    @classmethod
    def of(cls, file: Path) -> "Original":
        """Record a file's path and the hash of its present content."""
        digest = digest_of(file.read_bytes()) if file.is_file() else ""
        return cls(str(file.resolve()).encode(errors="replace").decode(), digest)

    @property
    def has_changed(self) -> bool:
        """True if the file is still there, but has been edited since."""
        file = Path(self.path)
        return file.is_file() and Original.of(file) != self


class KeptRubric(Struct, frozen=True, kw_only=True):
    """The folder's copy of its rubric."""

    name: str
    written: dict[str, Any]
    """The rubric's keys as the instructor wrote them."""
    table: dict[str, Any]
    """The same keys, naming the copies of its files."""
    folder: str
    """The folder in `kept/` that holds those copies."""
    shipped: bool
    original: Original | None = None


class KeptSheet(Struct, frozen=True, kw_only=True):
    """The folder's copy of its gradebook."""

    file: str
    """The copy's path in `kept/`."""
    filled: str
    """The hash of the `gradebook.csv` that was written, which shows an edit by hand."""
    original: Original | None = None


class Memory(Struct, kw_only=True):
    """Everything that a graded folder remembers, as `kept/course.json` stores it."""

    format: int = FORMAT
    seed: int
    """The seed for new work."""
    shown_seed: int | None = None
    """The seed that an earlier release used here, whose feedback may have given it away."""
    version: str = ""
    """The release of the arena that graded last."""
    game: str | None = None
    rubric: KeptRubric | None = None
    options: dict[str, Any] = {}
    sheet: KeptSheet | None = None
    sites: dict[str, System] = {}
    """The site that --lms named for each download, by the download's name."""
    command: str = ""
    """The command with which an earlier release graded here."""
    entries: list[Entry] = []

    @property
    def active(self) -> list[Entry]:
        """The students who have not been dropped."""
        return [entry for entry in self.entries if not entry.dropped]


class _Format(Struct):
    format: int


def stored(folder: Path) -> bytes | None:
    """Return the bytes of the folder's memory, or None if it has none."""
    try:
        return (folder / MEMORY).read_bytes() if (folder / MEMORY).exists() else None
    except OSError as error:
        raise UsageError(f"{folder / MEMORY}: {error.strerror}") from None


def decoded(content: bytes, folder: Path) -> Memory:
    """Decode a folder's memory, and refuse one that is damaged or from a newer release."""
    try:
        if msgspec.json.decode(content, type=_Format).format > FORMAT:
            raise UsageError(f"{folder}: a newer arena graded here; upgrade regret-arena")
        return msgspec.json.decode(content, type=Memory)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise UsageError(
            f"{folder / MEMORY}: it is damaged ({error}); restore a copy, or move it aside "
            "and give the rubric and all the work again"
        ) from None


def save(memory: Memory, folder: Path) -> None:
    """Replace the memory whole, and then remove the copies that it no longer names."""
    write(folder / MEMORY, msgspec.json.encode(memory))
    named = {
        memory.rubric and memory.rubric.folder,
        memory.sheet and Path(memory.sheet.file).parent.name,
    }
    for copies in (folder / KEPT).glob("[0-9a-f]" * 16):
        if copies.name not in named:
            shutil.rmtree(copies, ignore_errors=True)


def keep_copies(files: Mapping[str, bytes], folder: Path) -> str:
    """Write files into a folder of `kept/` that is named by their hash, and return that name."""
    name = name_for(files)
    for path, content in files.items():
        write(folder / KEPT / name / path, content)
    return name


def name_for(files: Mapping[str, bytes]) -> str:
    """Return a hash of the files' paths and contents, which names the folder of their copies."""
    return digest_of(
        ascii(sorted((path, digest_of(data)) for path, data in files.items())).encode()
    )


def digest_of(content: bytes) -> str:
    """Return a short hash of some bytes."""
    return sha256(content).hexdigest()[:16]


def write(file: Path, content: bytes) -> None:
    """Replace a file whole, and make its folder if that is missing."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"{file.parent}: {error.strerror}") from None
    with replacing(file) as draft:
        draft.write_bytes(content)

"""The records that a contest keeps.

Their fields are the folder's stored format, so a new field needs a default.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

from arena.classroom.records import GradeStatus, MarkRow
from arena.results.records import MatchRecord
from arena.results.schedule import ROLES
from arena.rules.errors import Role, Status

QUOTA = 20


class Verdict(Struct, frozen=True, kw_only=True):
    """The result of grading one upload."""

    status: GradeStatus
    error: str | None = None
    sides: tuple[Role, ...] = ()
    """The sides on which the upload replaces earlier ones. It is empty if loading failed."""
    spare: Role | None = None
    """An ungraded side in the upload, which meets the class if the student has no other for it."""
    points: float | None = None
    """The points are None if the rubric has no criteria for the upload's side."""
    out_of: float | None = None
    marks: tuple[MarkRow, ...] = ()
    ranked: dict[Role, list[MatchRecord]] = {}
    """The matches that rank each side, or the one match that the side forfeited."""
    has_replay: bool = False


class Report(Struct, frozen=True):
    """A verdict with its feedback and replay, which stay on the disk until a page asks for them."""

    verdict: Verdict
    feedback: str
    replay: bytes | None = None
    """The JSON of a `WorstGame`."""


class Final(Struct, frozen=True):
    """The outcome of the final run."""

    digest: str
    """A hash of the final run's inputs."""
    verdicts: dict[int, Verdict]
    feedback: dict[int, str]
    """Like `verdicts`, the feedback is keyed by the student's number."""
    references: dict[Role, list[MatchRecord]]
    notes: list[str]


class ContestFacts(Struct, frozen=True, kw_only=True):
    """The contest's terms and secrets. Times are seconds since 1970."""

    instructor_token: str
    seed: int
    final_seed: int
    rubric: dict[str, Any] = {}
    rubric_digest: str = ""
    quota: int = QUOTA
    names: bool = False
    """True if the leaderboard shows real names."""
    deadline: float | None = None
    deadline_option: float | None = None
    """The last `--deadline` given. Repeating it does not undo a change made on the instructor's
    page.
    """
    gradebook: dict[str, Any] | None = None
    """The options that say how to read the folder's copy of the gradebook."""
    handouts_checked: bool = False
    """False while an earlier release's verdicts may still give points for a starter."""


class MatchProgress(Struct, frozen=True):
    """The state of one match of an upload that is being graded."""

    opponent: str
    rounds: int | float
    status: Status | Literal["waiting", "running"]
    figure: str
    value: float | None = None


@dataclass(eq=False)
class Upload:
    """A file that a student has handed in. Its content stays in the folder."""

    number: int
    student: "Contestant"
    time: float
    filename: str
    verdict: Verdict | None = None
    progress: list[MatchProgress] | None = None
    """The state of each match while the upload is being graded, and None at other times."""
    setbacks: int = 0
    """The number of times that the grader has failed on this upload."""
    held_until: float = 0.0
    """After a failure, the upload waits until this time on the monotonic clock."""
    size: int = 0
    """The file's size in bytes."""

    @property
    def status(self) -> str:
        """The verdict's status, or "waiting" or "running" until there is a verdict."""
        if self.verdict:
            return self.verdict.status
        return "waiting" if self.progress is None else "running"


@dataclass(eq=False)
class Contestant:
    """A student in the contest. `alias` is the student's pseudonym."""

    number: int
    name: str
    id: str
    """The id that the roster has beside the name, such as a student number, or ""."""
    token: str
    alias: str
    uploads: list[Upload] = field(default_factory=list)
    last_turn: int = 0
    """The place of this student's latest upload in the order in which grading began."""
    roster_name: str = ""
    """The name under which the student was enrolled, which a renaming leaves as it is."""
    removed: bool = False

    def __post_init__(self) -> None:
        self.roster_name = self.roster_name or self.name

    def standing(self, role: Role) -> Upload | None:
        """Return the upload that plays this side for the student.

        That is the latest upload graded for the side. If there is none, it is the upload for the
        other side, provided that it holds a spare player for this one.
        """
        latest: dict[Role, Upload] = {}
        for upload in self.uploads:
            if upload.verdict:
                latest |= dict.fromkeys(upload.verdict.sides, upload)
        if role in latest:
            return latest[role]
        spares = (each for each in latest.values() if each.verdict and each.verdict.spare == role)
        return next(spares, None)

    def verdict(self, role: Role | None = None) -> Verdict | None:
        """Return the verdict on the upload that plays `role`, or by default on `counted`."""
        upload = self.standing(role) if role else self.counted
        return upload.verdict if upload else None

    @property
    def counted(self) -> Upload | None:
        """The upload that the final run grades. As in `arena grade`, a learner comes first."""
        for upload in map(self.standing, ROLES):
            if upload and upload.verdict and upload.verdict.points is not None:
                return upload
        return next((each for each in reversed(self.uploads) if each.verdict), None)

"""What a contest keeps. These fields are the folder's format: add to them only with a default."""

from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

from arena.classroom.records import GradeStatus, MarkRow
from arena.results.records import MatchRecord
from arena.results.schedule import ROLES
from arena.rules.errors import Role, Status

QUOTA = 20


class Verdict(Struct, frozen=True, kw_only=True):
    """What became of one upload."""

    status: GradeStatus
    error: str | None = None
    sides: tuple[Role, ...] = ()
    """The sides on which it replaces the student's earlier uploads; none, if it did not load."""
    spare: Role | None = None
    """A side that it also holds, which meets the class if the student has nothing else for it."""
    points: float | None = None
    """None if the rubric has no criteria for its side."""
    out_of: float | None = None
    marks: tuple[MarkRow, ...] = ()
    ranked: dict[Role, list[MatchRecord]] = {}
    """The matches that rank each side, or the one that it forfeited."""
    has_replay: bool = False


class Report(Struct, frozen=True):
    """A verdict, and its larger parts, which stay on the disk until they are asked for."""

    verdict: Verdict
    feedback: str
    replay: bytes | None = None
    """The JSON of a `WorstGame`."""


class Final(Struct, frozen=True):
    """The outcome of the final run."""

    digest: str
    """It stands for all that the run depended on."""
    verdicts: dict[int, Verdict]
    feedback: dict[int, str]
    """Both are by the student's number."""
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
    """Whether the leaderboard shows real names."""
    deadline: float | None = None
    deadline_option: float | None = None
    """The last `--deadline`, which does not undo a later change on the instructor's page."""
    gradebook: dict[str, Any] | None = None
    """The options that say how to read the folder's copy of the gradebook."""


class MatchProgress(Struct, frozen=True):
    """A match of an upload that is being played."""

    opponent: str
    rounds: int | float
    status: Status | Literal["waiting", "running"]
    figure: str
    value: float | None = None


@dataclass(eq=False)
class Upload:
    number: int
    student: "Contestant"
    time: float
    filename: str
    verdict: Verdict | None = None
    progress: list[MatchProgress] | None = None
    """None unless it is being played."""
    setbacks: int = 0
    held_until: float = 0.0
    """After a failure of the machine, it waits until this time of the monotonic clock."""
    size: int = 0
    """The file's bytes."""

    @property
    def status(self) -> str:
        if self.verdict:
            return self.verdict.status
        return "waiting" if self.progress is None else "running"


@dataclass(eq=False)
class Contestant:
    number: int
    name: str
    id: str
    """What the roster has beside the name, such as a student number, if anything."""
    token: str
    alias: str
    uploads: list[Upload] = field(default_factory=list)
    last_turn: int = 0
    """How many uploads had been started when this student's latest was."""
    roster_name: str = ""
    """The name under which the student was enrolled, which a renaming leaves as it is."""
    removed: bool = False

    def __post_init__(self) -> None:
        self.roster_name = self.roster_name or self.name

    def standing(self, role: Role) -> Upload | None:
        """The upload that plays this side: the latest that could."""
        judged = [(each, each.verdict) for each in reversed(self.uploads) if each.verdict]
        latest = [next((pair for pair in judged if side in pair[1].sides), None) for side in ROLES]
        if own := latest[ROLES.index(role)]:
            return own[0]
        return next((pair[0] for pair in latest if pair and pair[1].spare == role), None)

    def verdict(self, role: Role | None = None) -> Verdict | None:
        """That of the upload which plays this side or, with no side, of the one that counts."""
        upload = self.standing(role) if role else self.counted
        return upload.verdict if upload else None

    @property
    def counted(self) -> Upload | None:
        """The upload that the final run grades. As in `arena grade`, a learner comes first."""
        for upload in map(self.standing, ROLES):
            if upload and upload.verdict and upload.verdict.points is not None:
                return upload
        return next((each for each in reversed(self.uploads) if each.verdict), None)

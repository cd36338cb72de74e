"""Define the rows of `grades.csv`, and the records that `check` and `grade` print as JSON."""

from typing import Literal

from msgspec import Struct

from arena.results.records import MatchRecord
from arena.rules.errors import Role, Status

GradeStatus = Status | Literal["unchanged"]
"""A match's status, or `unchanged` for code that the arena itself handed out."""


class Finding(Struct, frozen=True):
    """A classic error that a plugin shows, with advice for its author."""

    kind: Literal[
        "deterministic",
        "own-coin",
        "underflow",
        "misspelt",
        "no-return",
        "violated",
        "slow",
        "no-game",
        "one-sided",
        "slow-start",
        "linear",
        "declines",
        "unchanged",
    ]
    message: str
    labels: str | None = None
    """The sequence that beats a deterministic learner."""


class Horizon(Struct, frozen=True):
    """The player's figure, the reference's and the minimax value, in games of one length."""

    rounds: int
    value: float | None
    reference: float | None
    minimax: float | None


class Growth(Struct, frozen=True):
    """A player's figure at several lengths, and the power of T at which it grows."""

    measure: str
    reference: str
    horizons: list[Horizon]
    exponent: float | None
    reference_exponent: float | None


class MarkRow(Struct, frozen=True):
    """The points for one criterion, and the reason."""

    name: str
    points: float
    out_of: float
    met: bool
    reason: str


class Counterexample(Struct, frozen=True, kw_only=True):
    """An opponent that showed a flaw, or that did the most harm."""

    opponent: str
    rounds: int
    summary: str
    explanation: str = ""
    """An account of the opponent's play or, after a differing move, of the rounds before it."""
    script: str = ""
    """The adversary that the search found, as the text of a file."""
    command: str | None = None
    """The command line that plays this opponent again."""
    script_command: str | None = None
    """The command line that plays the script, once that is saved as `witness.toml`."""


class CheckRecord(Struct, frozen=True, kw_only=True):
    """Everything that `arena check` found out about one plugin."""

    name: str
    side: Role
    game: str
    rubric: str
    """The name of the shipped rubric, or of the file, that gave the points."""
    status: GradeStatus
    error: str | None
    trace: str
    output: str
    findings: list[Finding]
    matches: list[MatchRecord]
    growth: Growth | None
    points: float
    out_of: float
    marks: list[MarkRow]
    witnesses: list[Counterexample]


class GradeRow(Struct, frozen=True, kw_only=True):
    """One student's row in `grades.csv`."""

    student: str
    id: str
    late: bool
    status: GradeStatus
    points: float
    out_of: float
    side: str
    worst_regret: float | None = None
    """The learner's regret in its worst match."""
    least_regret: float | None = None
    """The least regret that the adversary forced."""
    error: str | None = None
    feedback: str
    pseudonym: str | None = None
    same_as: str = ""
    """The students whose code is equal once comments and names are set aside."""
    near_copy: str = ""
    """The arena's own starter or copy that the code differs little from."""


class GradeChange(Struct, frozen=True, kw_only=True):
    """The change that a run made to one student's grade. Points are None where there is no row."""

    student: str
    id: str
    before: float | None
    after: float | None
    line: str
    """The change and its reasons, as they are printed."""


class GradesRecord(Struct, frozen=True, kw_only=True):
    """The result of one run of `arena grade`."""

    game: str
    seed: int
    students: list[GradeRow]
    unmatched: list[str]
    """The students that the gradebook has no single row for."""
    rubric: str
    changes: list[GradeChange]

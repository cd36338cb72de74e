"""The rows of `grades.csv`, and what `check` and `grade` print as JSON."""

from typing import Literal

from msgspec import Struct

from arena.results.records import MatchRecord
from arena.rules.errors import Role, Status


class Finding(Struct, frozen=True):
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
    ]
    message: str
    labels: str | None = None
    """The sequence that beats a deterministic learner."""


class Horizon(Struct, frozen=True):
    rounds: int
    value: float | None
    reference: float | None
    minimax: float | None


class Growth(Struct, frozen=True):
    measure: str
    reference: str
    horizons: list[Horizon]
    exponent: float | None
    reference_exponent: float | None


class CheckRecord(Struct, frozen=True, kw_only=True):
    name: str
    side: Role
    game: str
    status: Status
    error: str | None
    trace: str
    output: str
    findings: list[Finding]
    matches: list[MatchRecord]
    growth: Growth | None


class GradeRow(Struct, frozen=True, kw_only=True):
    student: str
    id: str
    late: bool
    status: Status
    points: float
    out_of: float
    side: str
    worst_regret: float | None = None
    """The learner's."""
    least_regret: float | None = None
    """The least that the adversary forced."""
    error: str | None = None
    feedback: str
    pseudonym: str | None = None


class GradesRecord(Struct, frozen=True, kw_only=True):
    game: str
    seed: int
    students: list[GradeRow]
    unmatched: list[str]
    """Those that the gradebook has no single row for."""

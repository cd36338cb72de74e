"""What is kept of a match or a tournament. The fields are the JSON's keys."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from arena.referee.curves import Curves
from arena.referee.replays import Replay
from arena.rules.errors import Role, Status
from arena.rules.guarantee import Figure
from arena.rules.values import Sees
from arena.search.exploit import ExploitRecord as ExploitRecord

FORMAT = 1

Verdict = Literal["violated", "held", "void", "none"]
Interval = tuple[float, float]


class MatchRecord(Struct, frozen=True, kw_only=True):
    """Figures are means over the games, and None where they do not apply."""

    learner: str
    adversary: str
    game: str
    sees: Sees
    rounds: int | float
    repeat: int
    seed: int
    status: Status = "ok"
    at_fault: Role | None = None
    error: str | None = None
    loss: float | None = None
    expected_loss: float | None = None
    best_loss: float | None = None
    mistakes: float | None = None
    mistakes_ci95: Interval | None = None
    sampled_regret: float | None = None
    expected_regret: float | None = None
    pseudo_regret: float | None = None
    regret: float | None = None
    regret_ci95: Interval | None = None
    overruled: float | None = None
    bound: float | None = None
    bound_on: Figure | None = None
    verdict: Verdict = "none"
    exact: bool = False
    """The exploiter proved that no labels force more regret."""
    guards: tuple[str, ...] | None = None
    """What confined the plugin files; None if there were none."""


class LearnerRow(Struct, frozen=True, kw_only=True):
    rank: int
    name: str
    status: Status = "ok"
    worst_regret: float | None = None
    worst_regret_ci95: Interval | None = None
    worst_adversary: str | None = None
    worst_mistakes: float | None = None
    exact: bool = False
    bound: float | None = None
    bound_on: Figure | None = None
    verdict: Verdict = "none"


class AdversaryRow(Struct, frozen=True, kw_only=True):
    rank: int
    name: str
    status: Status = "ok"
    least_regret: float | None = None
    mean_regret: float | None = None
    least_mistakes: float | None = None
    mean_mistakes: float | None = None


class Heading(Struct, frozen=True, kw_only=True):
    """What a division's matches have in common."""

    name: str
    game: str
    sees: Sees
    realizable: bool
    rounds: int | float
    size: int
    hypotheses: str | None = None
    theorem: str = ""


class Division(Heading, frozen=True, kw_only=True):
    ranked_by: Literal["regret", "mistakes"]
    matches: list[MatchRecord]
    learners: list[LearnerRow]
    adversaries: list[AdversaryRow]


class TournamentRecord(Struct, frozen=True, kw_only=True):
    divisions: list[Division]


class Played(Struct, frozen=True):
    """A match's record, and what is kept beside its JSON."""

    record: MatchRecord
    curves: Curves | None = None
    replays: tuple[Replay, ...] = ()
    """The first game and, if it is another, the worst."""
    trace: str = ""
    """After a forfeit, the player's own traceback."""
    learner_output: str = ""
    adversary_output: str = ""


class Results(Struct, frozen=True):
    """A tournament; `played[d][m]` goes with `divisions[d].matches[m]`."""

    divisions: list[Division]
    played: list[list[Played]]
    title: str = ""
    command: str = ""
    """The command line that reproduces it."""
    unplayed: int = 0
    """The matches that an interrupted run had not reached."""

    @property
    def record(self) -> TournamentRecord:
        return TournamentRecord(divisions=self.divisions)


def to_dict(record: Struct) -> dict[str, Any]:
    return {"format": FORMAT, **msgspec.json.decode(msgspec.json.encode(record))}


def to_json(record: Struct) -> str:
    fields = {"format": FORMAT, **msgspec.structs.asdict(record)}
    return msgspec.json.format(msgspec.json.encode(fields), indent=1).decode()

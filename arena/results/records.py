"""The records of a match and of a tournament. Their fields are the keys of the JSON."""

import json
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr

from arena.referee.curves import Curves
from arena.referee.match import Log
from arena.referee.replays import Replay
from arena.results.sweeps import SweepLayout
from arena.rules.errors import Forfeit, Role, Status
from arena.rules.guarantee import Figure
from arena.rules.matrices import Equilibrium, Orbit
from arena.rules.registry import GAMES
from arena.rules.traits import Measure, Traits
from arena.rules.values import Rules, Sees

FORMAT = 1
"""The version of the JSON and of the results file."""
UNSTATED = Traits()
"""The traits of a record that was stored without any."""

Verdict = Literal["violated", "held", "void", "none"]
Interval = tuple[float, float]


class MatchRecord(Struct, frozen=True, kw_only=True):
    """The outcome of one match. Figures are means over its games, or None if they do not apply."""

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
    """True if it is proved that no adversary forces more."""
    guards: tuple[str, ...] | None = None
    """The guards that confined the plugin files, or None if no plugin file played."""
    loss_ci95: Interval | None = None
    checked: float | None = None
    """The figure that `bound` was compared with. After a violation, both are the worst game's."""
    checked_after: int | None = None
    """For an anytime bound that held at the end but not throughout, the round that broke it."""
    vacuous: bool = False
    """True if no learner could have broken the bound."""
    void_because: str | None = None
    data: str | None = None
    """For a match on data, one line that says what was read."""
    equilibrium: Equilibrium | None = None
    figures: dict[str, float | None] = {}
    """The game's own extra figures. They read as attributes, and as keys of the JSON."""

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> float | None:
            if name not in self.figures:
                raise AttributeError(f"this match has no figure {name!r}")
            return self.figures[name]


class LearnerRow(Struct, frozen=True, kw_only=True):
    """One learner's line on a leaderboard. Each `worst_` figure is the most in any of its matches.

    `worst_adversary` is the opponent in the match that ranks the learner. The bound and the verdict
    are that match's too, unless another match violated the bound.
    """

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
    worst_loss: float | None = None
    checked: float | None = None
    checked_after: int | None = None
    vacuous: bool = False
    void_because: str | None = None


class AdversaryRow(Struct, frozen=True, kw_only=True):
    """One adversary's line on a leaderboard, with the least and the mean that it forced."""

    rank: int
    name: str
    status: Status = "ok"
    least_regret: float | None = None
    mean_regret: float | None = None
    least_mistakes: float | None = None
    mean_mistakes: float | None = None
    least_loss: float | None = None
    mean_loss: float | None = None


class Heading(Struct, frozen=True, kw_only=True):
    """The name of a division, and the rules that its matches have in common."""

    name: str
    game: str
    sees: Sees
    realizable: bool
    rounds: int | float
    size: int
    hypotheses: str | None = None
    theorem: str = ""
    options: dict[str, Any] = {}
    folded: tuple[str, ...] = ()
    """The built-in learners that a short table may leave out."""
    adversaries_by: Literal["least", "mean"] = "least"
    """Says whether adversaries are ranked by the least that they force, or by the mean."""
    traits: Traits = UNSTATED

    def __post_init__(self) -> None:
        # The first release stored no traits, and had only built-in games.
        if self.traits is UNSTATED:
            force_setattr(self, "traits", GAMES[self.game].traits(Rules(self.game, 1, self.size)))


class Division(Heading, frozen=True, kw_only=True):
    """A group of matches under the same rules, with the two leaderboards that they give."""

    ranked_by: Measure
    matches: list[MatchRecord]
    learners: list[LearnerRow]
    adversaries: list[AdversaryRow]


class TournamentRecord(Struct, frozen=True, kw_only=True):
    """A tournament as its JSON shows it."""

    divisions: list[Division]


class PlayedMatch(Struct, frozen=True):
    """A match's record, with the curves, replays and output that its JSON leaves out."""

    record: MatchRecord
    curves: Curves | None = None
    replays: tuple[Replay, ...] = ()
    """The first game, and the worst game if that is another."""
    trace: str = ""
    """After a forfeit, the player's own traceback."""
    learner_output: str = ""
    adversary_output: str = ""
    failure: Forfeit | None = None
    """After a forfeit, the parts of the record's `error`."""
    explanation: str = ""
    script: str = ""
    shorter: tuple[tuple[int, float], ...] = ()
    """The lengths of shorter games that the search also tried, each with the most that
    it forced.
    """
    orbit: Orbit | None = None
    traits: Traits = UNSTATED
    log: Log | None = None


class Results(Struct, frozen=True):
    """A tournament with everything that was kept of its matches.

    `played[d][m]` belongs to the record `divisions[d].matches[m]`.
    """

    divisions: list[Division]
    played: list[list[PlayedMatch]]
    title: str = ""
    command: str = ""
    """The command line that reproduces the tournament."""
    unplayed: int = 0
    """The number of matches that an interrupted run had not reached."""
    sweep: SweepLayout | None = None

    @property
    def record(self) -> TournamentRecord:
        """The part of the results that goes into the JSON."""
        return TournamentRecord(divisions=self.divisions)


def to_dict(record: Struct) -> dict[str, Any]:
    """Return a record as plain Python values, with the keys that its JSON has."""
    plain = json.loads(msgspec.json.encode(record), object_hook=_with_own_figures)
    return {"format": FORMAT, **plain}


def to_json(record: Struct) -> str:
    """Return a record as indented JSON."""
    return msgspec.json.format(msgspec.json.encode(to_dict(record)), indent=1).decode()


def _with_own_figures(fields: dict[str, Any]) -> dict[str, Any]:
    """Move a match's extra figures up among its other keys."""
    if "at_fault" not in fields:  # Only a match has that key.
        return fields
    own = fields.pop("figures", {})
    return fields | {name: value for name, value in own.items() if name not in fields}

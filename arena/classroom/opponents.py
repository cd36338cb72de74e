"""One player against the house: its matches, and what they add up to."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

from arena.results.records import MatchRecord, Played
from arena.rules.errors import Role
from arena.rules.games import GAMES
from arena.tournament.plan import DivisionPlan, Pairing, plan_division
from arena.tournament.settings import Settings, flag

Over = Literal["worst", "mean"]
OTHER: dict[Role, Role] = {"learner": "adversary", "adversary": "learner"}


def against_house(player: Any, role: Role, name: str, settings: Settings) -> DivisionPlan:
    """Planned for this player alone, so that nobody else can change whom it meets."""
    own = {role: [player]}
    plan = plan_division("", own.get("learner"), own.get("adversary"), settings)
    return replace(plan, pairings=[called(pairing, role, name) for pairing in plan.pairings])


def called(pairing: Pairing, role: Role, name: str) -> Pairing:
    """The same match, with another name in the tables."""
    if role == "learner":
        return replace(pairing, learner_name=name)
    return replace(pairing, adversary_name=name)


def by_player(played: Sequence[Played], role: Role) -> dict[str, list[Played]]:
    groups = defaultdict(list)
    for match in played:
        groups[getattr(match.record, role)].append(match)
    return groups


def first_failure(played: Sequence[Played], role: Role) -> Played | None:
    return next((match for match in played if match.record.at_fault == role), None)


def opponent(match: MatchRecord, role: Role) -> str:
    return str(getattr(match, OTHER[role]))


def printed(played: Sequence[Played], role: Role) -> str:
    """What it printed in the match that it failed, or else in the first where it printed."""
    failure = first_failure(played, role)
    outputs = (getattr(match, f"{role}_output") for match in ([failure] if failure else played))
    return next(filter(None, outputs), "")


@dataclass(frozen=True)
class Measure:
    """One figure for all of a player's matches."""

    role: Role
    figure: str
    over: Over = "worst"

    @classmethod
    def of(cls, game: str, role: Role, over: Over = "worst") -> "Measure":
        return cls(role, "regret" if GAMES[game].has_regret else "mistakes", over)

    @property
    def name(self) -> str:
        if self.role == "learner":
            return f"{self.over} {self.figure}"
        return f"{'least' if self.over == 'worst' else 'mean'} {self.figure} forced"

    def worst(self, played: Sequence[Played]) -> MatchRecord | None:
        """For an adversary, the worst match is that in which it did the least harm."""
        pick = max if self.role == "learner" else min
        return pick(self._scored(played), key=lambda m: getattr(m, self.figure), default=None)

    def value(self, played: Sequence[Played]) -> float | None:
        """None if the player forfeited a match; one that its opponent forfeited is left out."""
        if first_failure(played, self.role) or (worst := self.worst(played)) is None:
            return None
        counted = [worst] if self.over == "worst" else self._scored(played)
        return fmean(getattr(match, self.figure) for match in counted)

    def _scored(self, played: Sequence[Played]) -> list[MatchRecord]:
        return [match.record for match in played if getattr(match.record, self.figure) is not None]


def match_command(spec: str, role: Role, match: MatchRecord, settings: Settings) -> str:
    """The command line that plays this match again, where `spec` names the player's file."""
    spec = f"./{spec}" if spec.startswith(("-", "~")) else spec
    players = [spec, match.adversary] if role == "learner" else [match.learner, spec]
    words = ["arena", "match", *players, "--game", match.game, "--rounds", str(match.rounds)]
    for name in ("sees", "hypotheses", "realizable", "size", "comparator", "repeat", "seed"):
        if (value := getattr(settings, name)) != getattr(Settings, name):
            # Where the teacher keeps a truth table is nothing to a student.
            words += [flag(name)] if value is True else [flag(name), Path(str(value)).name]
    if limit := {"timeout": "time_limit", "memory": "memory_limit"}.get(match.status):
        words += [flag(limit), f"{getattr(settings, limit):.10g}"]
    return shlex.join(words)

"""From a student's matches to points, criterion by criterion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from arena.classroom.opponents import Measure, first_failure, opponent
from arena.classroom.rubric import Criterion
from arena.classroom.starters import reference
from arena.report.text import figure
from arena.results.records import Played
from arena.rules.arrays import exceeds
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.games import GAMES
from arena.rules.values import Rules
from arena.search.value import minimax_value


@dataclass(frozen=True)
class Mark:
    name: str
    points: float
    out_of: float
    met: bool
    reason: str


@dataclass(frozen=True)
class Standard:
    """A criterion, for one side of one game."""

    criterion: Criterion
    role: Role
    rules: Rules

    @property
    def reference(self) -> str:
        return self.criterion.reference or reference(self.rules.game, self.role)

    @property
    def measure(self) -> Measure:
        usual = Measure.of(self.rules.game, self.role, self.criterion.over)
        return replace(usual, figure=self.criterion.figure or usual.figure)

    @property
    def name(self) -> str:
        criterion = self.criterion
        against = f" against {criterion.against}" if criterion.against else ""
        if criterion.name or criterion.factor is None:
            return criterion.name or f"Plays to the end{against}"
        limit = f"{criterion.factor:g}"
        if criterion.times:
            unit = {
                "bound": f"{self.reference}'s bound",
                "reference": f"{self.reference}'s",
                "minimax": "the minimax value",
                "rounds": "the number of rounds",
            }[criterion.times]
            limit = unit if criterion.factor == 1 else f"{limit} times {unit}"
        side = "at least" if criterion.at_most is None else "at most"
        return f"{self.measure.name.capitalize()}{against} {side} {limit}"

    def verify(self, opponents: Sequence[str]) -> None:
        """Refuse, before anything is played, what could never be judged."""
        criterion, game = self.criterion, GAMES[self.rules.game]
        if criterion.against and criterion.against not in opponents:
            raise self._refusal(str(unknown("house opponent", criterion.against, opponents)))
        counted = {"regret": game.has_regret, "mistakes": game.counts_mistakes, "loss": True}
        if not counted[self.measure.figure]:
            raise self._refusal(f"the game {game.name} has no {self.measure.figure}")
        if criterion.times == "minimax" and not self.rules.constants:
            raise self._refusal("the minimax value is known only for binary with the constants")

    def mark(self, played: Sequence[Played], house: Mapping[str, list[Played]]) -> Mark:
        """`house` holds the matches of the reference players."""
        criterion, played = self.criterion, self._counted(played)
        if failure := first_failure(played, self.role):
            met, reason = False, f"forfeit: {failure.record.status}"
        elif criterion.factor is None:
            met, reason = True, "no forfeit"
        elif (value := self.measure.value(played)) is None:
            met, reason = False, "no match was finished"
        else:
            limit = criterion.factor * self._unit(house)
            met = not (
                exceeds(limit, value) if criterion.at_most is None else exceeds(value, limit)
            )
            reason = f"yours is {figure(value)}; the limit is {figure(limit)}"
        return Mark(self.name, criterion.points * met, criterion.points, met, reason)

    def _counted(self, played: Sequence[Played]) -> list[Played]:
        against = self.criterion.against
        return [match for match in played if against in (None, opponent(match.record, self.role))]

    def _unit(self, house: Mapping[str, list[Played]]) -> float:
        times = self.criterion.times
        if times == "minimax":
            return minimax_value(self.rules.rounds)
        if not self.criterion.needs_reference:
            return self.rules.rounds if times else 1.0
        measure = Measure(self.role, "bound") if times == "bound" else self.measure
        if (unit := measure.value(self._counted(house[self.reference]))) is None:
            raise self._refusal(f"{self.reference} has no {measure.figure} under these rules")
        return unit

    def _refusal(self, cause: str) -> UsageError:
        return UsageError(f"the rubric's criterion {self.name!r}: {cause}")

"""A graded player's finished matches, and what they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from arena.classroom.grading.criteria import Over
from arena.classroom.grading.opponents import MatchTemplate
from arena.results.records import MatchRecord, PlayedMatch
from arena.rules.errors import Role
from arena.rules.options import flag
from arena.rules.text import command_line
from arena.rules.traits import Traits
from arena.tournament.settings import Settings


@dataclass(frozen=True, eq=False)
class GradedMatch:
    """One match, seen from the graded player's side."""

    template: MatchTemplate
    played: PlayedMatch

    @property
    def record(self) -> MatchRecord:
        return self.played.record

    @property
    def forfeited(self) -> bool:
        return self.record.at_fault == self.template.role

    @property
    def output(self) -> str:
        return str(getattr(self.played, f"{self.template.role}_output"))

    def command(self, spec: str, seed: int) -> str:
        """The command line that plays this opponent, where `spec` names the player's file.

        It shows no seed but the one given here: a class shares its own, which must stay secret.
        """
        settings, opponent = self.template.settings, self.template.opponent
        players = [f"./{spec}" if spec.startswith(("-", "~")) else spec, opponent.spec]
        if self.template.role == "adversary":
            players.reverse()
        options = {"game": settings.game, "rounds": settings.rounds, **settings.game_options}
        names = ["sees", "repeat"]
        if opponent.player_spec.searches:
            names.append("effort")
        if opponent.player_spec.recorded:
            del options["rounds"]
            names += [name for name in vars(settings.reading) if name != "options"]
        if limit := {"timeout": "time_limit", "memory": "memory_limit"}.get(self.record.status):
            names.append(limit)
        for name in names:
            if (value := getattr(settings, name)) != getattr(Settings, name):
                options[name] = value
        if seed:
            options["seed"] = seed
        words = [word for name, value in options.items() for word in _words(name, value)]
        return command_line(["arena", "match", *players, *words])


def _words(name: str, value: object) -> list[str]:
    if value is True:
        return [flag(name)]
    if isinstance(value, tuple):
        value = ",".join(map(str, value))
    # Where the instructor keeps a file is nothing to a student.
    return [flag(name), f"{value:.10g}" if isinstance(value, float) else Path(str(value)).name]


def first_failure(graded_matches: Sequence[GradedMatch]) -> GradedMatch | None:
    return next((graded_match for graded_match in graded_matches if graded_match.forfeited), None)


def printed(graded_matches: Sequence[GradedMatch]) -> str:
    """What it printed in the match that it failed, or else in the first where it printed."""
    if failure := first_failure(graded_matches):
        return failure.output
    return next((graded_match.output for graded_match in graded_matches if graded_match.output), "")


@dataclass(frozen=True)
class Metric:
    """One figure for all of a player's matches."""

    role: Role
    figure: str
    over: Over = "worst"

    @classmethod
    def of(cls, traits: Traits, role: Role, over: Over = "worst") -> "Metric":
        """The figure that ranks the game's players."""
        return cls(role, "regret" if traits.has_regret else traits.ranked_by, over)

    @property
    def word(self) -> str:
        return self.figure.replace("_", "-")

    @property
    def name(self) -> str:
        if self.role == "learner":
            return f"{self.over} {self.word}"
        return f"{'least' if self.over == 'worst' else 'mean'} {self.word} forced"

    def worst(self, graded_matches: Sequence[GradedMatch]) -> GradedMatch | None:
        """For an adversary, the worst match is that in which it did the least harm."""
        pick = max if self.role == "learner" else min
        return pick(self._scored(graded_matches), key=self._read, default=None)

    def value(self, graded_matches: Sequence[GradedMatch]) -> float | None:
        """None if the player forfeited a match; one that its opponent forfeited is left out."""
        if first_failure(graded_matches) or (worst := self.worst(graded_matches)) is None:
            return None
        return fmean(
            map(self._read, [worst] if self.over == "worst" else self._scored(graded_matches))
        )

    def _read(self, graded_match: GradedMatch) -> float:
        return float(getattr(graded_match.record, self.figure))

    def _scored(self, graded_matches: Sequence[GradedMatch]) -> list[GradedMatch]:
        return [
            graded_match
            for graded_match in graded_matches
            if getattr(graded_match.record, self.figure) is not None
        ]

"""Hold a graded player's finished matches, and reduce them to one figure such as the
worst regret.
"""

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
    """One finished match, seen from the graded player's side."""

    template: MatchTemplate
    played: PlayedMatch

    @property
    def record(self) -> MatchRecord:
        """The match's figures and status."""
        return self.played.record

    @property
    def forfeited(self) -> bool:
        """True if the graded player, and not its opponent, forfeited."""
        return self.record.at_fault == self.template.role

    @property
    def output(self) -> str:
        """The text that the graded player printed."""
        return str(getattr(self.played, f"{self.template.role}_output"))

    def command(self, spec: str, seed: int, script: str | None = None) -> str:
        """Return the command line that plays this match again.

        Args:
            spec: The name of the graded player's file.
            seed: The only seed that is shown. The seed of a class must stay secret.
            script: A file to play in the place of the search that found it.
        """
        settings, opponent = self.template.settings, self.template.opponent
        players = [f"./{spec}" if spec.startswith(("-", "~")) else spec, script or opponent.spec]
        if self.template.role == "adversary":
            players.reverse()
        options = {"game": settings.game, "rounds": settings.rounds, **settings.game_options}
        names = ["sees", "repeat"]
        if opponent.player_spec.searches and not script:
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
    """Spell one option as the words of a command line."""
    if value is True:
        return [flag(name)]
    if isinstance(value, tuple):
        value = ",".join(map(str, value))
    # A student is shown a file's name, but not the instructor's folder.
    return [flag(name), f"{value:.10g}" if isinstance(value, float) else Path(str(value)).name]


def first_failure(matches: Sequence[GradedMatch]) -> GradedMatch | None:
    """Return the first match that the graded player forfeited, if there is one."""
    return next((match for match in matches if match.forfeited), None)


def printed(matches: Sequence[GradedMatch]) -> str:
    """Return what the player printed in the match that it forfeited, or else its first output."""
    if failure := first_failure(matches):
        return failure.output
    return next((match.output for match in matches if match.output), "")


@dataclass(frozen=True)
class Metric:
    """A way to reduce all of a player's matches to one figure, such as the worst regret."""

    role: Role
    figure: str
    """The field of a match's record that is read."""
    over: Over = "worst"

    @classmethod
    def of(cls, traits: Traits, role: Role, over: Over = "worst") -> "Metric":
        """Return the metric for the figure that ranks a game's players."""
        return cls(role, "regret" if traits.has_regret else traits.ranked_by, over)

    @property
    def word(self) -> str:
        """The figure's name as it is written in a sentence."""
        return self.figure.replace("_", "-")

    @property
    def name(self) -> str:
        """The metric's name, such as "worst regret" or "mean regret forced"."""
        if self.role == "learner":
            return f"{self.over} {self.word}"
        return f"{'least' if self.over == 'worst' else 'mean'} {self.word} forced"

    def worst(self, matches: Sequence[GradedMatch]) -> GradedMatch | None:
        """Return a learner's match with the highest figure, or an adversary's with the lowest."""
        pick = max if self.role == "learner" else min
        return pick(self._scored(matches), key=self._read, default=None)

    def value(self, matches: Sequence[GradedMatch]) -> float | None:
        """Return the figure, or None if the player forfeited a match.

        A match that the opponent forfeited is left out.
        """
        worst = self.worst(matches)
        if worst is None or first_failure(matches):
            return None
        if self.over == "worst":
            return self._read(worst)
        return fmean(map(self._read, self._scored(matches)))

    def _read(self, match: GradedMatch) -> float:
        return float(getattr(match.record, self.figure))

    def _scored(self, matches: Sequence[GradedMatch]) -> list[GradedMatch]:
        return [match for match in matches if getattr(match.record, self.figure) is not None]

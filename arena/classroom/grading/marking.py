"""Give a player the points of one criterion, or none, from the matches that it played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from arena.classroom.grading.criteria import Criterion
from arena.classroom.grading.equality import DIFFERS, MODEL_FAILED
from arena.classroom.grading.growth import worst_cases
from arena.classroom.grading.limits import Measured, decide_limit
from arena.classroom.grading.matches import GradedMatch, Metric, first_failure
from arena.classroom.grading.opponents import MatchTemplate, NamedPlayer
from arena.rules.errors import Forfeit, Role, UsageError
from arena.rules.registry import GAMES
from arena.rules.text import counted
from arena.search.value import minimax_value


@dataclass(frozen=True)
class Mark:
    """The points that one criterion gave a player, and the reason."""

    name: str
    points: float
    out_of: float
    met: bool
    reason: str
    deciding_match: GradedMatch | None = None
    """The match that cost the points."""


@dataclass(frozen=True, eq=False)
class BoundCriterion:
    """A criterion that is bound to one game: with its matches there, and its reference."""

    criterion: Criterion
    role: Role
    groups: Sequence[Sequence[MatchTemplate]]
    """The matches that count, in one group for each length and size."""
    reference: NamedPlayer | None
    models: Sequence[NamedPlayer]
    """The learners that `equals` names."""
    where: str
    """The words that tell its matches from those of other criteria, if any are needed."""

    @property
    def templates(self) -> list[MatchTemplate]:
        """The matches that count, at every length and size."""
        return [template for group in self.groups for template in group]

    @property
    def metric(self) -> Metric:
        """The figure that the criterion limits, such as the worst regret."""
        usual = Metric.of(self.templates[0].heading.traits, self.role, self.criterion.over)
        return replace(usual, figure=self.criterion.figure or usual.figure)

    @property
    def name(self) -> str:
        """The name that the rubric gives the criterion, or else a sentence on what it asks."""
        criterion = self.criterion
        if criterion.name:
            return criterion.name
        if self.models:
            return f"Moves as {self.models[0].player_spec.name} does{self.where}"
        if criterion.factor is None:
            return f"Plays to the end{self.where}"
        limit = f"{criterion.factor:g}"
        reference = self.reference.player_spec.name if self.reference else "the reference"
        if criterion.times:
            unit = {
                "bound": f"{reference}'s bound",
                "reference": f"{reference}'s",
                "minimax": "the minimax value",
                "rounds": "the number of rounds",
            }[criterion.times]
            limit = unit if criterion.factor == 1 else f"{limit} times {unit}"
        if criterion.or_growth_at_most is not None:
            limit += f", or growing no faster than T^{criterion.or_growth_at_most:g}"
        side = "at least" if criterion.at_most is None else "at most"
        minus = f", less {reference}'s," if criterion.minus else ""
        return f"{self.metric.name.capitalize()}{minus}{self.where} {side} {limit}"

    def verify(self) -> None:
        """Refuse a criterion that could never be judged, before anything is played."""
        criterion, rules = self.criterion, self.templates[0].rules
        traits = self.templates[0].heading.traits
        available = {
            "regret": traits.has_regret,
            "pseudo_regret": GAMES[rules.game](rules, 1).has_pseudo_regret,
            "mistakes": traits.counts_mistakes,
            "loss": True,
            "expected_loss": True,
        }
        if not available[self.metric.figure]:
            raise self._refusal(f"the game {rules.game} has no {self.metric.word}")
        if criterion.times == "minimax" and not rules.constants:
            raise self._refusal("the minimax value is known only for binary with the constants")
        if criterion.needs_reference and not self.reference:
            raise self._refusal(
                f"the game {rules.game} names no reference {self.role}; "
                "write a rubric whose criteria name one with `reference`"
            )
        searched = any(template.opponent.player_spec.searches for template in self.templates)
        usual = Metric.of(traits, self.role) == self.metric
        several = isinstance(criterion.rounds, list)
        if criterion.or_growth_at_most is not None and not (several or (searched and usual)):
            raise self._refusal(
                "or_growth_at_most needs the exploiter and the usual figure, or a list of rounds"
            )

    def mark(self, matches: Sequence[GradedMatch], reference: Sequence[GradedMatch]) -> Mark:
        """Give a player all of the criterion's points or none, and say why.

        Args:
            matches: The player's matches. Those that do not count here are ignored.
            reference: The matches of the reference or, for `equals`, of the first model.
        """
        criterion, templates = self.criterion, self.templates
        matches, reference = _among(matches, templates), _among(reference, templates)
        self._check_own_players(matches, reference)
        met, deciding = False, first_failure(matches)
        if differing := _first_difference(matches):
            deciding, reason = differing, f"it first differs in {differing.record.error}"
            if where := self._where(differing.template):
                reason = f"{where.strip()}, {reason}"
        elif deciding:
            reason = f"forfeit{self._where(deciding.template)}: {deciding.record.status}"
            if self.models:
                reason += f"; {deciding.record.error}"
        elif criterion.factor is None:
            met, reason = True, "every move agrees" if self.models else "no forfeit"
        elif not (figures := self._figures(matches, reference)):
            reason = "no match was finished"
        else:
            decision = decide_limit(criterion, list(figures))
            met, reason, deciding = decision.met, decision.reason, figures[decision.deciding]
        points = criterion.points if met else 0.0
        return Mark(self.name, points, criterion.points, met, reason, None if met else deciding)

    def _figures(
        self, matches: Sequence[GradedMatch], reference: Sequence[GradedMatch]
    ) -> dict[Measured, GradedMatch]:
        """Return the figure and the worst match of each group in which a match was finished."""
        criterion, metric, figures = self.criterion, self.metric, {}
        for group in self.groups:
            own, other = _among(matches, group), _among(reference, group)
            value, worst = metric.value(own), metric.worst(own)
            if value is None or worst is None:
                continue
            rounds = max(template.rules.rounds for template in group)
            limit = (criterion.factor or 0) * self._unit(other, rounds)
            shorter = None
            if criterion.minus:
                value -= self._of_reference(metric, other)
            elif metric == Metric.of(group[0].heading.traits, self.role):
                by_length = list(worst_cases(metric, own).items())
                shorter = by_length[-2] if len(by_length) > 1 else None
            size, where = group[0].rules.size, self._where(group[0])
            figures[Measured(rounds, size, value, limit, where, shorter)] = worst
        return figures

    def _where(self, template: MatchTemplate) -> str:
        """Return the words that tell a match's group from the others, if there are others."""
        if len(self.groups) == 1:
            return ""
        rules, sizes = template.rules, {group[0].rules.size for group in self.groups}
        size = f" with {rules.size:,} {GAMES[rules.game].unit}" if len(sizes) > 1 else ""
        return f" in {counted(rules.rounds, 'round')}{size}"

    def _check_own_players(
        self, matches: Sequence[GradedMatch], reference: Sequence[GradedMatch]
    ) -> None:
        """Refuse to grade if one of the rubric's own players does not work."""
        for match in (*reference, *matches):
            if match.played.failure and match.played.failure.method == MODEL_FAILED:
                raise self._refusal(f"the learner to compare with failed: {match.record.error}")
        for match in reference:
            if self.models and match.forfeited:
                raise self._refusal(
                    f"two copies of {self.models[0].player_spec.name} do not move alike "
                    f"({match.record.error}); it must return its odds, and flip no coin"
                )
            if match.record.at_fault and not match.forfeited and match.template.opponent.is_file:
                raise self._refusal(f"{match.template.name} failed: {match.record.error}")

    def _unit(self, reference: Sequence[GradedMatch], rounds: int) -> float:
        """Return what the criterion's `times` stands for, in games of this length."""
        match self.criterion.times:
            case "minimax":
                return minimax_value(rounds)
            case "rounds":
                return rounds
            case "bound":
                return self._of_reference(Metric(self.role, "bound"), reference)
            case "reference":
                return self._of_reference(self.metric, reference)
        return 1.0

    def _of_reference(self, metric: Metric, reference: Sequence[GradedMatch]) -> float:
        if (unit := metric.value(reference)) is None:
            assert self.reference
            failure = first_failure(reference)
            cause = f" ({failure.record.error})" if failure else ""
            name = self.reference.player_spec.name
            raise self._refusal(f"{name} has no {metric.word} under these rules{cause}")
        return unit

    def _refusal(self, cause: str) -> UsageError:
        return UsageError(f"the rubric's criterion {self.name!r}: {cause}")


def _among(matches: Sequence[GradedMatch], templates: Sequence[MatchTemplate]) -> list[GradedMatch]:
    return [match for match in matches if match.template in templates]


def withheld(mark: Mark) -> Mark:
    """Return the mark of a criterion that was met, but needs the one before it, which was not."""
    return replace(mark, points=0.0, met=False, reason="it counts once the one before it is met")


def unearned(mark: Mark, handout: str) -> Mark:
    """Return the mark of an unchanged handout: no points, and what its play would have earned."""
    reason = f"unchanged from {handout}"
    if mark.met or mark.deciding_match:
        reason = f"unchanged; its play would {'pass' if mark.met else 'fail'}: {mark.reason}"
    return replace(mark, points=0.0, met=False, reason=reason)


def difference(match: GradedMatch) -> Forfeit | None:
    """Return the forfeit of a match that ended because a move was unlike the models', if it did."""
    failure = match.played.failure
    return failure if failure and failure.method == DIFFERS else None


def _first_difference(matches: Sequence[GradedMatch]) -> GradedMatch | None:
    """Return the match that differs in the earliest round, which is the easiest to work by hand."""
    rounds = {match: found.round or 0 for match in matches if (found := difference(match))}
    return min(rounds, key=rounds.__getitem__, default=None)

"""From a student's matches to points, criterion by criterion."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from arena.classroom.grading.criteria import Criterion
from arena.classroom.grading.equality import DIFFERS, MODEL_FAILED
from arena.classroom.grading.growth import worst_cases
from arena.classroom.grading.limits import Measured, rule_on
from arena.classroom.grading.matches import GradedMatch, Metric, first_failure
from arena.classroom.grading.opponents import MatchTemplate, NamedPlayer
from arena.report.text import counted
from arena.rules.errors import Forfeit, Role, UsageError
from arena.rules.registry import GAMES
from arena.search.value import minimax_value


@dataclass(frozen=True)
class Mark:
    name: str
    points: float
    out_of: float
    met: bool
    reason: str
    witness: GradedMatch | None = None
    """The match that cost the points."""


@dataclass(frozen=True, eq=False)
class BoundCriterion:
    """A criterion, for one side of one game."""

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
        return [template for group in self.groups for template in group]

    @property
    def metric(self) -> Metric:
        usual = Metric.of(self.templates[0].heading.traits, self.role, self.criterion.over)
        return replace(usual, figure=self.criterion.figure or usual.figure)

    @property
    def name(self) -> str:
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
        """Refuse, before anything is played, what could never be judged."""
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

    def mark(self, graded_matches: Sequence[GradedMatch], reference: Sequence[GradedMatch]) -> Mark:
        """Judge a player's matches, beside those of the reference or of the first model."""
        criterion, templates = self.criterion, self.templates
        graded_matches, reference = _among(graded_matches, templates), _among(reference, templates)
        self._check_own_players(graded_matches, reference)
        met, witness = False, first_failure(graded_matches)
        if differing := _first_difference(graded_matches):
            witness, reason = differing, f"it first differs in {differing.record.error}"
            if where := self._where(differing.template):
                reason = f"{where.strip()}, {reason}"
        elif witness:
            reason = f"forfeit{self._where(witness.template)}: {witness.record.status}"
            if self.models:
                reason += f"; {witness.record.error}"
        elif criterion.factor is None:
            met, reason = True, "every move agrees" if self.models else "no forfeit"
        elif not (figures := self._figures(graded_matches, reference)):
            reason = "no match was finished"
        else:
            ruling = rule_on(criterion, list(figures))
            met, reason, witness = ruling.met, ruling.reason, figures[ruling.deciding]
        points = criterion.points if met else 0.0
        return Mark(self.name, points, criterion.points, met, reason, None if met else witness)

    def _figures(
        self, graded_matches: Sequence[GradedMatch], reference: Sequence[GradedMatch]
    ) -> dict[Measured, GradedMatch]:
        """Return the figure and the worst match of each group in which a match was finished."""
        criterion, metric, figures = self.criterion, self.metric, {}
        for group in self.groups:
            own, other = _among(graded_matches, group), _among(reference, group)
            if (value := metric.value(own)) is None or (worst := metric.worst(own)) is None:
                continue
            rounds = max(template.rules.rounds for template in group)
            limit = (criterion.factor or 0) * self._unit(other, rounds)
            shorter = None
            if criterion.minus:
                value -= self._of_reference(metric, other)
            elif metric == Metric.of(group[0].heading.traits, self.role):
                shorter = next(reversed([*worst_cases(metric, own).items()][:-1]), None)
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
        self, graded_matches: Sequence[GradedMatch], reference: Sequence[GradedMatch]
    ) -> None:
        """No grade may rest on a player of the rubric's that does not work."""
        for graded_match in (*reference, *graded_matches):
            if graded_match.played.failure and graded_match.played.failure.method == MODEL_FAILED:
                raise self._refusal(
                    f"the learner to compare with failed: {graded_match.record.error}"
                )
        for graded_match in reference:
            if self.models and graded_match.forfeited:
                raise self._refusal(
                    f"two copies of {self.models[0].player_spec.name} do not move alike "
                    f"({graded_match.record.error}); it must return its odds, and flip no coin"
                )
            if (
                graded_match.record.at_fault
                and not graded_match.forfeited
                and graded_match.template.opponent.is_file
            ):
                raise self._refusal(
                    f"{graded_match.template.name} failed: {graded_match.record.error}"
                )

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


def _among(
    graded_matches: Sequence[GradedMatch], templates: Sequence[MatchTemplate]
) -> list[GradedMatch]:
    return [graded_match for graded_match in graded_matches if graded_match.template in templates]


def withheld(mark: Mark) -> Mark:
    """Return the mark of a criterion that was met, but needs the one before it, which was not."""
    return replace(mark, points=0.0, met=False, reason="it counts once the one before it is met")


def unearned(mark: Mark, handout: str) -> Mark:
    """Return the mark of an unchanged handout: no points, and what its play would have earned."""
    reason = f"unchanged from {handout}"
    if mark.met or mark.witness:
        reason = f"unchanged; its play would {'pass' if mark.met else 'fail'}: {mark.reason}"
    return replace(mark, points=0.0, met=False, reason=reason)


def difference(graded_match: GradedMatch) -> Forfeit | None:
    """What ended a match of `equals`, if that was a move unlike the models'."""
    failure = graded_match.played.failure
    return failure if failure and failure.method == DIFFERS else None


def _first_difference(graded_matches: Sequence[GradedMatch]) -> GradedMatch | None:
    """The earliest is the easiest to work through by hand."""
    rounds = {
        graded_match: found.round or 0
        for graded_match in graded_matches
        if (found := difference(graded_match))
    }
    return min(rounds, key=rounds.__getitem__, default=None)

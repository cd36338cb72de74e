"""A rubric made ready for one game: the matches that each player owes, and their marks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import structs

from arena.classroom.grading.criteria import Criterion
from arena.classroom.grading.equality import Compared
from arena.classroom.grading.marking import BoundCriterion, Mark, difference, unearned, withheld
from arena.classroom.grading.matches import GradedMatch, Metric, first_failure
from arena.classroom.grading.opponents import OTHER, MatchTemplate, NamedPlayer, RubricPlayers
from arena.classroom.grading.ranges import kept_in_range
from arena.classroom.grading.rubric import OPPONENTS, Rubric
from arena.classroom.submissions.handouts import Likeness, is_unchanged, likeness
from arena.classroom.submissions.originality import from_scratch
from arena.players.spec import PlayerSpec
from arena.report.text import counted, listed
from arena.results.records import Results
from arena.rules.errors import Role, UsageError, unknown
from arena.tournament.lineup import BUILT_INS
from arena.tournament.plan import DivisionPlan
from arena.tournament.settings import Settings

DIVISIONS: dict[Role, str] = {"learner": "learners", "adversary": "adversaries"}
EQUALS = "equals"
"""How the name of a division starts that only compares moves, and so ranks nobody."""


@dataclass(eq=False)
class MatchGroup:
    """The matches of the criteria that have the same terms. Each heat is a division."""

    settings: Settings
    models: Sequence[NamedPlayer]
    title: str = ""
    templates: dict[str, MatchTemplate] = field(default_factory=dict)
    yardsticks: dict[str, PlayerSpec] = field(default_factory=dict)
    """The references, which play too, and stand on the leaderboard."""

    def template(self, opponent: NamedPlayer) -> MatchTemplate | None:
        """The match against this opponent, which joins the heat unless it is there already."""
        name = opponent.player_spec.name
        while name in self.templates and not self.templates[name].opponent.is_same(opponent):
            name += "'"
        if name not in self.templates and (
            made := MatchTemplate.against(opponent, name, self.settings)
        ):
            self.templates[name] = made
        return self.templates.get(name)

    def compared(self, player_spec: PlayerSpec) -> PlayerSpec:
        if not self.models:
            return player_spec
        models = tuple(model.player_spec for model in self.models)
        return Compared(player_spec.name, player_spec.role, player_spec, models)


@dataclass(frozen=True, eq=False)
class PlayerResult:
    """One plugin's matches and marks."""

    player_spec: PlayerSpec
    graded_matches: list[GradedMatch]
    """All but those of `equals`."""
    marks: list[Mark]
    metric: Metric
    reference: list[GradedMatch]
    """The same matches, as the first reference played them."""
    likeness: Likeness | None = None
    """The arena's own starter or copy that the plugin is, or nearly is."""

    @property
    def unchanged(self) -> bool:
        return self.likeness is not None and self.likeness.unchanged

    @property
    def failure(self) -> GradedMatch | None:
        return first_failure(self.graded_matches)


class GradingPlan:
    """What one side of one game must play. It does not depend on who is graded."""

    def __init__(self, rubric: Rubric, role: Role) -> None:
        self.rubric, self.role, self.game = rubric, role, str(rubric.settings.game)
        self.cast = RubricPlayers(rubric.path.parent, rubric.settings)
        self.match_groups: list[MatchGroup] = []
        if not (criteria := rubric.criteria(role)):
            raise UsageError(f"the rubric has no [[{role}]] criterion for the game {self.game}")
        self.bound_criteria = dict(self._standard(criterion) for criterion in criteria)
        self.opening = self.match_groups[0].settings
        """The settings of the first criterion's first matches."""
        if role == "learner" and rubric.scheme.needs_table:
            self._require_table()
        # A player that times out forfeits its later matches, so the short ones come first.
        self.match_groups.sort(
            key=lambda match_group: (match_group.settings.rounds, bool(match_group.models))
        )
        self._give_titles()

    @property
    def main(self) -> MatchGroup:
        """The heat that ranks the class: the longest."""
        ranked = [match_group for match_group in self.match_groups if not match_group.models]
        return (ranked or self.match_groups)[-1]

    def plan(self, players: Mapping[str, PlayerSpec], handouts: bool = False) -> list[DivisionPlan]:
        """Return the matches of these players and of the references.

        An unchanged starter or copy earns no points and no rank, so it plays only with `handouts`.
        """
        admitted = {
            name: self.admitted(player_spec)
            for name, player_spec in players.items()
            if handouts or not is_unchanged(player_spec)
        }
        divisions = []
        for match_group in self.match_groups:
            templates = match_group.templates.values()
            pairings = [
                template.filled(player_spec, name)
                for name, yardstick in match_group.yardsticks.items()
                for player_spec in [match_group.compared(yardstick)]
                for template in templates
                if template.suits(player_spec)
            ]
            for name, player_spec in admitted.items():
                if match_group.models:
                    player_spec = match_group.compared(from_scratch(player_spec))
                pairings += [template.filled(player_spec, name) for template in templates]
            heading = next(iter(templates)).heading
            heading = structs.replace(heading, name=match_group.title, adversaries_by="mean")
            divisions.append(DivisionPlan(heading, pairings))
        return divisions

    def admitted(self, player_spec: PlayerSpec) -> PlayerSpec:
        """The entrant as it plays when it is graded."""
        player_spec = player_spec.for_game(self.game, self.rubric.settings.reading)
        if self.rubric.scheme.from_scratch:
            player_spec = from_scratch(player_spec)
        return kept_in_range(player_spec, self.game)

    def sides(self, players: Mapping[str, PlayerSpec], results: Results) -> dict[str, PlayerResult]:
        played = dict(zip((each.name for each in results.divisions), results.played, strict=True))
        graded_matches: dict[tuple[MatchGroup, str], list[GradedMatch]] = defaultdict(list)
        for match_group in self.match_groups:
            for match in played[match_group.title]:
                template = match_group.templates[getattr(match.record, OTHER[self.role])]
                graded_matches[match_group, getattr(match.record, self.role)].append(
                    GradedMatch(template, match)
                )
        # The first criterion's matches come first, so that a failure is told from one of those.
        ranked = [match_group for match_group in self.match_groups if not match_group.models]
        ranked.sort(key=lambda match_group: match_group.settings != self.opening)

        def side(name: str, player_spec: PlayerSpec) -> PlayerResult:
            marks: list[Mark] = []
            for bound_criterion, match_groups in self.bound_criteria.items():
                own, other = (
                    [
                        graded_match
                        for match_group in match_groups
                        for graded_match in graded_matches[match_group, player]
                    ]
                    for player in (name, _yardstick(bound_criterion.reference))
                )
                mark = bound_criterion.mark(own, other)
                blocked = bound_criterion.criterion.after_previous and marks and not marks[-1].met
                marks.append(withheld(mark) if blocked and mark.met else mark)
            if (like := likeness(player_spec)) and like.unchanged:
                marks = [unearned(mark, like.handout) for mark in marks]
            own = [
                graded_match
                for match_group in ranked
                for graded_match in graded_matches[match_group, name]
            ]
            if not ranked:  # with nothing but `equals`, only a true failure is left to tell
                own = [
                    graded_match
                    for match_group in self.match_groups
                    for graded_match in graded_matches[match_group, name]
                    if _failed(graded_match)
                ]
            first = next(iter(self.main.yardsticks), "")
            reference = [
                graded_match
                for match_group in ranked
                for graded_match in graded_matches[match_group, first]
            ]
            traits = next(iter(self.main.templates.values())).heading.traits
            return PlayerResult(
                player_spec, own, marks, Metric.of(traits, self.role), reference, like
            )

        return {name: side(name, player_spec) for name, player_spec in players.items()}

    def _standard(self, criterion: Criterion) -> tuple[BoundCriterion, list[MatchGroup]]:
        """Add a criterion's matches to the heats, and return it with the heats that it plays in."""
        models = [self.cast.one(spec, "learner") for spec in criterion.equals or ()]
        match_groups = [
            self._match_group(settings, models) for settings in self.rubric.settings_of(criterion)
        ]
        spec = criterion.reference or self.cast.reference(self.role)
        if self.role == "learner":
            spec = criterion.reference or self.rubric.scheme.reference or spec
        reference = models[0] if models else self.cast.one(spec, self.role) if spec else None
        if reference:
            for match_group in match_groups:
                match_group.yardsticks[_yardstick(reference)] = reference.player_spec
        where = f" against {criterion.against}" if criterion.against else ""
        every = (
            s for each in self.rubric.criteria(self.role) for s in self.rubric.settings_of(each)
        )
        if len({settings.rounds for settings in every}) > 1:
            lengths = sorted(
                {int(match_group.settings.rounds or 0) for match_group in match_groups}
            )
            where += f" in {listed([f'{rounds:,}' for rounds in lengths], len(lengths))} rounds"
        groups = [self._counted(criterion, match_group) for match_group in match_groups]
        bound_criterion = BoundCriterion(criterion, self.role, groups, reference, models, where)
        bound_criterion.verify()
        return bound_criterion, match_groups

    def _match_group(self, settings: Settings, models: Sequence[NamedPlayer]) -> MatchGroup:
        for match_group in self.match_groups:
            if (match_group.settings, match_group.models) == (settings, models):
                return match_group
        self.match_groups.append(MatchGroup(settings, models))
        return self.match_groups[-1]

    def _require_table(self) -> None:
        templates = (
            template
            for match_group in self.match_groups
            for template in match_group.templates.values()
        )
        if not any(template.opponent.is_file for template in templates):
            raise UsageError(
                "under these options an adversary can make any learner pay in every round, so "
                "only a labelled table can show how well one learns; run `arena new course.toml`, "
                'set adversaries = ["YOURS.csv"] at its top, and give --rubric course.toml'
            )

    def _counted(self, criterion: Criterion, match_group: MatchGroup) -> list[MatchTemplate]:
        """Add a criterion's opponents to its heat, and give the matches that count for it."""
        key = OPPONENTS[self.role]
        specs = getattr(criterion, key) or getattr(self.rubric.scheme, key)
        opponents = self.cast.all(specs or [BUILT_INS], OTHER[self.role])
        templates = list(dict.fromkeys(filter(None, map(match_group.template, opponents))))
        if not templates:
            raise UsageError(f"the rubric leaves a {self.role} no opponent; name some under {key}")
        if against := criterion.against:
            names = (against, Path(against).name)
            wanted = [f for f in templates if f.name == against or f.opponent.spec in names]
            if not wanted:
                refusal = unknown("opponent", against, [template.name for template in templates])
                raise UsageError(f"the rubric's against: {refusal}")
            return wanted
        seeks_worst = criterion.equals or (
            criterion.factor is not None and criterion.over == "worst"
        )
        if specs or seeks_worst:
            return templates
        # The search finds a worst case, which would skew a mean.
        return [template for template in templates if not template.opponent.player_spec.searches]

    def _give_titles(self) -> None:
        taken = set()
        for match_group in self.match_groups:
            title = DIVISIONS[self.role]
            if match_group.models:
                title = f"{EQUALS} {match_group.models[0].player_spec.name}"
            if match_group is not self.main and (not match_group.models or title in taken):
                title += f", {counted(match_group.settings.rounds or 0, 'round')}"
            if match_group.settings.size != self.rubric.settings.size:
                title += f", size {match_group.settings.size:,}"
            while title in taken:
                title += "'"
            taken.add(title)
            match_group.title = title


def _yardstick(reference: NamedPlayer | None) -> str:
    """Its name in the tables. No student has a built-in's, but one may have a file's."""
    if reference is None:
        return ""
    return (
        f"{reference.player_spec.name} (reference)"
        if reference.is_file
        else reference.player_spec.name
    )


def _failed(graded_match: GradedMatch) -> bool:
    return graded_match.forfeited and not difference(graded_match)

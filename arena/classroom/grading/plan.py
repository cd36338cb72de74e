"""Turn a rubric into the matches that each player must play, and those matches into marks."""

from collections import Counter, defaultdict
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
from arena.report.text import listed
from arena.results.records import Results
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.text import counted
from arena.tournament.lineup import BUILT_INS
from arena.tournament.plan import DivisionPlan
from arena.tournament.settings import Settings

DIVISIONS: dict[Role, str] = {"learner": "learners", "adversary": "adversaries"}
"""The name of the division that ranks each side."""
EQUALS = "equals"
"""The first word in the name of a division that only compares moves, and so ranks nobody."""


@dataclass(eq=False)
class MatchGroup:
    """The matches that are played under the same settings. Each group is one division."""

    settings: Settings
    models: Sequence[NamedPlayer]
    """The learners whose moves a graded learner must make, if the group serves `equals`."""
    title: str = ""
    """The name of the group's division in the results."""
    templates: dict[str, MatchTemplate] = field(default_factory=dict)
    """The matches that each player plays, by the opponent's name in the tables."""
    references: dict[str, PlayerSpec] = field(default_factory=dict)
    """The players that set the limits. They play the same matches, and are ranked too."""

    def template(self, opponent: NamedPlayer) -> MatchTemplate | None:
        """Return the match against an opponent, adding it to the group if it is new.

        Return None for a standard opponent that does not play under these settings.
        """
        name = opponent.player_spec.name
        while name in self.templates and not self.templates[name].opponent.is_same(opponent):
            name += "'"
        if name not in self.templates:
            template = MatchTemplate.against(opponent, name, self.settings)
            if template is None:
                return None
            self.templates[name] = template
        return self.templates[name]

    def compared(self, player: PlayerSpec) -> PlayerSpec:
        """Return the player, wrapped so that it must move as the group's models do, if any."""
        if not self.models:
            return player
        models = tuple(model.player_spec for model in self.models)
        return Compared(player.name, player.role, player, models)


@dataclass(frozen=True, eq=False)
class PlayerResult:
    """The matches that one plugin played, and the marks that they earned."""

    player_spec: PlayerSpec
    graded_matches: list[GradedMatch]
    """The plugin's matches, without those that only compare its moves for `equals`."""
    marks: list[Mark]
    """One mark for each criterion, in the rubric's order."""
    metric: Metric
    """The figure that ranks this game's players."""
    reference: list[GradedMatch]
    """The same matches, as the first reference played them."""
    likeness: Likeness | None = None
    """The arena's own starter or copy that the plugin is, or nearly is."""

    @property
    def unchanged(self) -> bool:
        """True if the plugin is code that the arena handed out."""
        return self.likeness is not None and self.likeness.unchanged

    @property
    def failure(self) -> GradedMatch | None:
        """The first match that the plugin forfeited, if there is one."""
        return first_failure(self.graded_matches)


MatchesByPlayer = Mapping[tuple[MatchGroup, str], list[GradedMatch]]
"""The finished matches, by their group and by the graded player's name."""


class GradingPlan:
    """The matches and criteria for one side of one game, which are the same for every student.

    `plan` lists the matches to play, and `player_results` turns them into marks once they are
    played. A rubric that could never be judged is refused here, before anything is played.
    """

    def __init__(self, rubric: Rubric, role: Role) -> None:
        self.rubric, self.role, self.game = rubric, role, str(rubric.settings.game)
        self.players = RubricPlayers(rubric.path.parent, rubric.settings)
        self.match_groups: list[MatchGroup] = []
        if not (criteria := rubric.criteria(role)):
            raise UsageError(f"the rubric has no [[{role}]] criterion for the game {self.game}")
        self.bound_criteria = dict(self._bind(criterion) for criterion in criteria)
        """Each criterion, with the groups whose matches it counts."""
        self.opening = self.match_groups[0].settings
        """The settings of the first criterion's first matches."""
        if role == "learner" and rubric.scheme.needs_table:
            self._require_table()
        # A player that times out forfeits its later matches, so the short ones come first.
        self.match_groups.sort(key=lambda group: (group.settings.rounds, bool(group.models)))
        self._give_titles()

    @property
    def main(self) -> MatchGroup:
        """The group that ranks the class, which is the one with the longest games."""
        return (self._ranked_groups or self.match_groups)[-1]

    @property
    def _ranked_groups(self) -> list[MatchGroup]:
        return [group for group in self.match_groups if not group.models]

    def plan(self, players: Mapping[str, PlayerSpec], handouts: bool = False) -> list[DivisionPlan]:
        """Return the matches of these players and of the references.

        Args:
            players: The players to grade, by their names in the tables.
            handouts: Let an unchanged starter or copy play too, although it earns no points.
        """
        admitted = {
            name: self.admitted(player)
            for name, player in players.items()
            if handouts or not is_unchanged(player)
        }
        divisions = []
        for group in self.match_groups:
            templates = list(group.templates.values())
            pairings = []
            for name, reference in group.references.items():
                player = group.compared(reference)
                pairings += [each.filled(player, name) for each in templates if each.suits(player)]
            for name, player in admitted.items():
                if group.models:
                    player = group.compared(from_scratch(player))
                pairings += [template.filled(player, name) for template in templates]
            heading = structs.replace(templates[0].heading, name=group.title, adversaries_by="mean")
            divisions.append(DivisionPlan(heading, pairings))
        return divisions

    def admitted(self, player: PlayerSpec) -> PlayerSpec:
        """Return the player under the restrictions that apply while it is graded."""
        player = player.for_game(self.game, self.rubric.settings.reading)
        if self.rubric.scheme.from_scratch:
            player = from_scratch(player)
        return kept_in_range(player, self.game)

    def player_results(
        self, players: Mapping[str, PlayerSpec], results: Results
    ) -> dict[str, PlayerResult]:
        """Mark each player, given the results of the matches that `plan` listed."""
        played = dict(zip((each.name for each in results.divisions), results.played, strict=True))
        matches: dict[tuple[MatchGroup, str], list[GradedMatch]] = defaultdict(list)
        for group in self.match_groups:
            for match in played[group.title]:
                template = group.templates[getattr(match.record, OTHER[self.role])]
                name = getattr(match.record, self.role)
                matches[group, name].append(GradedMatch(template, match))
        return {name: self._result(name, player, matches) for name, player in players.items()}

    def _result(self, name: str, player: PlayerSpec, matches: MatchesByPlayer) -> PlayerResult:
        marks = self._marks(name, matches)
        handout = likeness(player)
        if handout and handout.unchanged:
            marks = [unearned(mark, handout.handout) for mark in marks]
        # The first criterion's matches come first, so that a failure is reported from one of them.
        ranked = sorted(self._ranked_groups, key=lambda group: group.settings != self.opening)
        own = _matches_of(name, ranked, matches)
        if not ranked:  # If every criterion is an `equals`, only a real failure is left to report.
            own = list(filter(_failed, _matches_of(name, self.match_groups, matches)))
        reference = _matches_of(next(iter(self.main.references), ""), ranked, matches)
        traits = next(iter(self.main.templates.values())).heading.traits
        return PlayerResult(player, own, marks, Metric.of(traits, self.role), reference, handout)

    def _marks(self, name: str, matches: MatchesByPlayer) -> list[Mark]:
        """Return one player's mark for each criterion."""
        marks: list[Mark] = []
        for bound, groups in self.bound_criteria.items():
            own = _matches_of(name, groups, matches)
            mark = bound.mark(own, _matches_of(_name_in_tables(bound.reference), groups, matches))
            is_blocked = bound.criterion.after_previous and marks and not marks[-1].met
            marks.append(withheld(mark) if is_blocked and mark.met else mark)
        return marks

    def _bind(self, criterion: Criterion) -> tuple[BoundCriterion, list[MatchGroup]]:
        """Add a criterion's matches to the groups, and return it with the groups that it uses."""
        models = [self.players.one(spec, "learner") for spec in criterion.equals or ()]
        groups = [self._group(settings, models) for settings in self.rubric.settings_of(criterion)]
        reference = models[0] if models else self._reference(criterion)
        if reference:
            for group in groups:
                group.references[_name_in_tables(reference)] = reference.player_spec
        where = self._distinguishing_words(criterion, groups)
        templates = [self._counted_matches(criterion, group) for group in groups]
        bound = BoundCriterion(criterion, self.role, templates, reference, models, where)
        bound.verify()
        return bound, groups

    def _reference(self, criterion: Criterion) -> NamedPlayer | None:
        """Return the criterion's own reference, or else the rubric's, or else the game's."""
        of_rubric = self.rubric.scheme.reference if self.role == "learner" else None
        spec = criterion.reference or of_rubric or self.players.reference(self.role)
        return self.players.one(spec, self.role) if spec else None

    def _distinguishing_words(self, criterion: Criterion, groups: Sequence[MatchGroup]) -> str:
        """Return the words, such as " in 64 rounds", that set a criterion's matches apart."""
        words = f" against {criterion.against}" if criterion.against else ""
        every_length = {
            settings.rounds
            for each in self.rubric.criteria(self.role)
            for settings in self.rubric.settings_of(each)
        }
        if len(every_length) > 1:
            lengths = sorted({int(group.settings.rounds or 0) for group in groups})
            words += f" in {listed([f'{rounds:,}' for rounds in lengths], len(lengths))} rounds"
        return words

    def _group(self, settings: Settings, models: Sequence[NamedPlayer]) -> MatchGroup:
        """Return the group with these settings and models, adding it if it is new."""
        for group in self.match_groups:
            if (group.settings, group.models) == (settings, models):
                return group
        self.match_groups.append(MatchGroup(settings, models))
        return self.match_groups[-1]

    def _require_table(self) -> None:
        templates = (each for group in self.match_groups for each in group.templates.values())
        if not any(template.opponent.is_file for template in templates):
            raise UsageError(
                "under these options an adversary can make any learner pay in every round, so "
                "only a labelled table can show how well one learns; run `arena new course.toml`, "
                'set adversaries = ["YOURS.csv"] at its top, and give --rubric course.toml'
            )

    def _counted_matches(self, criterion: Criterion, group: MatchGroup) -> list[MatchTemplate]:
        """Add a criterion's opponents to a group, and return the matches that count for it."""
        key = OPPONENTS[self.role]
        specs = getattr(criterion, key) or getattr(self.rubric.scheme, key)
        opponents = self.players.all(specs or [BUILT_INS], OTHER[self.role])
        templates = list(dict.fromkeys(filter(None, map(group.template, opponents))))
        if not templates:
            raise UsageError(f"the rubric leaves a {self.role} no opponent; name some under {key}")
        if against := criterion.against:
            names = (against, Path(against).name)
            wanted = [t for t in templates if t.name == against or t.opponent.spec in names]
            if not wanted:
                refusal = unknown("opponent", against, [template.name for template in templates])
                raise UsageError(f"the rubric's against: {refusal}")
            return wanted
        limits_the_worst = criterion.factor is not None and criterion.over == "worst"
        if specs or criterion.equals or limits_the_worst:
            return templates
        # The search finds a worst case, which would skew a mean.
        return [template for template in templates if not template.opponent.player_spec.searches]

    def _give_titles(self) -> None:
        """Name each group's division. The main one is called just "learners" or "adversaries"."""
        taken: Counter[str] = Counter()
        for group in self.match_groups:
            title = DIVISIONS[self.role]
            if group.models:
                title = f"{EQUALS} {group.models[0].player_spec.name}"
            if group is not self.main:
                if not group.models or taken[title]:
                    title += f", {counted(group.settings.rounds or 0, 'round')}"
                if group.settings.size != self.rubric.settings.size:
                    title += f", size {group.settings.size:,}"
            taken[title] += 1
            group.title = title if taken[title] == 1 else f"{title} ({taken[title]})"


def _matches_of(
    name: str, groups: Sequence[MatchGroup], matches: MatchesByPlayer
) -> list[GradedMatch]:
    return [match for group in groups for match in matches.get((group, name), ())]


def _name_in_tables(reference: NamedPlayer | None) -> str:
    """Return a reference's name. A file's name is marked, since a student may have the same."""
    if reference is None:
        return ""
    name = reference.player_spec.name
    return f"{name} (reference)" if reference.is_file else name


def _failed(match: GradedMatch) -> bool:
    """Return whether the player forfeited, and did not merely move unlike its models."""
    return match.forfeited and not difference(match)

"""A rubric made ready for one game: the matches that each player owes, and their marks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import structs

from arena.classroom.grading.criteria import Criterion
from arena.classroom.grading.equality import Compared
from arena.classroom.grading.marking import Mark, Standard, difference, unearned, withheld
from arena.classroom.grading.matches import Bout, Gauge, first_failure
from arena.classroom.grading.opponents import OTHER, Cast, Fixture, Named
from arena.classroom.grading.ranges import kept_in_range
from arena.classroom.grading.rubric import OPPONENTS, Rubric
from arena.classroom.submissions.handouts import Likeness, is_unchanged, likeness
from arena.classroom.submissions.originality import from_scratch
from arena.players.spec import Entrant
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
class Heat:
    """The matches of the criteria that have the same terms. Each heat is a division."""

    settings: Settings
    models: Sequence[Named]
    title: str = ""
    fixtures: dict[str, Fixture] = field(default_factory=dict)
    yardsticks: dict[str, Entrant] = field(default_factory=dict)
    """The references, which play too, and stand on the leaderboard."""

    def fixture(self, opponent: Named) -> Fixture | None:
        """The match against this opponent, which joins the heat unless it is there already."""
        name = opponent.entrant.name
        while name in self.fixtures and not self.fixtures[name].opponent.is_same(opponent):
            name += "'"
        if name not in self.fixtures and (made := Fixture.against(opponent, name, self.settings)):
            self.fixtures[name] = made
        return self.fixtures.get(name)

    def compared(self, entrant: Entrant) -> Entrant:
        if not self.models:
            return entrant
        models = tuple(model.entrant for model in self.models)
        return Compared(entrant.name, entrant.role, entrant, models)


@dataclass(frozen=True, eq=False)
class Side:
    """One plugin's matches and marks."""

    entrant: Entrant
    bouts: list[Bout]
    """All but those of `equals`."""
    marks: list[Mark]
    gauge: Gauge
    reference: list[Bout]
    """The same matches, as the first reference played them."""
    likeness: Likeness | None = None
    """The arena's own starter or copy that the plugin is, or nearly is."""

    @property
    def unchanged(self) -> bool:
        return self.likeness is not None and self.likeness.unchanged

    @property
    def failure(self) -> Bout | None:
        return first_failure(self.bouts)


class Exam:
    """What one side of one game must play. It does not depend on who is graded."""

    def __init__(self, rubric: Rubric, role: Role) -> None:
        self.rubric, self.role, self.game = rubric, role, str(rubric.settings.game)
        self.cast = Cast(rubric.path.parent, rubric.settings)
        self.heats: list[Heat] = []
        if not (criteria := rubric.criteria(role)):
            raise UsageError(f"the rubric has no [[{role}]] criterion for the game {self.game}")
        self.standards = dict(self._standard(criterion) for criterion in criteria)
        self.opening = self.heats[0].settings
        """The settings of the first criterion's first matches."""
        if role == "learner" and rubric.scheme.needs_table:
            self._require_table()
        # A player that times out forfeits its later matches, so the short ones come first.
        self.heats.sort(key=lambda heat: (heat.settings.rounds, bool(heat.models)))
        self._give_titles()

    @property
    def main(self) -> Heat:
        """The heat that ranks the class: the longest."""
        ranked = [heat for heat in self.heats if not heat.models]
        return (ranked or self.heats)[-1]

    def plan(self, players: Mapping[str, Entrant], handouts: bool = False) -> list[DivisionPlan]:
        """Return the matches of these players and of the references.

        An unchanged starter or copy earns no points and no rank, so it plays only with `handouts`.
        """
        admitted = {
            name: self.admitted(entrant)
            for name, entrant in players.items()
            if handouts or not is_unchanged(entrant)
        }
        divisions = []
        for heat in self.heats:
            fixtures = heat.fixtures.values()
            pairings = [
                fixture.filled(entrant, name)
                for name, yardstick in heat.yardsticks.items()
                for entrant in [heat.compared(yardstick)]
                for fixture in fixtures
                if fixture.suits(entrant)
            ]
            for name, entrant in admitted.items():
                if heat.models:
                    entrant = heat.compared(from_scratch(entrant))
                pairings += [fixture.filled(entrant, name) for fixture in fixtures]
            heading = next(iter(fixtures)).heading
            heading = structs.replace(heading, name=heat.title, adversaries_by="mean")
            divisions.append(DivisionPlan(heading, pairings))
        return divisions

    def admitted(self, entrant: Entrant) -> Entrant:
        """The entrant as it plays when it is graded."""
        entrant = entrant.for_game(self.game, self.rubric.settings.reading)
        if self.rubric.scheme.from_scratch:
            entrant = from_scratch(entrant)
        return kept_in_range(entrant, self.game)

    def sides(self, players: Mapping[str, Entrant], results: Results) -> dict[str, Side]:
        played = dict(zip((each.name for each in results.divisions), results.played, strict=True))
        bouts: dict[tuple[Heat, str], list[Bout]] = defaultdict(list)
        for heat in self.heats:
            for match in played[heat.title]:
                fixture = heat.fixtures[getattr(match.record, OTHER[self.role])]
                bouts[heat, getattr(match.record, self.role)].append(Bout(fixture, match))
        # The first criterion's matches come first, so that a failure is told from one of those.
        ranked = [heat for heat in self.heats if not heat.models]
        ranked.sort(key=lambda heat: heat.settings != self.opening)

        def side(name: str, entrant: Entrant) -> Side:
            marks: list[Mark] = []
            for standard, heats in self.standards.items():
                own, other = (
                    [bout for heat in heats for bout in bouts[heat, player]]
                    for player in (name, _yardstick(standard.reference))
                )
                mark = standard.mark(own, other)
                blocked = standard.criterion.after_previous and marks and not marks[-1].met
                marks.append(withheld(mark) if blocked and mark.met else mark)
            if (like := likeness(entrant)) and like.unchanged:
                marks = [unearned(mark, like.handout) for mark in marks]
            own = [bout for heat in ranked for bout in bouts[heat, name]]
            if not ranked:  # with nothing but `equals`, only a true failure is left to tell
                own = [bout for heat in self.heats for bout in bouts[heat, name] if _failed(bout)]
            first = next(iter(self.main.yardsticks), "")
            reference = [bout for heat in ranked for bout in bouts[heat, first]]
            traits = next(iter(self.main.fixtures.values())).heading.traits
            return Side(entrant, own, marks, Gauge.of(traits, self.role), reference, like)

        return {name: side(name, entrant) for name, entrant in players.items()}

    def _standard(self, criterion: Criterion) -> tuple[Standard, list[Heat]]:
        """Add a criterion's matches to the heats, and return it with the heats that it plays in."""
        models = [self.cast.one(spec, "learner") for spec in criterion.equals or ()]
        heats = [self._heat(settings, models) for settings in self.rubric.settings_of(criterion)]
        spec = criterion.reference or self.cast.reference(self.role)
        if self.role == "learner":
            spec = criterion.reference or self.rubric.scheme.reference or spec
        reference = models[0] if models else self.cast.one(spec, self.role) if spec else None
        if reference:
            for heat in heats:
                heat.yardsticks[_yardstick(reference)] = reference.entrant
        where = f" against {criterion.against}" if criterion.against else ""
        every = (
            s for each in self.rubric.criteria(self.role) for s in self.rubric.settings_of(each)
        )
        if len({settings.rounds for settings in every}) > 1:
            lengths = sorted({int(heat.settings.rounds or 0) for heat in heats})
            where += f" in {listed([f'{rounds:,}' for rounds in lengths], len(lengths))} rounds"
        groups = [self._counted(criterion, heat) for heat in heats]
        standard = Standard(criterion, self.role, groups, reference, models, where)
        standard.verify()
        return standard, heats

    def _heat(self, settings: Settings, models: Sequence[Named]) -> Heat:
        for heat in self.heats:
            if (heat.settings, heat.models) == (settings, models):
                return heat
        self.heats.append(Heat(settings, models))
        return self.heats[-1]

    def _require_table(self) -> None:
        fixtures = (fixture for heat in self.heats for fixture in heat.fixtures.values())
        if not any(fixture.opponent.is_file for fixture in fixtures):
            raise UsageError(
                "under these options an adversary can make any learner pay in every round, so "
                "only a labelled table can show how well one learns; run `arena new course.toml`, "
                'set adversaries = ["YOURS.csv"] at its top, and give --rubric course.toml'
            )

    def _counted(self, criterion: Criterion, heat: Heat) -> list[Fixture]:
        """Add a criterion's opponents to its heat, and give the matches that count for it."""
        key = OPPONENTS[self.role]
        specs = getattr(criterion, key) or getattr(self.rubric.scheme, key)
        opponents = self.cast.all(specs or [BUILT_INS], OTHER[self.role])
        fixtures = list(dict.fromkeys(filter(None, map(heat.fixture, opponents))))
        if not fixtures:
            raise UsageError(f"the rubric leaves a {self.role} no opponent; name some under {key}")
        if against := criterion.against:
            names = (against, Path(against).name)
            wanted = [f for f in fixtures if f.name == against or f.opponent.spec in names]
            if not wanted:
                refusal = unknown("opponent", against, [fixture.name for fixture in fixtures])
                raise UsageError(f"the rubric's against: {refusal}")
            return wanted
        seeks_worst = criterion.equals or (
            criterion.factor is not None and criterion.over == "worst"
        )
        if specs or seeks_worst:
            return fixtures
        # The search finds a worst case, which would skew a mean.
        return [fixture for fixture in fixtures if not fixture.opponent.entrant.searches]

    def _give_titles(self) -> None:
        taken = set()
        for heat in self.heats:
            title = DIVISIONS[self.role]
            if heat.models:
                title = f"{EQUALS} {heat.models[0].entrant.name}"
            if heat is not self.main and (not heat.models or title in taken):
                title += f", {counted(heat.settings.rounds or 0, 'round')}"
            if heat.settings.size != self.rubric.settings.size:
                title += f", size {heat.settings.size:,}"
            while title in taken:
                title += "'"
            taken.add(title)
            heat.title = title


def _yardstick(reference: Named | None) -> str:
    """Its name in the tables. No student has a built-in's, but one may have a file's."""
    if reference is None:
        return ""
    return f"{reference.entrant.name} (reference)" if reference.is_file else reference.entrant.name


def _failed(bout: Bout) -> bool:
    return bout.forfeited and not difference(bout)

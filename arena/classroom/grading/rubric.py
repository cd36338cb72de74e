"""Read and check a rubric's file, which says what is played and which criteria earn points."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources import files
from math import ceil
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from arena.classroom.grading.criteria import USUAL, Criterion, Specs, variants
from arena.data.toml_files import read_toml
from arena.results.schedule import ROLES
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.registry import GAMES
from arena.tournament.settings import Settings, game_options, option_names, settings_from

SHIPPED = Path(str(files("arena_assets") / "rubrics"))
DEFAULTS = {"rounds": 64, "repeat": 20, "time_limit": 10.0, "memory_limit": 512}
SHORTEST = 18
"""`--rounds` shrinks no length below this, unless the longest game is itself very short."""
OPPONENTS: dict[Role, str] = {"learner": "adversaries", "adversary": "learners"}
"""The key that names each side's opponents."""
LISTS = (*OPPONENTS.values(), "equals")
"""The keys that take a list of players, or one player alone."""
PLACE = re.compile(r"(.*) - at `\$(?:\.(learner|adversary)\[(\d+)\])?\.?(\w*).*`")
"""The pattern of msgspec's error messages, which end with the place of the fault."""

Table = dict[str, Any]


class RubricSettings(Struct, frozen=True, kw_only=True):
    """The keys of a rubric that are not options of its matches."""

    both_sides: bool = False
    """If true, each student owes a learner and an adversary, rather than either one."""
    from_scratch: bool = False
    """If true, a submission that imports the built-ins earns nothing."""
    needs_table: bool = False
    """If true, learners can be graded only against a table, or another file of the instructor's."""
    late_penalty: Annotated[float, Meta(ge=0, le=1)] = 0.0
    adversaries: Specs | None = None
    learners: Specs | None = None
    reference: str | None = None
    """The learner that students' learners are set beside, unless a criterion names another."""
    learner: tuple[Criterion, ...] = ()
    adversary: tuple[Criterion, ...] = ()

    def __post_init__(self) -> None:
        if not self.learner and not self.adversary:
            raise ValueError("add a [[learner]] or an [[adversary]] criterion")
        if self.both_sides and not (self.learner and self.adversary):
            raise ValueError("both_sides needs [[learner]] and [[adversary]] criteria")
        if any(criterion.learners for criterion in self.learner):
            raise ValueError("a learner's opponents go under adversaries, not learners")
        for criterion in self.adversary:
            if criterion.times == "bound":
                raise ValueError(
                    'only learners have a bound; for an adversary use times = "reference"'
                )
            if criterion.adversaries:
                raise ValueError("an adversary's opponents go under learners, not adversaries")
            if criterion.equals or criterion.or_growth_at_most is not None:
                raise ValueError("equals and or_growth_at_most are for a [[learner]]")


@dataclass(frozen=True)
class Rubric:
    """A rubric's file, together with the options that override it."""

    table: Table
    """The file's keys, as they were written."""
    path: Path
    """The rubric's file. Any files that the rubric names are beside it."""
    given: Mapping[str, Any] = field(default_factory=dict)
    """The options that override the file's."""
    shipped: bool = False
    """True if the rubric comes with the arena. Options then override its criteria's terms too."""

    def under(self, options: Mapping[str, Any]) -> "Rubric":
        """Return this rubric with more options laid over it. An option that is None is ignored.

        >>> read_rubric("hedge").under({"rounds": 50, "repeat": None}).settings.rounds
        50
        """
        given = {name: value for name, value in options.items() if value is not None}
        return replace(self, given={**self.given, **given})

    @cached_property
    def scheme(self) -> RubricSettings:
        """The criteria and the other keys that are not options of a match, with the
        cases applied.
        """
        return msgspec.convert(self._settled, RubricSettings)

    @cached_property
    def settings(self) -> Settings:
        """The settings of a match whose criterion sets no terms of its own."""
        return self._settings(self._settled)

    @property
    def both_sides(self) -> bool:
        """True if each student owes both a learner and an adversary."""
        return self.scheme.both_sides

    @property
    def sides(self) -> list[Role]:
        """The sides for which the rubric has criteria."""
        return [role for role in ROLES if getattr(self.scheme, role)]

    def criteria(self, role: Role) -> list[Criterion]:
        """Return the criteria for one side that apply in the rubric's game."""
        every: tuple[Criterion, ...] = getattr(self.scheme, role)
        return [each for each in every if not each.games or self.settings.game in each.games]

    def settings_of(self, criterion: Criterion) -> list[Settings]:
        """Return the settings of each length and size that a criterion plays."""
        terms, game = self._overridden(criterion.terms), self.settings.game
        if game and "size" not in GAMES[game].options:
            terms.pop("size", None)
        every = [self.settings.changed(**variant) for variant in variants(terms)]
        return [each for place, each in enumerate(every) if each not in every[:place]]

    def overrules(self, criterion: Criterion, option: str) -> bool:
        """Return whether a criterion sets its own value in place of the one that was given."""
        if self.shipped:
            return False
        given = self.given.get(option)
        return all(terms.get(option, given) != given for terms in variants(criterion.terms))

    def _overridden(self, criterion: Table) -> Table:
        """Return a criterion's keys as the command line leaves them, in a shipped rubric."""
        if not self.shipped:
            return dict(criterion)
        kept = {key: value for key, value in criterion.items() if key not in self.given}
        if settings_from(self.given).game_options:  # Any of these may fix the size.
            kept.pop("size", None)
        if "rounds" in self.given and isinstance(lengths := criterion.get("rounds"), list):
            # One length would let a constant rate through, so the lengths keep their proportions.
            lengths = [self._settled["rounds"] if each == USUAL else each for each in lengths]
            longest = self.given["rounds"]
            least = min(SHORTEST, ceil(longest / 3))
            kept["rounds"] = [max(least, round(each * longest / max(lengths))) for each in lengths]
        return kept

    @property
    def opening(self) -> Settings:
        """The first criterion's settings, which are also used to load plugins and for a round
        robin.
        """
        return self.settings_of((*self.scheme.learner, *self.scheme.adversary)[0])[0]

    def flattened(self) -> Table:
        """Return an equivalent table, into which the options and the cases are merged."""
        table = {**self._settled, **self.given}
        for role in self.sides:
            table[role] = [self._overridden(criterion) for criterion in table[role]]
        return table

    @cached_property
    def _settled(self) -> Table:
        """The table, with each `[[case]]` that applies laid over it in order."""
        table = {key: value for key, value in self.table.items() if key != "case"}
        for case in self.table.get("case", ()):
            settings = self._settings(table)
            if all(_fits(settings, name, wanted) for name, wanted in case["when"].items()):
                table |= {key: value for key, value in case.items() if key != "when"}
        for name in file_options() & table.keys():
            if (file := self.path.parent / str(table[name])).is_file():
                table[name] = str(file)
        return table

    def _settings(self, table: Table) -> Settings:
        own = {name: value for name, value in table.items() if name in option_names()}
        return settings_from({**DEFAULTS, **own, **self.given})


def file_options() -> set[str]:
    """Return the names of the games' options whose value may be a file."""
    declared = game_options().items()
    return {name for name, games in declared if any(option.file for option in games.values())}


def shipped_rubrics() -> list[str]:
    """Return the names of the rubrics that come with the arena."""
    return sorted(file.stem for file in SHIPPED.glob("*.toml"))


def read_rubric(source: str | os.PathLike[str] | None = None) -> Rubric:
    """Read an instructor's file, or the shipped rubric of this name, or else the default rubric."""
    path = Path(source or "").expanduser()
    if source and (path.is_file() or path.suffix or len(path.parts) > 1):
        return _checked(Rubric(read_toml(path), path))
    name = str(source or "default").lower()
    if name not in shipped_rubrics():
        raise unknown("rubric", name, shipped_rubrics())
    path = SHIPPED / f"{name}.toml"
    return _checked(Rubric(read_toml(path), path, shipped=True))


def _fits(settings: Settings, name: str, wanted: Any) -> bool:
    """Return whether an option has the value that a case's `when` asks for.

    `true` stands for any value that was given, and a list for any of its members.
    """
    value = {**vars(settings), **settings.options}.get(name)
    if isinstance(wanted, bool):
        return bool(value) == wanted
    if value is None and (option := game_options().get(name, {}).get(str(settings.game))):
        value = option.default
    return bool(value in wanted if isinstance(wanted, list) else value == wanted)


def _checked(rubric: Rubric) -> Rubric:
    """Return the rubric, or refuse it with a message that names the file and the faulty key."""
    table = rubric.table
    try:
        cases = _blocks(table, "case")
        _tidy(table, "case")
        for case in cases:
            _tidy(case, "when")
            if not isinstance(case.get("when"), dict):
                raise UsageError('give each [[case]] a line such as when = { game = "bandit" }')
            for name in case["when"]:
                if name not in option_names():
                    raise unknown("option", name, option_names())
        plain = {key: value for key, value in table.items() if key != "case"}
        for variant in (replace(rubric, table=plain | case) for case in [{}, *cases]):
            for criterion in (*variant.scheme.learner, *variant.scheme.adversary):
                variant.settings_of(criterion)
    except (msgspec.ValidationError, UsageError) as error:
        raise UsageError(f"{rubric.path}: {_in_words(str(error))}") from None
    return rubric


def _in_words(complaint: str) -> str:
    """Reword msgspec's complaint, which writes a place as `$.learner[0].points` and
    counts from 0.
    """
    if not (found := PLACE.fullmatch(complaint)):
        return complaint
    cause, role, number, key = found.groups()
    if re.fullmatch(r"Expected `(float|bool)[^`]*`, got `str`", cause):
        cause = "it is text; leave out the quotes"
    place = [role and f"[[{role}]] number {int(number) + 1}", key]
    return f"{', '.join(filter(None, place))}: {cause}"


def _tidy(table: Table, extra: str) -> None:
    """Check a table's keys, and turn each lone player into a list. `extra` is one more
    allowed key.
    """
    options = [
        name
        for name in option_names()
        if name not in ("seed", "in_process", "sandbox", "trust_class")
    ]
    top, inner = (*options, *RubricSettings.__struct_fields__, extra), Criterion.__struct_fields__
    for key in table:
        if key in inner and key not in top:
            raise UsageError(f"{key} belongs to a criterion; put a line [[learner]] above it")
        if key not in top:
            raise unknown("key", key, top)
    parts = [table]
    for role in ROLES:
        parts += (criteria := _blocks(table, role))
        for key in (key for each in criteria for key in each if key not in inner):
            if key in top:
                raise UsageError(f"{key} is inside a [[{role}]]; move it to the top of the file")
            raise unknown("key of a criterion", key, inner)
    for part in parts:
        part.update({key: [part[key]] for key in LISTS if isinstance(part.get(key), str)})


def _blocks(table: Table, key: str) -> list[Table]:
    blocks = table.get(key, [])
    if not (isinstance(blocks, list) and all(isinstance(each, dict) for each in blocks)):
        what = "case" if key == "case" else "criterion"
        raise UsageError(f"start each {what} with [[{key}]], in double brackets")
    return blocks

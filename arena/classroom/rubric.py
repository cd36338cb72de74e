"""The rubric file: what is played, and which criteria earn points."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from arena.results.schedule import ROLES
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.games import GAMES
from arena.rules.values import Sees
from arena.tournament.settings import Settings, option_names, settings_from

Number = Annotated[float, Meta(ge=-1e12, le=1e12)]


class Criterion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Points for finishing some matches and, if a limit is set, for a figure within it."""

    points: Annotated[float, Meta(ge=0, le=1e6)]
    name: str | None = None
    games: tuple[str, ...] = ()
    against: str | None = None
    """One house opponent, rather than all."""
    figure: Literal["regret", "mistakes", "loss"] | None = None
    over: Literal["worst", "mean"] = "worst"
    at_most: Number | None = None
    at_least: Number | None = None
    times: Literal["bound", "reference", "minimax", "rounds"] | None = None
    reference: str | None = None

    def __post_init__(self) -> None:
        for game in self.games:
            if game not in GAMES:
                raise unknown("game", game, GAMES)
        if self.at_most is not None and self.at_least is not None:
            raise ValueError("give at_most or at_least, not both")
        if self.factor is None and (self.times or self.figure or self.over != "worst"):
            raise ValueError("add at_most or at_least")
        if self.reference and not self.needs_reference:
            raise ValueError('reference goes with times = "bound" or times = "reference"')

    @property
    def factor(self) -> float | None:
        return self.at_least if self.at_most is None else self.at_most

    @property
    def needs_reference(self) -> bool:
        return self.times in ("bound", "reference")


class Rubric(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    game: str | None = None
    sees: Sees | None = None
    hypotheses: str | None = None
    realizable: bool | None = None
    size: int | None = None
    comparator: str | None = None
    rounds: int = 64
    repeat: int = 20
    time_limit: float = 10.0
    memory_limit: int = 512
    both_sides: bool = False
    """Each student owes a learner and an adversary, rather than either."""
    learner: tuple[Criterion, ...] = ()
    adversary: tuple[Criterion, ...] = ()

    def __post_init__(self) -> None:
        if not self.learner and not self.adversary:
            raise ValueError("add a [[learner]] or an [[adversary]] criterion")
        if self.both_sides and not (self.learner and self.adversary):
            raise ValueError("both_sides needs [[learner]] and [[adversary]] criteria")
        if any(criterion.times == "bound" for criterion in self.adversary):
            raise ValueError('only learners have a bound; for an adversary use times = "reference"')

    @property
    def sides(self) -> list[Role]:
        return [role for role in ROLES if getattr(self, role)]

    def settings(self, options: Mapping[str, Any]) -> Settings:
        """Its own terms, under whichever options were given."""
        own = {
            name: getattr(self, name) for name in self.__struct_fields__ if name in option_names()
        }
        return settings_from(own | {n: value for n, value in options.items() if value is not None})

    def criteria(self, role: Role, game: str) -> list[Criterion]:
        return [each for each in getattr(self, role) if not each.games or game in each.games]


def read_rubric(path: Path | None) -> Rubric:
    """The teacher's file, or the default."""
    try:
        text = (path or files("arena_assets") / "rubric.toml").read_text(encoding="utf-8-sig")
        table = tomllib.loads(text)
        _check_keys(table)
        rubric = msgspec.convert(table, Rubric)
        rubric.settings({})
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, UsageError) as error:
        raise UsageError(f"{path}: {error}") from None
    if path and rubric.hypotheses and (truths := path.parent / rubric.hypotheses).is_file():
        return replace(rubric, hypotheses=str(truths))
    return rubric


def _check_keys(table: dict[str, Any]) -> None:
    """The usual slips, in a teacher's words rather than the decoder's."""
    top, inner = Rubric.__struct_fields__, Criterion.__struct_fields__
    if stray := [key for key in table if key not in top]:
        raise unknown("key", stray[0], top)
    for role in ROLES:
        criteria = table.get(role, [])
        if not (isinstance(criteria, list) and all(isinstance(each, dict) for each in criteria)):
            raise UsageError(f"start each criterion with [[{role}]], in double brackets")
        for key in (key for each in criteria for key in each if key not in inner):
            if key in top:
                raise UsageError(f"{key} is inside a [[{role}]]; move it to the top of the file")
            raise unknown("key of a criterion", key, inner)

"""The rubric file: what is played, and which criteria earn points."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from arena.rules.errors import Role, UsageError, unknown
from arena.rules.games import GAMES
from arena.rules.values import Comparator, Sees

Number = Annotated[float, Meta(ge=-1e12, le=1e12)]
ROLES: tuple[Role, Role] = ("learner", "adversary")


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
    comparator: Comparator | None = None
    rounds: int = 100
    repeat: int = 10
    both_sides: bool = False
    """Each student owes a learner and an adversary, rather than either."""
    learner: tuple[Criterion, ...] = ()
    adversary: tuple[Criterion, ...] = ()

    def __post_init__(self) -> None:
        if not self.learner and not self.adversary:
            raise ValueError("add a [[learner]] or an [[adversary]] criterion")
        if self.both_sides and not (self.learner and self.adversary):
            raise ValueError("both_sides needs [[learner]] and [[adversary]] criteria")

    @property
    def options(self) -> dict[str, object]:
        """What it says of the matches, by the names of the command line's options."""
        names = ("game", "sees", "hypotheses", "realizable", "size", "comparator")
        fields = {name: getattr(self, name) for name in (*names, "rounds", "repeat")}
        return {name: value for name, value in fields.items() if value is not None}

    def criteria(self, role: Role, game: str) -> list[Criterion]:
        return [each for each in getattr(self, role) if not each.games or game in each.games]


def rubric_text(path: Path | None) -> str:
    """The teacher's file, or the default."""
    try:
        return (path or files("arena_assets") / "rubric.toml").read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None


def read_rubric(path: Path | None) -> Rubric:
    try:
        return msgspec.toml.decode(rubric_text(path), type=Rubric)
    except msgspec.DecodeError as error:
        raise UsageError(f"{path}: {error}") from None

"""Define a criterion, the entry of a rubric that says which matches count and what they
must show.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from arena.rules.errors import unknown
from arena.rules.registry import GAMES

Number = Annotated[float, Meta(ge=-1e12, le=1e12)]
Over = Literal["worst", "mean"]
Specs = Annotated[tuple[str, ...], Meta(min_length=1, max_length=1_000)]
"""A list of players, each named as on a command line."""

TERMS = ("rounds", "size", "repeat", "time_limit", "effort")
"""The options that a criterion may set for its own matches, each as one value or a list."""
USUAL = "usual"
"""In a list of a criterion's terms, this stands for the value at the top of the rubric."""
MOST_VARIANTS = 20


class Criterion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Points for finishing some matches and, if asked, for a figure or for the right moves.

    The fields are the keys of a `[[learner]]` or `[[adversary]]` block in a rubric's file.
    """

    points: Annotated[float, Meta(ge=0, le=1e6)]
    name: str | None = None
    games: tuple[str, ...] = ()
    adversaries: Specs | None = None
    learners: Specs | None = None
    against: str | None = None
    """The only opponent that counts."""
    rounds: Any = None
    size: Any = None
    repeat: Any = None
    time_limit: Any = None
    effort: Any = None
    figure: Literal["regret", "pseudo_regret", "mistakes", "loss", "expected_loss"] | None = None
    minus: Literal["reference"] | None = None
    """If given, the reference's figure is subtracted from the player's."""
    over: Over = "worst"
    at_most: Number | None = None
    at_least: Number | None = None
    times: Literal["bound", "reference", "minimax", "rounds"] | None = None
    reference: str | None = None
    or_growth_at_most: Annotated[float, Meta(ge=0, le=1)] | None = None
    """A figure above the limit passes all the same if it grows no faster than this power of T."""
    or_steady_within: Annotated[float, Meta(ge=1, le=1e6)] | None = None
    """A shorter game's figure above the limit passes all the same, if its ratio to the limit is
    at most this many times the least such ratio in the longer games."""
    after_previous: bool = False
    """If true, the points go only to a player that has met the criterion before this one."""
    equals: Specs | None = None
    """The learners to compare with; in each round, the move must be that of one of them."""

    def __post_init__(self) -> None:
        for game in self.games:
            if game not in GAMES:
                raise unknown("game", game, GAMES)
        if self.at_most is not None and self.at_least is not None:
            raise ValueError("give at_most or at_least, not both")
        if self.equals and self.factor is not None:
            raise ValueError("equals takes no limit; give the limit a criterion of its own")
        if self.factor is None and (
            self.times or self.figure or self.minus or self.over != "worst"
        ):
            raise ValueError("add at_most or at_least")
        if self.reference and not self.needs_reference:
            raise ValueError('reference goes with minus, or with times = "bound" or "reference"')
        if self.or_growth_at_most is not None and (self.at_most is None or self.over != "worst"):
            raise ValueError('or_growth_at_most goes with at_most, and over = "worst"')
        counts = {len(value) for value in self.terms.values() if isinstance(value, list)}
        if len(counts) > 1 or not all(1 <= count <= MOST_VARIANTS for count in counts):
            raise ValueError(
                f"give each of its lists the same number of values, from 1 to {MOST_VARIANTS}"
            )
        several = isinstance(self.rounds, list)
        if self.or_steady_within is not None and (self.at_most is None or not several):
            raise ValueError("or_steady_within goes with at_most, and a list of rounds")

    @property
    def factor(self) -> float | None:
        """The number that was given as `at_most` or `at_least`, or None if there is no limit."""
        return self.at_least if self.at_most is None else self.at_most

    @property
    def needs_reference(self) -> bool:
        """True if the limit depends on how the reference plays."""
        return self.times in ("bound", "reference") or self.minus is not None

    @property
    def terms(self) -> dict[str, Any]:
        """The options that the criterion sets for its own matches."""
        return {name: value for name in TERMS if (value := getattr(self, name)) is not None}


def variants(terms: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return the options of each length and size that a criterion's terms list.

    >>> variants({"rounds": [50, 200], "size": [3, "usual"], "repeat": 5})
    [{'rounds': 50, 'size': 3, 'repeat': 5}, {'rounds': 200, 'repeat': 5}]
    """
    count = max((len(value) for value in terms.values() if isinstance(value, list)), default=1)
    columns = {name: v if isinstance(v, list) else [v] * count for name, v in terms.items()}
    return [
        {name: values[place] for name, values in columns.items() if values[place] != USUAL}
        for place in range(count)
    ]

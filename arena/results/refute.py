"""What is kept of a search for a game that breaks a bound. The fields are the JSON's keys."""

from msgspec import Struct

from arena.rules.errors import Status
from arena.rules.guarantee import Figure


class GameFound(Struct, frozen=True, kw_only=True):
    """One game, with both sides of the claim that `checked` is at most `bound`."""

    rounds: int
    size: int
    checked: float
    bound: float
    checked_after: int | None = None
    """For an anytime bound, the earlier round in which it broke."""
    moves: dict[str, list[float]]
    """The game's columns, each with a value for every round."""
    explanation: str | None = None
    """How the adversary plays, if it is more than a list. `moves` is then one of its games."""


class Tried(Struct, frozen=True, kw_only=True):
    """What the search covered."""

    games: int = 0
    void: int = 0
    """How many of the games were void, and so could refute nothing."""
    void_because: str | None = None
    rounds: tuple[int, ...] = ()
    sizes: tuple[int, ...] = ()
    cut_short: bool = False
    """Whether the learner was so slow that the time ran out before the search did."""


class RefuteRecord(Struct, frozen=True, kw_only=True):
    """The outcome. A bound that was not refuted may still be false."""

    learner: str
    game: str
    unit: str
    """What a game's `size` counts."""
    seed: int
    status: Status = "ok"
    error: str | None = None
    """The learner's first failure, in a game that the search then had to leave out."""
    bound_on: Figure | None = None
    on_average: bool = False
    refuted: bool = False
    counterexample: GameFound | None = None
    tightness: float | None = None
    """The largest ratio of the checked figure to a positive bound that was found."""
    tightest: GameFound | None = None
    """If the bound was not refuted, the game with that ratio."""
    tried: Tried = Tried()

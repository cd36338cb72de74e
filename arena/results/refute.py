"""The record of a search for a game that breaks a bound. Its fields are the keys of the JSON."""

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
    """A description of the adversary, if it is no fixed list. `moves` is then one of its games."""


class Tried(Struct, frozen=True, kw_only=True):
    """The games that the search tried."""

    games: int = 0
    void: int = 0
    """The number of games that were void, and so could refute nothing."""
    void_because: str | None = None
    rounds: tuple[int, ...] = ()
    sizes: tuple[int, ...] = ()
    cut_short: bool = False
    """True if the learner was so slow that the time ran out before the search ended."""


class RefuteRecord(Struct, frozen=True, kw_only=True):
    """What `arena refute` found. A bound that was not refuted may still be false."""

    learner: str
    game: str
    unit: str
    """The word for what a game's `size` counts, such as "experts"."""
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

"""The classes that strategies inherit from."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from arena.rules.arrays import Floats
from arena.rules.guarantee import Guarantee
from arena.rules.registry import GAMES
from arena.rules.values import Rules, Source


class Player(ABC):
    """What both sides share. `__init__` takes only tunable parameters, each with a default."""

    game: ClassVar[str] = "binary"
    sparse: ClassVar[bool] = False
    """Set it to be given only the features that are not zero, as `x.indices` and `x.values`.

    A lane player is then given a `Sparse` if the data is sparse, and an array if it is not.
    """

    rules: Rules
    _entropy: tuple[int, int]

    @cached_property
    def rng(self) -> np.random.Generator:
        """The player's own random numbers, ready from `start` on."""
        if not hasattr(self, "_entropy"):
            raise AttributeError("self.rng is not there yet in __init__; use it in start")
        return np.random.default_rng(self._entropy)

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        """Whether this strategy can play under these rules."""
        return True

    def preferred_options(self) -> Mapping[str, Any]:
        """For an installed strategy that is named: options to use where the user gives none."""
        return {}

    def start(self) -> None:
        """Get ready for round 1; `self.rules` and `self.rng` are set by now."""

    def update(self, x: Any, y: Any) -> None:
        """Learn from the label that was played."""

    def observe_draw(self, draw: Any) -> None:
        """Hear, after `update`, what the referee drew from the learner's odds."""


class Learner(Player):
    """Plays one game. Return odds, never a coin flip of your own: the referee draws."""

    @abstractmethod
    def predict(self, x: Any) -> Any:
        """The move: in `binary`, the probability of predicting 1."""

    def guarantee(self) -> Guarantee | None:
        """What a theorem promises for the game played so far."""
        return None

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        """What the window may draw of this learner; it must change nothing.

        `weights` is its trust in each expert. Where examples are vectors, `scores` is its
        prediction at each of `points[i, feature]`. A transfer learner adds `source` and `target`,
        its two classifiers' scores there, and `trust`, their two weights.
        """
        return {}


class Adversary(Player):
    """Plays one game: picks the instance, sees what the rules allow, and reveals the label."""

    oblivious: bool = False
    """Set it to promise that play does not follow the learner's; it is then shown nothing."""
    iid: bool = False
    """Set it if rounds are independent and identically distributed, as some guarantees need."""

    def instance(self) -> Any:
        """This round's instance (in `binary`, a point's number); by default a random one."""
        instances = GAMES[self.rules.game](self.rules, 1).random_instance(self.rng)
        if instances is None:
            return None
        return instances[0] if instances.ndim > 1 else instances.item()

    @abstractmethod
    def reveal(self, x: Any, shown: Any) -> Any:
        """The label: in `binary`, 0 or 1."""

    def true_means(self) -> Any:
        """In `bandit`, each arm's true mean cost, if it is `iid`; asked after `start`."""
        return None


class LanePlayer(Player):
    """Plays `self.lanes` separate games at once: every array has a leading lane axis."""

    lanes: int

    def zeros(self, *shape: int) -> Floats:
        """Zeros `[lane, *shape]`. Lanes lie side by side in memory, which sums run fastest on."""
        return np.zeros((self.lanes, *shape), order="F")

    def finish(self) -> None:
        """Called once, after the last round."""


class LaneLearner(LanePlayer):
    """A `Learner` with a leading lane axis."""

    counts_only: ClassVar[bool] = False
    """Against the two constants, the odds depend only on how many 0s and 1s have come."""

    def footprint(self, rules: Rules) -> int:
        """About how many numbers one lane needs. Say so if it is many, to be given fewer lanes."""
        return 0

    @abstractmethod
    def predict(self, x: Any) -> Any:
        """Every lane's move."""

    def guarantee(self) -> Guarantee | None:
        """What a theorem promises for the games played so far."""
        return None

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        """As `Learner.mind`, for the first lane alone."""
        return {}


class LaneAdversary(LanePlayer):
    """An `Adversary` with a leading lane axis."""

    oblivious: bool = False
    """It never looks at `shown`, so the referee need not work that out."""
    iid: bool = False
    """Its rounds are independent and identically distributed, as some guarantees need."""

    def source(self, rules: Rules, rng: np.random.Generator) -> Source | None:
        """A source task to put into the rules; asked once a match, before `start`."""
        return None

    def instance(self) -> Any:
        """Every lane's instance; by default random ones."""
        return self._game.random_instance(self.rng)

    @abstractmethod
    def reveal(self, x: Any, shown: Any) -> Any:
        """Every lane's label."""

    def true_means(self) -> Any:
        """As `Adversary.true_means`, for every lane."""
        return None

    @cached_property
    def _game(self) -> Any:
        return GAMES[self.rules.game](self.rules, self.lanes)

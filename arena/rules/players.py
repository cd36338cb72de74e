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
    """The base class of learners and adversaries.

    A strategy's `__init__` takes only its tunable parameters, each with a default. Anything that
    depends on the rules belongs in `start`.
    """

    game: ClassVar[str] = "binary"
    """The name of the game that the strategy is written for."""
    sparse: ClassVar[bool] = False
    """Set this to be given only the features that are not zero, as `x.indices` and `x.values`.

    A lane player is then given a `Sparse` if the data is sparse, and an array if it is not.
    """

    rules: Rules
    """The rules of the match, which are set before `start` is called."""
    _entropy: tuple[int, int]

    @cached_property
    def rng(self) -> np.random.Generator:
        """The player's own seeded generator of random numbers, which is ready from `start` on."""
        if not hasattr(self, "_entropy"):
            raise AttributeError("self.rng is not there yet in __init__; use it in start")
        return np.random.default_rng(self._entropy)

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        """Return whether the strategy can play under these `rules`. Tournaments skip it if not."""
        return True

    def preferred_options(self) -> Mapping[str, Any]:
        """Return the game's options that this strategy wants, where the user gives none.

        Only an installed strategy that the user chose by name is asked.
        """
        return {}

    def start(self) -> None:
        """Get ready for round 1. By now, `self.rules` and `self.rng` are set."""

    def update(self, x: Any, y: Any) -> None:
        """Learn from the round that has just been played.

        Args:
            x: What the players were given of the round's instance.
            y: The label that was played. A bandit's learner is told only `(arm, cost)`.
        """

    def observe_draw(self, draw: Any) -> None:
        """Receive the `draw` that the referee made from the learner's odds. It follows `update`."""


class Learner(Player):
    """The base class of a learner that plays one game at a time. Only `predict` is required.

    To randomize, return odds, and never flip a coin of your own: the referee makes the draw.

    >>> from arena import play_match
    >>> class RepeatLast(Learner):
    ...     def start(self):
    ...         self.last = 0
    ...     def predict(self, x):
    ...         return self.last
    ...     def update(self, x, y):
    ...         self.last = y
    >>> play_match(RepeatLast, [0, 1, 1, 1, 0]).mistakes
    2.0
    """

    @abstractmethod
    def predict(self, x: Any) -> Any:
        """Return this round's move. In `binary`, that is the probability of predicting 1.

        Args:
            x: What the game shows of the instance, such as each hypothesis's answer or a vector of
                features. It is None in a game without instances.
        """

    def guarantee(self) -> Guarantee | None:
        """Return the bound that a theorem promises for the rounds played so far, or None."""
        return None

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        """Return what the window may draw of the learner's state, without changing that state.

        The key `weights` is the learner's trust in each expert. Where examples are vectors,
        `scores` is
        its prediction at each of the points. A transfer learner adds `source` and `target`, which
        are
        its two classifiers' scores there, and `trust`, their two weights.

        Args:
            points: The places at which scores are wanted, `[point, feature]`, or None.
        """
        return {}


class Adversary(Player):
    """The base class of an adversary that plays one game at a time. Only `reveal` is required.

    In each round it picks the instance, sees as much of the learner's move as the rules allow, and
    reveals the label.

    >>> from arena import play_match
    >>> class Opposite(Adversary):
    ...     def reveal(self, x, shown):
    ...         return int(shown < 0.5)
    >>> play_match("hedge", Opposite, rounds=10, sees="draw").mistakes
    10.0
    """

    oblivious: bool = False
    """Set this to promise that the adversary ignores the learner. It is then shown nothing."""
    iid: bool = False
    """Set this if rounds are independent and identically distributed, as some guarantees need."""

    def instance(self) -> Any:
        """Return this round's instance, by default a random one. In `binary`, it is a point's
        number.
        """
        instances = GAMES[self.rules.game](self.rules, 1).random_instance(self.rng)
        if instances is None:
            return None
        return instances[0] if instances.ndim > 1 else instances.item()

    @abstractmethod
    def reveal(self, x: Any, shown: Any) -> Any:
        """Return this round's label. In `binary`, that is 0 or 1.

        Args:
            x: What the players were given of the instance.
            shown: The learner's odds, its draw or a neutral value, according to `rules.sees`.
        """

    def true_means(self) -> Any:
        """Return each arm's true mean cost, if this is an `iid` adversary of `bandit`.

        It is called once, after `start`.
        """
        return None


class LanePlayer(Player):
    """The base class of players that play many separate games at once, one in each lane.

    Every array that they take or return has the lane as its first axis.
    """

    lanes: int
    """The number of games that are played at once, which is set before `start` is called."""

    def zeros(self, *shape: int) -> Floats:
        """Return an array of zeros `[lane, *shape]`.

        The lanes lie side by side in memory, because sums over the other axes are fastest that way.
        """
        return np.zeros((self.lanes, *shape), order="F")

    def finish(self) -> None:
        """Clean up after the last round. It is called once."""


class LaneLearner(LanePlayer):
    """The base class of a learner that plays many games at once, which is much faster.

    It has the methods of `Learner`, but every array has the lane as its first axis.

    >>> from arena import play_match
    >>> class RepeatLast(LaneLearner):
    ...     def start(self):
    ...         self.last = self.zeros()
    ...     def predict(self, x):
    ...         return self.last
    ...     def update(self, x, y):
    ...         self.last = y
    >>> play_match(RepeatLast, "contrarian", rounds=10, repeat=100).mistakes
    10.0
    """

    counts_only: ClassVar[bool] = False
    """True if, against the two constant hypotheses, the odds depend only on the counts of 0s and
    1s.

    The exploiter can then find a built-in learner's worst case exactly.
    """

    def footprint(self, rules: Rules) -> int:
        """Return about how many numbers one lane needs under these `rules`.

        Override this if it is many, to be given fewer lanes at once.
        """
        return 0

    @abstractmethod
    def predict(self, x: Any) -> Any:
        """Return every lane's move, given `x[lane, ...]`."""

    def guarantee(self) -> Guarantee | None:
        """Return the bound that a theorem promises for the rounds played so far, or None."""
        return None

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        """Return what `Learner.mind` does for these `points`, for the first lane alone."""
        return {}


class LaneAdversary(LanePlayer):
    """The base class of an adversary that plays many games at once, which is much faster.

    It has the methods of `Adversary`, but every array has the lane as its first axis.

    >>> from arena import play_match
    >>> class Opposite(LaneAdversary):
    ...     def reveal(self, x, shown):
    ...         return shown < 0.5
    >>> play_match("hedge", Opposite, rounds=10, repeat=100, sees="draw").mistakes
    10.0
    """

    oblivious: bool = False
    """Set this if the adversary never looks at `shown`, so that the referee need not compute it."""
    iid: bool = False
    """Set this if rounds are independent and identically distributed, as some guarantees need."""

    def source(self, rules: Rules, rng: np.random.Generator) -> Source | None:
        """Return a related task for transfer learners, or None. It is called before `start`.

        Args:
            rules: The rules of the match, into which the source will be put.
            rng: The generator to draw the task from. One task serves the whole match.
        """
        return None

    def instance(self) -> Any:
        """Return every lane's instance, by default random ones."""
        return self._game.random_instance(self.rng)

    @abstractmethod
    def reveal(self, x: Any, shown: Any) -> Any:
        """Return every lane's label, given `x[lane, ...]` and `shown[lane, ...]`."""

    def true_means(self) -> Any:
        """Return what `Adversary.true_means` does, for every lane."""
        return None

    @cached_property
    def _game(self) -> Any:
        return GAMES[self.rules.game](self.rules, self.lanes)

"""Tasks that bring their own source, so that no file is needed.

The source's labels follow a random hyperplane. The target's is turned away from the one that
fits the source best, so these adversaries work with a source from `--source` too.
"""

from functools import lru_cache

import numpy as np

from arena import Floats, Ints, LaneAdversary, Rules, Source

from ..classification.adversaries import side
from ..geometry import ball, directions, perpendicular, turned, unit
from ..parameters import positive

SOURCE_ROWS = 300
RADIUS = 4.0
"""Points lie in a ball about as large as standardized data, which the default kernels suit."""


@lru_cache(maxsize=1)
def _boundary(source: Source, size: int) -> Floats:
    """The unit normal of the source's least-squares hyperplane, among the target's features."""
    x, y = np.asarray(source.x), source.y
    if source.trained and source.weights is None:  # its own labels of random points stand in
        x = RADIUS * ball(np.random.default_rng(0), SOURCE_ROWS, x.shape[1])
        y = side(source.decision_function(x)).astype(float)
    normal = np.linalg.lstsq(x, y)[0] if source.weights is None else source.weights
    return unit(np.pad(normal if normal.any() else normal + 1, (0, size - len(normal))))


class _Transfer(LaneAdversary):
    """The base of adversaries whose target task is a changed copy of the source."""

    game = "classification"
    oblivious = True
    shift: float
    """The angle between the source's hyperplane and the target's, in degrees."""

    def shared(self, size: int) -> int:
        """Return how many of the target's features the source has."""
        return size

    def source(self, rules: Rules, rng: np.random.Generator) -> Source:
        size = self.shared(rules.size)
        x = RADIUS * ball(rng, SOURCE_ROWS, rules.size)[:, :size]
        return Source(x, side(x @ directions(rng, 1, size)[0]).astype(float))

    def start(self) -> None:
        self.u = np.tile(_boundary(self.rules.source, self.rules.size), (self.lanes, 1))
        self.away = perpendicular(self.rng, self.u)

    def instance(self) -> Floats:
        return RADIUS * ball(self.rng, self.lanes, self.rules.size)

    def reveal(self, x: Floats, shown: Floats) -> Ints:
        return side(np.vecdot(turned(self.u, self.away, self.shift), x))


class Related(_Transfer):
    """A task whose hyperplane is `shift` degrees from its source's.

    The source's hyperplane then mislabels shift / 180 of the points.

    >>> play_match("source-only", Related, rounds=100, repeat=5).mistakes < 15
    True
    """

    def __init__(self, shift: float = 10.0) -> None:
        self.shift = shift


class Unrelated(_Transfer):
    """A task at a right angle to its source, which is then no better than a coin.

    >>> round(play_match("source-only", Unrelated, rounds=100).mistakes, -1)
    50.0
    """

    shift = 90.0


class Treacherous(_Transfer):
    """A task whose labels are the reverse of its source's.

    >>> play_match("source-only", Treacherous, rounds=100, repeat=5).mistakes > 90
    True
    """

    shift = 180.0


class ExtraFeatures(_Transfer):
    """A task whose source has only the first half of the features.

    The hyperplane is turned `shift` degrees from the source's, towards the other half.

    >>> play_match("hetotl", ExtraFeatures, rounds=100, repeat=5).mistakes < 25
    True
    """

    def __init__(self, shift: float = 20.0) -> None:
        self.shift = shift

    def shared(self, size: int) -> int:
        return (size + 1) // 2

    def start(self) -> None:
        super().start()
        assert self.rules.source is not None
        if (shared := self.rules.source.x.shape[1]) < self.rules.size:
            self.away[:, :shared] = 0
            self.away = unit(self.away)


class DriftingAway(_Transfer):
    """A task that starts as its source and turns away steadily, by `turn` degrees over the game.

    >>> round(play_match("source-only", DriftingAway, rounds=100).mistakes, -1)
    50.0
    """

    shift = 0.0

    def __init__(self, turn: float = 180.0) -> None:
        self.turn = turn

    def update(self, x: Floats, y: Ints) -> None:
        self.shift += self.turn / self.rules.rounds


class Fickle(_Transfer):
    """A task that starts as its source, and reverses its labels every `period` rounds.

    A narrow kernel is slow to unlearn, so here CDOL gains by starting afresh.

    >>> round(play_match("source-only", "fickle:period=50", rounds=100).mistakes, -1)
    50.0
    """

    def __init__(self, period: int = 200) -> None:
        self.period = positive("period", period)
        self.shift, self.t = 0.0, 0

    def update(self, x: Floats, y: Ints) -> None:
        self.t += 1
        self.shift = 180.0 * (self.t // self.period % 2)

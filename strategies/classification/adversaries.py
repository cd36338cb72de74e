"""Adversaries that choose the points and their labels."""

import numpy as np

from arena import Floats, Ints, LaneAdversary

from ..geometry import ball, directions, perpendicular, turned, unit
from ..parameters import positive, probability
from ..regression import adversaries as regression


def side(scores: Floats) -> Ints:
    """Return the label, -1 or +1, that each score predicts."""
    return np.where(scores >= 0, 1, -1)


class Contrarian(regression.Contrarian):
    """Give a random point the label that the learner did not.

    Cover (1965). A score hides no coin, so every learner errs in every round.

    >>> play_match("perceptron", Contrarian, rounds=50, repeat=5).mistakes
    50.0
    """

    game = "classification"


class Separable(LaneAdversary):
    """Label random points by a hidden hyperplane, and keep them `margin` away from it.

    The points lie in the unit ball, so the Perceptron errs at most 1 / margin² times.

    >>> play_match("perceptron", "separable:margin=0.25", rounds=300, repeat=5).mistakes <= 16
    True
    """

    game = "classification"
    oblivious = True

    def __init__(self, margin: float = 0.1) -> None:
        self.margin = probability("margin", margin)

    def start(self) -> None:
        self.u = directions(self.rng, self.lanes, self.rules.size)

    def instance(self) -> Floats:
        x = ball(self.rng, self.lanes, self.rules.size)
        self.y = side(np.vecdot(self.u, x))
        return (1 - self.margin) * x + self.margin * self.y[:, None] * self.u

    def reveal(self, x: Floats, shown: Floats) -> Ints:
        return self.y


class Noisy(Separable):
    """Separable points, with each label flipped with probability `noise`.

    No hyperplane fits, so only the bounds that allow for hinge loss apply.

    >>> play_match("pa", Noisy, rounds=200, repeat=5).verdict
    'void'
    """

    def __init__(self, noise: float = 0.1, margin: float = 0.1) -> None:
        super().__init__(margin)
        self.noise = probability("noise", noise)

    def reveal(self, x: Floats, shown: Floats) -> Ints:
        return np.where(self.rng.random(self.lanes) < self.noise, -self.y, self.y)


class Drifting(Separable):
    """Separable points, but the hyperplane turns steadily, by `turn` degrees over the game.

    After half a turn every fixed hyperplane is wrong about half the time; a learner can follow.

    >>> play_match("pa-1", Drifting, rounds=400, repeat=5).mistakes < 40
    True
    """

    def __init__(self, turn: float = 180.0, margin: float = 0.1) -> None:
        super().__init__(margin)
        self.turn = turn

    def start(self) -> None:
        super().start()
        self.first, self.across = self.u, perpendicular(self.rng, self.u)
        self.angles = iter(np.linspace(0, self.turn, self.rules.rounds))

    def instance(self) -> Floats:
        self.u = unit(turned(self.first, self.across, next(self.angles, self.turn)))
        return super().instance()


class BasisVectors(LaneAdversary):
    """Show each axis once, labelled against the learner, and then repeat those examples.

    They have R = 1 and margin 1 / sqrt(d), so d mistakes make the Perceptron's bound tight.

    >>> play_match("pa", BasisVectors, size=6, rounds=50, repeat=1).mistakes
    6.0
    """

    game = "classification"

    def start(self) -> None:
        self.labels: Floats = self.zeros(self.rules.size)
        self.t = 0

    def instance(self) -> Floats:
        x = self.zeros(self.rules.size)
        x[:, self.t % self.rules.size] = 1
        return x

    def reveal(self, x: Floats, shown: Floats) -> Floats:
        if self.t < self.rules.size:
            self.labels[:, self.t] = -side(shown)
        return self.labels[:, self.t % self.rules.size]

    def update(self, x: Floats, y: Ints) -> None:
        self.t += 1


class Disjunction(LaneAdversary):
    """Show random bits, labelled by the OR of k of them: Winnow's home ground.

    Each bit is on just often enough for half of the labels to be +1.

    >>> [play_match("winnow", a, rounds=100).verdict for a in (Disjunction, "noisy")]
    ['held', 'void']
    """

    game = "classification"
    oblivious = True

    def __init__(self, k: int = 2) -> None:
        self.k = positive("k", k)

    def start(self) -> None:
        self.relevant = self.rng.random((self.lanes, self.rules.size)).argsort() < self.k
        self.density = 1 - 0.5 ** (1 / min(self.k, self.rules.size))

    def instance(self) -> Floats:
        return np.asarray(self.rng.random(self.relevant.shape) < self.density, dtype=float)

    def reveal(self, x: Floats, shown: Floats) -> Ints:
        return side(np.vecdot(x, self.relevant) - 1)

"""The source classifier h, which every transfer learner starts from."""

from functools import lru_cache
from hashlib import sha256

import numpy as np

from arena import Floats, Ints, Rules, Source, Sparse, Vectors

from ..classification.functions import Classifier
from ..classification.kernels import Gaussian, Linear
from ..classification.passive_aggressive import pa1_tau

MOST_REMEMBERED = 100_000


def homogeneous(rules: Rules) -> bool:
    """Say whether there is a source that has all of the target's features."""
    source = rules.source
    if source is None or source.x.shape[1] > rules.size:
        return False
    return source.open_ended or source.x.shape[1] == rules.size


def heterogeneous(rules: Rules) -> bool:
    """Say whether there is a source that has only the first of the target's features."""
    return rules.source is not None and rules.source.x.shape[1] < rules.size


class Trained(Classifier):
    """A source that is a model already."""

    def __init__(self, source: Source) -> None:
        self.source = source

    def at(self, points: Vectors) -> Floats:
        return self.source.decision_function(points)


class Remembering(Classifier):
    """Scores each sparse example once, however many shuffled games it comes up in."""

    def __init__(self, h: Classifier) -> None:
        self.h = h
        self.scores: dict[bytes, float] = {}

    def at(self, points: Vectors) -> Floats:
        if len(self.scores) > MOST_REMEMBERED:
            self.scores.clear()
        return np.array([self._score(x) for x in Sparse.of(points).in_groups(1)])

    def _score(self, x: Sparse) -> float:
        key = sha256(x.indices.tobytes() + x.values.tobytes()).digest()
        if key not in self.scores:
            self.scores[key] = self.h.at(x).item()
        return self.scores[key]


@lru_cache(maxsize=4)
def source_classifier(source: Source, kernel: Linear | Gaussian, c: float, size: int) -> Classifier:
    """The mean of PA-I's iterates over one pass, on `size` features. All lanes share it."""
    if source.trained:
        return Trained(source)
    rows, width = source.x.shape
    sparse = isinstance(source.x, Sparse) or width < size
    examples = Sparse.of(source.x).columns(0, size).in_groups(1) if sparse else source.x[:, None]
    f, mean = kernel.zero(1, size, sparse), kernel.zero(1, size, sparse)
    for t, (x, y) in enumerate(zip(examples, source.y[:, None], strict=True)):
        step = pa1_tau(c, y * f(x), kernel.diagonal(x)) * y
        f.add(step, x)
        mean.add(step * (rows - t) / rows, x)  # the share of the iterates that hold this step
    return Remembering(mean) if sparse and isinstance(kernel, Gaussian) else mean


def squared_error(score: Floats, y: Ints) -> Floats:
    """(Π(score) − Π(y))², where Π(z) = (z + 1) / 2 is cut off at 0 and 1."""
    return np.asarray((score.clip(-1, 1) - y) ** 2 / 4)

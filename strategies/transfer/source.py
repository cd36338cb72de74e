"""The source classifier h, which every transfer learner starts from."""

from functools import lru_cache

import numpy as np

from arena import Floats, Rules, Source

from ..classification.kernels import Function, Gaussian, Linear
from ..classification.passive_aggressive import pa1_tau


def homogeneous(rules: Rules) -> bool:
    """Whether there is a source, with all of the target's features."""
    return rules.source is not None and rules.source.x.shape[1] == rules.size


def heterogeneous(rules: Rules) -> bool:
    """Whether there is a source, with only the first of the target's features."""
    return rules.source is not None and rules.source.x.shape[1] < rules.size


@lru_cache(maxsize=4)
def source_classifier(source: Source, kernel: Linear | Gaussian, c: float) -> Function:
    """The mean of PA-I's iterates over one pass. All lanes and learners share it: use `at`."""
    rows, size = source.x.shape
    f, mean = kernel.zero(1, size), kernel.zero(1, size)
    for t, (x, y) in enumerate(zip(source.x[:, None], source.y[:, None], strict=True)):
        step = pa1_tau(c, y * f(x), kernel.diagonal(x)) * y
        f.add(step, x)
        mean.add(step * (rows - t) / rows, x)  # the share of the iterates that hold this step
    return mean


def squared_error(score: Floats, y: Floats) -> Floats:
    """(Π(score) − Π(y))², where Π(z) = (z + 1) / 2 is cut off at 0 and 1."""
    return np.asarray((score.clip(-1, 1) - y) ** 2 / 4)

"""From losses to trust: the soft minimum of exponential weights, and the hard one."""

import numpy as np
from numpy.typing import NDArray

from arena import Floats


def softmin(scaled_losses: Floats) -> Floats:
    """Probabilities in proportion to exp(-scaled_losses), along the last axis.

    Measured from the leader, the largest weight is 1, so they can never all underflow.

    >>> softmin(np.log([1.0, 3.0]) + 5000).round(2).tolist()
    [0.75, 0.25]
    """
    weights: Floats = np.minimum.reduce(scaled_losses, axis=-1, keepdims=True) - scaled_losses
    np.exp(weights, out=weights)
    weights /= np.add.reduce(weights, axis=-1, keepdims=True)
    return weights


def first(chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Only the first True along the last axis. Across many lanes this is quicker than argmax.

    >>> first(np.array([False, True, True])).tolist()
    [False, True, False]
    """
    seniority = chosen * np.arange(chosen.shape[-1], 0, -1, dtype=np.int32)
    return np.asarray(seniority == np.maximum.reduce(seniority, axis=-1, keepdims=True))

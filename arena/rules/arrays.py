"""The array types that players see, and the tolerance that scores are compared with."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Array = NDArray[Any]


def frozen(array: Array) -> Array:
    """The same array, made read-only."""
    array.setflags(write=False)
    return array


def exceeds(value: Any, limit: Any, scale: float = 1.0) -> Any:
    """Whether value is above limit by more than rounding; elementwise on arrays.

    `scale` is the size of the numbers that the two were computed from.
    """
    return value - limit > 1e-9 * np.maximum(scale, np.abs(value))

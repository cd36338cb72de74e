"""The array types that players see, and the tolerance that scores are compared with."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
"""A NumPy array of 64-bit floats, for type annotations such as `def predict(self, x) -> Floats`."""
Ints = NDArray[np.int64]
"""A NumPy array of 64-bit integers, for type annotations such as `y: Ints`."""
Bools = NDArray[np.bool_]
Array = NDArray[Any]


def frozen(array: Array) -> Array:
    """Make an array read-only, and return it."""
    array.setflags(write=False)
    return array


def exceeds(value: Any, limit: Any, scale: float = 1.0) -> Any:
    """Return whether `value` is above `limit` by more than rounding error, element by element.

    `scale` is the size of the numbers that the two were computed from.

    >>> bool(exceeds(0.1 + 0.2, 0.3)), bool(exceeds(0.31, 0.3))
    (False, True)
    """
    return value - limit > 1e-9 * np.maximum(scale, np.abs(value))

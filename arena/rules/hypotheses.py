"""The named hypothesis classes of the binary game, as truth tables `[hypothesis, point]`."""

from collections.abc import Callable

import numpy as np

from arena.rules.arrays import Array, Ints, frozen
from arena.rules.errors import UsageError, unknown

CONSTANTS: Ints = frozen(np.array([[0], [1]], dtype=np.int64))


def thresholds(n: int) -> Array:
    """Return the table of h_a(x) = [x ≥ a] on n points, for a from 0 to n.

    >>> thresholds(2).astype(int).tolist()
    [[1, 1], [0, 1], [0, 0]]
    """
    return np.arange(n) >= np.arange(n + 1)[:, None]


def singletons(n: int) -> Array:
    """Return the table of h_a(x) = [x = a] on n points, followed by the zero function."""
    return np.eye(n + 1, n)


def all_functions(n: int) -> Array:
    """Return the table of every labelling of n points, in lexicographic order."""
    return np.arange(2**n)[:, None] >> np.arange(n)[::-1] & 1


FAMILIES: dict[str, tuple[Callable[[int], Array] | None, int]] = {
    "thresholds": (thresholds, 2_048),
    "singletons": (singletons, 2_048),
    "all": (all_functions, 16),
    "advice": (None, 10_000),
}
"""The function that builds each family's table, and the family's largest n.

`advice` has no table, because the adversary supplies the hypotheses' answers.
"""


def named_class(name: str) -> tuple[Ints | None, int]:
    """Return the truth table of a class such as `thresholds:7`, and its number of hypotheses."""
    if name == "constants":
        return CONSTANTS, 2
    family, _, count = name.partition(":")
    if family not in FAMILIES:
        raise unknown("hypothesis class", family, ["constants", *FAMILIES])
    build, most = FAMILIES[family]
    if not (count.isdecimal() and len(count) < 10 and 1 <= int(count) <= most):
        raise UsageError(f"--hypotheses {name}: write {family}:n, with n from 1 to {most:,}")
    if build is None:
        return None, int(count)
    table = frozen(build(int(count)).astype(np.int64))
    return table, len(table)

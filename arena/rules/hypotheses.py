"""The named hypothesis classes of the binary game, as truth tables `[hypothesis, point]`."""

from collections.abc import Callable

import numpy as np

from arena.rules.arrays import Array, Ints, frozen
from arena.rules.errors import UsageError, unknown

CONSTANTS: Ints = frozen(np.array([[0], [1]], dtype=np.int64))


def thresholds(n: int) -> Array:
    """h_a(x) = [x ≥ a], for a from 0 to n."""
    return np.arange(n) >= np.arange(n + 1)[:, None]


def singletons(n: int) -> Array:
    """h_a(x) = [x = a], and then the zero function."""
    return np.eye(n + 1, n)


def all_functions(n: int) -> Array:
    """Every labelling of n points, in lexicographic order."""
    return np.arange(2**n)[:, None] >> np.arange(n)[::-1] & 1


FAMILIES: dict[str, tuple[Callable[[int], Array] | None, int]] = {
    "thresholds": (thresholds, 2_048),
    "singletons": (singletons, 2_048),
    "all": (all_functions, 16),
    "advice": (None, 10_000),
}
"""Each family's table, and its largest n. With advice the adversary supplies the answers."""


def named_class(name: str) -> tuple[Ints | None, int]:
    """The table and the size of a class such as `thresholds:7`."""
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

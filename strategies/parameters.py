"""Checks for a strategy's `__init__`. Each returns the value, or raises `ValueError`.

None passes, since it stands for "tune this for me".
"""

from typing import TypeVar

Number = TypeVar("Number", bound=float | None)


def positive(name: str, value: Number) -> Number:
    """Require a rate or a scale above 0, moderate enough that bounds made from it stay finite."""
    if value is not None and not value > 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return at_least(name, value, 1e-50)


def at_least(name: str, value: Number, low: float) -> Number:
    """Require a finite number that is at least `low`."""
    return between(name, value, low, 1e50)


def probability(name: str, value: Number) -> Number:
    """Require a number from 0 to 1."""
    return between(name, value, 0, 1)


def between(name: str, value: Number, low: float, high: float) -> Number:
    """Require a number from `low` to `high`, both included."""
    if value is not None and not low <= value <= high:
        raise ValueError(f"{name} must be from {low:g} to {high:g}, not {value}")
    return value


def one_each(name: str, values: tuple[float, ...], size: int) -> tuple[float, ...]:
    """Require a number for each expert or arm. Call this in `start`, where the size is known."""
    if len(values) != size:
        raise ValueError(f"{name} has {len(values)} numbers, and this game needs {size}")
    return values

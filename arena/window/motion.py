"""Easing curves for animations. Each is 0 up to t = 0, and 1 from t = 1 on."""


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    """Limit a value to the range from `low` to `high`.

    >>> clamp(1.5)
    1.0
    """
    return max(low, min(high, value))


def ease_out(t: float) -> float:
    """Start fast and slow down.

    >>> ease_out(0.5)
    0.875
    """
    return 1 - (1 - clamp(t)) ** 3


def ease_in_out(t: float) -> float:
    """Start slowly, speed up, and slow down again."""
    t = clamp(t)
    return t * t * (3 - 2 * t)


def overshoot(t: float) -> float:
    """Go a little past 1, and then settle back."""
    t = clamp(t) - 1
    return 1 + 2.7 * t**3 + 1.7 * t**2

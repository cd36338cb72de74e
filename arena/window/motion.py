"""Easing: each curve takes any number, and goes from 0 at 0 to 1 at 1."""


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return max(low, min(high, value))


def ease_out(t: float) -> float:
    return 1 - (1 - clamp(t)) ** 3


def ease_in_out(t: float) -> float:
    t = clamp(t)
    return t * t * (3 - 2 * t)


def overshoot(t: float) -> float:
    """Goes a little too far, and settles."""
    t = clamp(t) - 1
    return 1 + 2.7 * t**3 + 1.7 * t**2
